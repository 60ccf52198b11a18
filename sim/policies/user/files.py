"""Policies in Python files: `file.py:function`."""

import contextlib
import importlib
import inspect
import linecache
import sys
import threading
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ...model.errors import PolicyError, printable, quoted, unknown
from ...model.parse.texts import named, read_text
from ..policy import Bidder, Player

_importing = threading.RLock()


def line_in(error: BaseException, filename: str) -> int | None:
    """The last line of a file that an exception passed through."""
    if isinstance(error, SyntaxError) and error.filename == filename:
        return error.lineno
    frames = traceback.extract_tb(error.__traceback__)
    return next((frame.lineno for frame in reversed(frames) if frame.filename == filename), None)


@contextlib.contextmanager
def _importing_from(folder: str) -> Iterator[None]:
    """Let a policy import the files beside it, and read them afresh the next time."""
    with _importing:
        before = {name.partition(".")[0] for name in [*sys.modules]}
        sys.path.insert(0, folder)
        importlib.invalidate_caches()
        try:
            yield
        finally:
            with contextlib.suppress(ValueError):
                sys.path.remove(folder)
            for name, module in [*sys.modules.items()]:
                if (top := name.partition(".")[0]) not in before:
                    file = Path(getattr(module, "__file__", None) or "")
                    if file == Path(folder, f"{top}.py") or file.is_relative_to(Path(folder, top)):
                        del sys.modules[name]


def _run_file(path: str) -> dict[str, Any]:
    source, folder = read_text(path), str(Path(path).expanduser().resolve().parent)
    scope: dict[str, Any] = {"__name__": f"euchre_policy_{Path(path).stem}", "__file__": path}
    linecache.checkcache(path)
    try:
        with _importing_from(folder):
            exec(compile(source, path, "exec"), scope)
    except (Exception, SystemExit) as error:
        line = line_in(error, path)
        cause = error.msg if isinstance(error, SyntaxError) else str(error)
        raise PolicyError(
            f"{named(path)} does not load{f' at line {line}' if line else ''}: "
            f"{type(error).__name__}: {printable(cause)}"
        ) from None
    return scope


def load_from_file(path: str, name: str, kind: type[Bidder | Player]) -> Any:
    """What the file calls `name`, or without a name its only policy of this kind."""
    scope, word = _run_file(path), kind.__name__.lower()
    policies = [key for key, value in scope.items() if isinstance(value, kind)]
    functions = [
        key
        for key, value in scope.items()
        if inspect.isfunction(value) and value.__globals__ is scope
    ]
    if name in scope:
        return scope[name]
    if not name and len(policies or functions) == 1:
        return scope[(policies or functions)[0]]
    if not policies + functions:
        raise PolicyError(f"{named(path)} has no {word}: write a function under @{word}.")
    if not name:
        example = f"{path}:{(policies or functions)[0]}"
        raise PolicyError(f"Say which {word} in the file is meant, such as {quoted(example)}.")
    raise PolicyError(f"{named(path)}: {unknown(word, name, policies + functions)}")
