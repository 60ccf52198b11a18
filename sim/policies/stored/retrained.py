"""Shipped files that sway a run, though no policy's own numbers hold them."""

import functools
import hashlib

from ..policy import PRESETS

# Digests were first stored without these files, when they were as here. Only a change counts.
_AT_FIRST = {"learned-lone": "47333eb16285435e", "solved-game": "4f126e6a5d4ee1d6"}


@functools.cache
def retrained_mark(name: str) -> str:
    """A file's hash, or nothing if it is as at first."""
    sha = hashlib.sha256((PRESETS / f"{name}.npz").read_bytes()).hexdigest()
    return "" if name in _AT_FIRST and sha.startswith(_AT_FIRST[name]) else sha
