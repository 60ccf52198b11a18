"""Writing a file so that the old one is replaced only by a complete new one."""

import contextlib
import itertools
import os
import secrets
import shutil
from collections.abc import Collection, Iterator
from pathlib import Path

from ..model.errors import EuchreError, listed
from ..model.texts import PathLike, named

PLOT_SUFFIXES = (".png", ".svg", ".pdf", ".jpg")
_ANOTHER_PATH = "Choose another path"


def _cannot_write(path: PathLike, cause: object, fix: str = _ANOTHER_PATH) -> EuchreError:
    return EuchreError(f"Cannot write {named(path)}: {cause}. {fix}.")


def _draft_beside(target: Path) -> Path:
    return target.with_name(f".{secrets.token_hex(4)}.part{target.suffix}")


def check_output(path: PathLike, suffixes: Collection[str], fix: str = _ANOTHER_PATH) -> Path:
    """Refuse a path before any work is done for it. Links are followed."""
    if Path(path).suffix.lower() not in suffixes:
        raise _cannot_write(path, f"its name must end in {listed(suffixes)}")
    try:
        target = Path(path).expanduser().resolve()
        if target.exists() and not target.is_file():
            raise _cannot_write(path, "it is not a plain file")
        if not target.parent.is_dir():
            raise _cannot_write(path, "its folder does not exist")
        draft = _draft_beside(target)
        draft.touch()
        draft.unlink()
    except OSError as error:
        raise _cannot_write(path, error.strerror, fix) from None
    return target


@contextlib.contextmanager
def replacing(
    path: PathLike, suffixes: Collection[str], fix: str = _ANOTHER_PATH
) -> Iterator[Path]:
    """A draft beside the file, which takes its place if the block ends without an exception."""
    target = check_output(path, suffixes, fix)
    draft = _draft_beside(target)
    try:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise _cannot_write(path, error.strerror, fix) from None
    finally:
        draft.unlink(missing_ok=True)


def unused_name(stem: str, suffix: str) -> str:
    """`stem` with the suffix, numbered if need be so that no file is replaced unasked."""
    names = (f"{stem}{f'-{number}' * (number > 1)}{suffix}" for number in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name))


def make_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _cannot_write(folder, error.strerror) from None
    return folder
