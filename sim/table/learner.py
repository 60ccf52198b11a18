"""What a learner has done, kept between runs. A damaged file is set aside, never overwritten."""

import copy
import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import platformdirs.unix

from ..model.errors import EuchreError
from ..model.parse.numbers import is_number
from ..model.parse.texts import named, read_text
from ..records.locks import locked, unused_name
from ..records.output import make_folder, replacing

PROGRESS_FORMAT = 1
_PATIENCE = 10  # seconds; another terminal holds the file for a moment only
_NAME = "progress.json"
_PARTS = ("lessons", "drills")
Marks = dict[str, Any]


def data_folder() -> Path:
    chosen = os.environ.get("EUCHRE_SIM_DATA")
    return Path(chosen or platformdirs.user_data_dir("euchre-sim", appauthor=False, roaming=True))


def progress_file() -> Path:
    usual = data_folder() / _NAME
    if os.environ.get("EUCHRE_SIM_DATA"):
        return usual
    # The first release kept it in the same folder on a Mac as on Linux.
    earlier = Path(platformdirs.unix.Unix("euchre-sim").user_data_dir, _NAME)
    return earlier if os.path.lexists(earlier) and not os.path.lexists(usual) else usual


def _is_sound(data: Any) -> bool:
    def counts(entry: Any) -> bool:
        return isinstance(entry, dict) and all(
            is_number(n) and 0 <= n < 1e15 for n in entry.values()
        )

    parts = [data.get(part) for part in _PARTS]
    return all(isinstance(part, dict) and all(map(counts, part.values())) for part in parts)


class Marksheet:
    """Counts by lesson and by drill."""

    def __init__(self) -> None:
        self._data: dict[str, Any] = {part: {} for part in _PARTS}

    def of(self, part: str, name: str) -> Marks:
        return self._data[part].get(name, {})

    def _add(self, part: str, name: str, marks: Marks, more: Marks) -> None:
        was = self.of(part, name)
        sums = {key: was.get(key, 0) + count for key, count in more.items()}
        self._data[part][name] = was | marks | sums

    def note(self, part: str, name: str, marks: Marks, more: Marks | None = None) -> None:
        self._add(part, name, marks, more or {})


class Learner(Marksheet):
    """One that is kept in a file. Where it cannot be, that is said once."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._path, self._warn, self._kept = progress_file(), warn, True
        self._data = self._read()

    def _read(self) -> dict[str, Any]:
        fresh: dict[str, Any] = {"format": PROGRESS_FORMAT, "lessons": {}, "drills": {}}
        if not os.path.lexists(self._path):
            return fresh
        try:
            data = json.loads(read_text(self._path))
            if data["format"] > PROGRESS_FORMAT:
                self._give_up(f"{named(self._path)} is from a later release")
                return fresh
            if _is_sound(data):
                return data
        except (ValueError, LookupError, TypeError, ArithmeticError, RecursionError):
            pass
        try:
            with unused_name(str(self._path.with_name("progress-damaged")), ".json") as aside:
                self._path.rename(aside)
            self._warn(f"Your progress file was damaged, and is set aside as {named(aside)}.")
        except (OSError, EuchreError):
            self._give_up(f"{named(self._path)} cannot be read or moved")
        return fresh

    def _give_up(self, why: str) -> None:
        self._kept = False
        self._warn(f"Progress will not be saved: {why}. EUCHRE_SIM_DATA names another folder.")

    def note(self, part: str, name: str, marks: Marks, more: Marks | None = None) -> None:
        """Set the `marks`, and add `more` to those that are there, another terminal's included."""
        before, change = copy.deepcopy(self._data), (part, name, marks, more or {})
        try:
            if self._kept:
                with locked(make_folder(self._path.parent) / _NAME, _PATIENCE):
                    self._data = self._read()
                    self._add(*change)
                    self._write()
                return
        except EuchreError:
            self._give_up(f"{named(self._path)} cannot be written")
        self._data = before
        self._add(*change)

    def _write(self) -> None:
        if self._kept:
            with replacing(self._path, [".json"]) as draft:
                draft.write_text(json.dumps(self._data, indent=1) + "\n", encoding="utf-8")
