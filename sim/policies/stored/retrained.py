"""Shipped files that sway a run, though no policy's own numbers hold them."""

import functools
import hashlib

from ..policy import PRESETS

# Digests were first stored without these files, when they were as here. Only a change counts.
_AT_FIRST = {"learned-lone": "47333eb16285435e", "solved-game": "4f126e6a5d4ee1d6"}


@functools.cache
def retrained_files() -> dict[str, str]:
    """The hash of each that has changed."""
    found = {n: hashlib.sha256((PRESETS / f"{n}.npz").read_bytes()).hexdigest() for n in _AT_FIRST}
    return {name: sha for name, sha in found.items() if not sha.startswith(_AT_FIRST[name])}
