"""Grades that were made, kept beside the compiled engine so that no game is graded twice.

A grade depends on nothing outside its key, so what was kept changes no answer.
"""

import contextlib
import functools
import hashlib
import pickle
import sqlite3
import zlib
from collections.abc import Callable
from typing import TypeVar

from ...compiling.cache import PACKAGE, folder

Kept = TypeVar("Kept")
_MOST_KEPT, _SECONDS_FOR_A_LOCK = 50_000, 2
_GRADING_LAYERS = ("display", "results", "questions")  # the folder is named for those below
_SCHEMA = """PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS grades (key UNIQUE, value);
CREATE TABLE IF NOT EXISTS seed (one UNIQUE, value)"""


@functools.cache
def _edition() -> bytes:
    sources = (file for layer in _GRADING_LAYERS for file in (PACKAGE / layer).rglob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in sorted(sources))).digest()


class Gradebook:
    """Where it cannot be read or written, everything is graded afresh."""

    def __init__(self) -> None:
        self._base: sqlite3.Connection | None = None
        if home := folder():
            with contextlib.suppress(sqlite3.Error):
                self._base = sqlite3.connect(home / "grades.sqlite", _SECONDS_FOR_A_LOCK)
                self._base.executescript(_SCHEMA)

    def close(self) -> None:
        if self._base:
            self._base.close()

    def first_seed(self, drawn: int) -> int:
        """The one that was drawn the first time, or no grade would ever be found again."""
        if (base := self._base) is not None:
            with contextlib.suppress(sqlite3.Error), base:
                base.execute("INSERT OR IGNORE INTO seed VALUES (1, ?)", [drawn])
                return base.execute("SELECT value FROM seed").fetchone()[0]
        return drawn

    def kept(self, about: object, make: Callable[[], Kept]) -> Kept:
        """`about` is told apart by its `repr`. With None, nothing is kept."""
        if about is None or (base := self._base) is None:
            return make()
        key = hashlib.sha256(_edition() + repr(about).encode()).digest()
        with contextlib.suppress(sqlite3.Error, zlib.error):
            if row := base.execute("SELECT value FROM grades WHERE key = ?", [key]).fetchone():
                return pickle.loads(zlib.decompress(row[0]))
        made = make()
        with contextlib.suppress(sqlite3.Error), base:
            value = zlib.compress(pickle.dumps(made), 1)
            last = base.execute("REPLACE INTO grades VALUES (?, ?)", [key, value]).lastrowid or 0
            base.execute("DELETE FROM grades WHERE rowid <= ?", [last - _MOST_KEPT])
        return made
