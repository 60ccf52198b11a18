"""One writer at a time for each file that we keep. The system lets go of a lock on a kill."""

import contextlib
import itertools
import os
from collections.abc import Iterator
from pathlib import Path

from ..model.errors import EuchreError
from ..model.parse.texts import PathLike, named


class InUseError(EuchreError):
    """Another run is writing the file."""


@contextlib.contextmanager
def locked(path: PathLike, patience: float = 0) -> Iterator[None]:
    """The lock is a hidden file beside the one that the path leads to."""
    import filelock

    target = Path(os.path.realpath(Path(path).expanduser()))
    mark = target.with_name(f".{target.name[:100]}.lock")
    try:
        target.parent.stat()  # or the lock would make the folder
        (lock := filelock.FileLock(mark, thread_local=False)).acquire(patience)
    except filelock.Timeout:
        raise InUseError(
            f"Another run is writing {named(path)}: stop it or wait for it, or give another --out."
        ) from None
    except OSError as error:
        raise EuchreError(
            f"Cannot write {named(path)}: {error.strerror}. Choose another path."
        ) from None
    try:
        yield
    finally:
        with contextlib.suppress(OSError):  # filelock tries again if it locks a file that is gone
            mark.unlink()
        lock.release()


@contextlib.contextmanager
def unused_name(stem: str, suffix: str) -> Iterator[str]:
    """`stem` with the suffix, numbered if need be, and locked so that no other run takes it."""
    for number in itertools.count(1):
        name = f"{stem}{f'-{number}' * (number > 1)}{suffix}"
        with contextlib.ExitStack() as held:
            try:
                held.enter_context(locked(name))
            except InUseError:
                continue
            if not os.path.lexists(name):
                yield name
                return
