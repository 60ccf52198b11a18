"""Positions in the rows of a CSV file or a DataFrame."""

import csv
import difflib
import io
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from .errors import EuchreError, listed, quoted
from .position import Position, read_position
from .rules import Rules
from .texts import PathLike, decoded, named, read_bytes

LARGEST_SHEET = 1 << 26
COLUMNS = ("hand", "up", "seat", "round", "bids", "discard", "played", "score", "us", "them")
_NEEDED = COLUMNS[:3]
_ALIASES = {
    "cards": "hand",
    "upcard": "up",
    "position": "seat",
    "auction": "bids",
    "plays": "played",
}
_DELIMITERS = ",;\t|"
_EMPTY = ("", "-", "na", "n/a", "#n/a", "nan", "none", "null", "<na>")
_LIKE_A_SLIP = 0.8


class Entry(NamedTuple):
    """One row: its cells by column, and its position or what is wrong with it."""

    line: Any
    cells: dict[str, Any]
    position: Position | None
    error: str | None


def _column(heading: object) -> str:
    name = re.sub(r"[\W_]+", "", str(heading).lower())
    name = _ALIASES.get(name, name)
    return name if name in COLUMNS else str(heading).strip()


def _check_columns(names: Sequence[str], defaults: Mapping[str, Any], source: str) -> None:
    for name in names:
        if name in COLUMNS and names.count(name) > 1:
            raise EuchreError(f"{source} has two '{name}' columns: keep one.")
        absent = [column for column in COLUMNS if column not in names]
        if near := difflib.get_close_matches(name.lower(), absent, 1, _LIKE_A_SLIP):
            raise EuchreError(f"{source} has a column {quoted(name)}. Did you mean '{near[0]}'?")
    if missing := [name for name in _NEEDED if name not in names and defaults[name] is None]:
        raise EuchreError(
            f"{source} has no column for {listed(missing)}: add it to the header row."
        )


def _value(cell: Any) -> Any:
    if isinstance(cell, list | tuple):
        return cell
    text = str(cell).strip().removeprefix("'")
    return None if text.lower() in _EMPTY else re.sub(r"^(\d+)[.,]0+$", r"\1", text)


def _entry(line: Any, cells: dict[str, Any], rules: Rules, defaults: Mapping[str, Any]) -> Entry:
    given = {name: _value(cell) for name, cell in cells.items() if name in COLUMNS}
    us, them = given.pop("us", None), given.pop("them", None)
    given = {name: given.get(name) or default for name, default in defaults.items()}
    if missing := [name for name in _NEEDED if given[name] is None]:
        return Entry(
            line, cells, None, f"It has no {listed(missing)}: fill that in, or delete the row."
        )
    try:
        position = read_position(rules, **given | ({"score": (us, them)} if us or them else {}))
    except EuchreError as error:
        return Entry(line, cells, None, str(error))
    return Entry(line, cells, position, None)


def _lines(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Rows that are not empty, with the line on which each starts."""
    reader, line = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True), 1
    for row in reader:
        if "".join(row).strip():
            yield line, row
        line = reader.line_num + 1


def _header(text: str, source: str) -> tuple[str, int, list[str]]:
    """The delimiter, line and names of the row that names most of our columns."""
    top, found = "\n".join(text.split("\n", 50)[:50]), []
    for delimiter in _DELIMITERS:
        for line, row in _lines(top, delimiter):
            names = [_column(heading) for heading in row]
            found.append((len({*names} & {*COLUMNS}), -line, delimiter, names))
    known, line, delimiter, names = max(found, key=lambda row: row[:2], default=(0, 0, "", []))
    if not known:
        raise EuchreError(f"{source} has no header row: start it with the line hand,up,seat.")
    return delimiter, -line, names


def _file_entries(path: PathLike, rules: Rules, defaults: Mapping[str, Any]) -> Iterator[Entry]:
    data, source = read_bytes(path, LARGEST_SHEET), named(path)
    if data.startswith(b"PK\x03\x04"):
        raise EuchreError(f"{source} is a workbook: save the sheet as CSV.")
    text = decoded(data, path)
    try:
        delimiter, header_line, names = _header(text, source)
        rows = [(line, row) for line, row in _lines(text, delimiter) if line > header_line]
    except csv.Error as error:
        raise EuchreError(f"{source} cannot be read as CSV ({error}): check its quotes.") from None
    _check_columns(names, defaults, source)
    for line, row in rows:
        cells = {name: cell for name, cell in zip(names, row, strict=False) if name}
        if "".join(row[len(names) :]).strip():
            yield Entry(
                line,
                cells,
                None,
                "It has more cells than the header: put quotes round a hand with commas.",
            )
        elif any("\n" in cells.get(name, "").strip() for name in COLUMNS):
            yield Entry(
                line, cells, None, "A quote is left open, and runs into the next line: close it."
            )
        elif [_column(cell) for cell in row] != names and not row[0].startswith("#"):
            yield _entry(line, cells, rules, defaults)


def _frame_entries(frame: Any, rules: Rules, defaults: Mapping[str, Any]) -> Iterator[Entry]:
    names = [_column(heading) for heading in frame.columns]
    _check_columns(names, defaults, "The DataFrame")
    for label, *row in frame.itertuples(name=None):
        if any(_value(cell) for cell in row):
            yield _entry(label, dict(zip(names, row, strict=True)), rules, defaults)


def read_positions(source: Any, rules: Rules, defaults: Mapping[str, Any]) -> list[Entry]:
    """Every row, good or bad. `defaults` has each of `read_position`'s keywords, or None for it."""
    if isinstance(source, str | os.PathLike):
        entries, name = list(_file_entries(source, rules, defaults)), named(source)
    elif hasattr(source, "columns"):
        entries, name = list(_frame_entries(source, rules, defaults)), "The DataFrame"
    else:
        raise EuchreError(f"Positions come in a CSV file or a DataFrame, not {quoted(source)}.")
    if not entries:
        raise EuchreError(f"{name} has no positions: add a row for each under the header.")
    return entries
