"""Writing a file so that the old one is replaced only by a complete new one."""

import contextlib
import os
import secrets
import shutil
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from ..model.errors import EuchreError, listed
from ..model.parse.texts import PathLike, named

PLOT_SUFFIXES = (".png", ".svg", ".pdf", ".jpg")
DRAFT_SUFFIX = ".part"
_ANOTHER_PATH = "Choose another path"


def _cannot_write(path: PathLike, cause: object, fix: str = _ANOTHER_PATH) -> EuchreError:
    return EuchreError(f"Cannot write {named(path)}: {cause}. {fix}.")


def _refused(path: PathLike, error: OSError, fix: str) -> EuchreError:
    # Windows refuses a file that we are allowed to write while another program has it open.
    target = Path(path).expanduser()
    if isinstance(error, PermissionError) and all(
        os.access(p, os.W_OK) for p in (target, target.parent)
    ):
        return _cannot_write(path, "another program, such as Excel, has it open", "Close it there")
    return _cannot_write(path, error.strerror, fix)


def _draft_beside(target: Path) -> Path:
    """Without the file's suffix, so that no reader of a folder takes it for a finished one."""
    return target.with_name(f".{secrets.token_hex(4)}{DRAFT_SUFFIX}")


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
        if os.access(target, os.W_OK):
            target.open("rb+").close()
    except OSError as error:
        raise _refused(path, error, fix) from None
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
        raise _refused(path, error, fix) from None
    finally:
        draft.unlink(missing_ok=True)


def make_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _cannot_write(folder, error.strerror) from None
    return folder


def _real(path: PathLike) -> str:
    text = os.path.expanduser(path).replace("\0", "")  # noqa: PTH111 (Path raises on a strange ~)
    return os.path.normcase(os.path.realpath(text))


def _same_file(one: PathLike, other: PathLike) -> bool:
    try:
        return Path(_real(one)).samefile(_real(other))
    except OSError:  # one of them is still to be made
        return _real(one) == _real(other)


def refuse_overlap(outputs: Iterable[PathLike], inputs: Iterable[PathLike]) -> None:
    """No output may be an input or another output, under any name or through any link."""
    written, read = list(outputs), [path for path in inputs if os.path.lexists(_real(path))]
    for place, output in enumerate(written):
        for role, others in (("input", read), ("output", written[:place])):
            if other := next((path for path in others if _same_file(output, path)), None):
                raise _cannot_write(
                    output, f"it is also the {role} {named(other)}", "Give it another name"
                )
