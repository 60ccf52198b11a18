"""Tables in SQLite. A change is written before anyone is told of it."""

import json
import sqlite3
import time
from pathlib import Path

from ...model.errors import EuchreError
from ...model.texts import named
from ...records.output import make_folder
from ..limits import MOST_ROOMS, ROOM_DAYS, RefusedError
from .room import Room

LEDGER_FORMAT = 1
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS tables (
    id TEXT PRIMARY KEY, version INTEGER NOT NULL, touched REAL NOT NULL, state TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS moves (
    id TEXT REFERENCES tables ON DELETE CASCADE, number INTEGER, chair INTEGER, move TEXT,
    PRIMARY KEY (id, number)
) WITHOUT ROWID;
PRAGMA user_version = {LEDGER_FORMAT};
COMMIT;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
PRAGMA foreign_keys = ON;
"""
_UPDATE = "UPDATE tables SET version = ?, touched = ?, state = ? WHERE id = ? AND version = ?"
_DAY = 24 * 60 * 60


class Ledger:
    def __init__(self, path: Path) -> None:
        fix = "move it, or name another folder in EUCHRE_SIM_DATA"
        try:
            make_folder(path.parent)
            path.touch(0o600)  # it holds the seeds of games in play
            self._base = sqlite3.connect(path, check_same_thread=False)
            if self._base.execute("PRAGMA user_version").fetchone()[0] > LEDGER_FORMAT:
                raise EuchreError(f"{named(path)} is from a later release: upgrade, or {fix}.")
            self._base.executescript(_SCHEMA)
        except (OSError, sqlite3.Error) as error:
            raise EuchreError(f"Cannot keep games in {named(path)} ({error}): {fix}.") from None

    def close(self) -> None:
        self._base.close()

    def room(self, name: str) -> Room:
        found = self._base.execute("SELECT version, state FROM tables WHERE id = ?", [name])
        if (row := found.fetchone()) is None:
            gone = f"check the link. A table is kept for {ROOM_DAYS} days after its last move"
            raise RefusedError(404, f"There is no such table: {gone}.")
        moves = "SELECT chair, move FROM moves WHERE id = ? ORDER BY number"
        return Room(name, row[0], json.loads(row[1]), self._base.execute(moves, [name]).fetchall())

    def clear_old(self) -> list[str]:
        """Gives the names of those that went."""
        since = [time.time() - ROOM_DAYS * _DAY]
        with self._base as base:
            old = base.execute("SELECT id FROM tables WHERE touched < ?", since).fetchall()
            base.execute("DELETE FROM tables WHERE touched < ?", since)
        return [name for (name,) in old]

    def save(self, room: Room) -> None:
        """A second server on this file cannot write over a change that it has not seen."""
        name, row = room.name, (room.version + 1, time.time(), json.dumps(room.state), room.name)
        new = [(name, place, *room.log[place]) for place in range(room.kept, len(room.log))]
        with self._base as base:
            if not room.version:
                if base.execute("SELECT count(*) FROM tables").fetchone()[0] >= MOST_ROOMS:
                    raise RefusedError(429, f"This server has {MOST_ROOMS:,} tables: try later.")
                base.execute(
                    "INSERT INTO tables (version, touched, state, id) VALUES (?, ?, ?, ?)", row
                )
            elif not base.execute(_UPDATE, (*row, room.version)).rowcount:
                raise RefusedError(409, "The game has moved on, so that changed nothing.")
            base.execute("DELETE FROM moves WHERE id = ? AND number >= ?", [name, room.kept])
            base.executemany("INSERT INTO moves VALUES (?, ?, ?, ?)", new)
        room.version, room.kept = room.version + 1, len(room.log)
