"""Tables in SQLite. A change is on the disk before anyone is told of it."""

import contextlib
import json
import sqlite3
import time
from collections.abc import Iterator
from pathlib import Path

from ...model.errors import EuchreError
from ...model.parse.texts import named
from ...records.locks import InUseError, locked
from ...records.output import make_folder
from ..limits import IN_PLAY_HOURS, MOST_IN_PLAY, MOST_STORED, RefusedError
from .room import Room

STORE_FORMAT = 2
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS tables (
    id TEXT PRIMARY KEY, version INTEGER NOT NULL, touched REAL NOT NULL, state TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS by_touch ON tables (touched);
CREATE TABLE IF NOT EXISTS moves (
    id TEXT REFERENCES tables ON DELETE CASCADE, number INTEGER, chair INTEGER, move TEXT,
    PRIMARY KEY (id, number)
) WITHOUT ROWID;
PRAGMA user_version = {STORE_FORMAT};
COMMIT;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA fullfsync = ON;
PRAGMA foreign_keys = ON;
SELECT count(*) FROM tables;
"""
_UPDATE = "UPDATE tables SET version = ?, touched = ?, state = ? WHERE id = ? AND version = ?"
_LATELY = """
SELECT id, json_extract(state, '$.over') FROM tables WHERE touched > ? AND json_valid(state)
"""
_SECONDS_FOR_A_LOCK = 0.2


@contextlib.contextmanager
def _refusing(failure: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise RefusedError(503, f"{failure} ({error}): tell whoever runs the server.") from None


class Store:
    """One server has the file to itself, as it keeps the tables in memory too."""

    def __init__(self, path: Path) -> None:
        fix = "move it, or name another folder in EUCHRE_SIM_DATA"
        with contextlib.ExitStack() as held:
            try:
                make_folder(path.parent)
                held.enter_context(locked(path))
                path.touch(0o600)  # it holds the seeds of games in play
                self._base = sqlite3.connect(path, _SECONDS_FOR_A_LOCK, check_same_thread=False)
                held.callback(self._base.close)
                if self._base.execute("PRAGMA user_version").fetchone()[0] > STORE_FORMAT:
                    raise EuchreError(f"{named(path)} is from a later release: upgrade, or {fix}.")
                self._base.executescript(_SCHEMA)
            except InUseError:
                raise EuchreError(
                    f"Another server is using {named(path)}: stop it, or name another folder in "
                    "EUCHRE_SIM_DATA."
                ) from None
            except (OSError, sqlite3.Error) as error:
                raise EuchreError(f"Cannot keep games in {named(path)} ({error}): {fix}.") from None
            self.close = held.pop_all().close

    def room(self, name: str) -> Room:
        with _refusing("This table cannot be read"):
            found = self._base.execute("SELECT version, state FROM tables WHERE id = ?", [name])
            if (row := found.fetchone()) is None:
                raise RefusedError(404, "There is no such table: check the link.")
            moves = "SELECT number, chair, move FROM moves WHERE id = ? ORDER BY number"
            log = self._base.execute(moves, [name]).fetchall()
        try:
            state = json.loads(row[1])
            if [number for number, *_ in log] != [*range(state.get("moves", len(log)))]:
                raise ValueError
            return Room(name, row[0], state, [(chair, move) for _, chair, move in log])
        except (ValueError, LookupError, TypeError, AttributeError):
            damaged = "This table is damaged in the server's tables.sqlite"
            raise RefusedError(410, f"{damaged}: start another, or restore that file.") from None

    def _is_over(self, name: str) -> bool:
        """For a table whose state does not say."""
        try:
            over = self.room(name).game.over
        except RefusedError:
            return True
        marked = "UPDATE tables SET state = json_set(state, '$.over', ?) WHERE id = ?"
        self._base.execute(marked, [over, name])
        return over

    def _check_space(self) -> None:
        if self._base.execute("SELECT count(*) FROM tables").fetchone()[0] >= MOST_STORED:
            fix = "delete one of yours, or have its tables.sqlite moved away"
            raise RefusedError(507, f"This server holds its limit of {MOST_STORED:,} games: {fix}.")
        lately = self._base.execute(_LATELY, [time.time() - IN_PLAY_HOURS * 3600]).fetchall()
        unfinished = [(name, over) for name, over in lately if not over]
        if len(unfinished) >= MOST_IN_PLAY:
            in_play = sum(over is not None or not self._is_over(name) for name, over in unfinished)
            if in_play >= MOST_IN_PLAY:
                raise RefusedError(
                    429, f"This server has {MOST_IN_PLAY:,} games in play: try later."
                )

    def _write(self, room: Room) -> None:
        base, name = self._base, room.name
        row = room.version + 1, time.time(), json.dumps(room.state), name
        new = [(name, place, *room.log[place]) for place in range(room.kept, len(room.log))]
        if not room.version:
            self._check_space()
            base.execute(
                "INSERT INTO tables (version, touched, state, id) VALUES (?, ?, ?, ?)", row
            )
        elif not base.execute(_UPDATE, (*row, room.version)).rowcount:
            raise RefusedError(409, "The game has moved on, so that changed nothing.")
        base.execute("DELETE FROM moves WHERE id = ? AND number >= ?", [name, room.kept])
        base.executemany("INSERT INTO moves VALUES (?, ?, ?, ?)", new)

    def save(self, *rooms: Room) -> None:
        """All or none, with one wait for the disk."""
        with _refusing("The game cannot be saved"), self._base:
            for room in rooms:
                self._write(room)
        for room in rooms:
            room.version, room.kept = room.version + 1, len(room.log)

    def delete(self, name: str) -> None:
        with _refusing("The game cannot be deleted"), self._base as base:
            base.execute("DELETE FROM tables WHERE id = ?", [name])
