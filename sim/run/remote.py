"""What runs on a cluster's workers. The scheduler imports this too, so it imports little."""

import functools
import hashlib
import io
import pickle
import sys
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .. import __version__
from ..model.errors import EuchreError, quoted
from .workers import Work, timed

Build = tuple[str, ...]  # the version, digests of the code and the shipped numbers, and Python's
_PACKAGE = Path(__file__).resolve().parent.parent
_REMEMBERED = 4
_opened: dict[str, Work] = {}
_opening = threading.Lock()


def _digest(folder: Path, *patterns: str) -> str:
    digest = hashlib.sha256()
    for path in sorted((p for each in patterns for p in folder.rglob(each)), key=Path.as_posix):
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:8]


@functools.cache
def build() -> Build:
    code, numbers = _digest(_PACKAGE, "*.py"), _digest(_PACKAGE / "policies", "*.npz", "*.toml")
    return __version__, code, numbers, "{}.{}".format(*sys.version_info)


def check_build(name: object, address: str, theirs: Build | None, ours: Build) -> None:
    if theirs is None:
        fault = "has no euchre-sim that can run on a cluster"
    elif theirs[0] != ours[0]:
        fault = f"has euchre-sim version {quoted(theirs[0])}, and this is {ours[0]}"
    elif theirs[1] != ours[1]:
        fault = f"has another build of version {ours[0]}"
    elif theirs[2] != ours[2]:
        fault = "has other tables"
    elif theirs[3] != ours[3]:
        fault = f"runs Python {theirs[3]}, and this is {ours[3]}"
    else:
        return
    worker = quoted(address) if name in (None, address) else f"{quoted(name)} at {address}"
    raise EuchreError(
        f"The worker {worker} {fault}: install the same Python and euchre-sim there, or stop it."
    )


def keep(value: Any) -> Any:
    return value


def joined(*pieces: bytes) -> Any:
    return pickle.loads(b"".join(pieces))


class _Unpacker(pickle.Unpickler):
    def __init__(self, parcel: bytes, arrays: Sequence[Any]) -> None:
        super().__init__(io.BytesIO(parcel))
        self._arrays = arrays

    def persistent_load(self, place: int) -> Any:
        array = self._arrays[place].view()
        array.flags.writeable = False
        return array


def play_chunk(
    wanted: Build, name: str, first: int, count: int, parcel: bytes, *arrays: Any
) -> tuple[Any, int, float]:
    if tuple(wanted) != build():  # a worker may join after the run has begun
        from distributed import get_worker

        check_build(get_worker().name, get_worker().address, build(), wanted)
    with _opening:
        if name not in _opened:
            _opened[name] = _Unpacker(parcel, arrays).load()
        work = _opened[name]
        if len(_opened) > _REMEMBERED:
            del _opened[next(iter(_opened))]
    return timed(work, first, count)
