"""Positions in the rows of a CSV file or a DataFrame."""

import csv
import difflib
import io
import itertools
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ..errors import EuchreError, listed, quoted
from ..position import Position
from ..rules import Rules
from .cards import read_cards
from .position import read_position
from .rules import read_rule_words
from .texts import PathLike, decoded, named, read_bytes

LARGEST_SHEET, MOST_POSITIONS = 1 << 26, 100_000
_HEADER_WITHIN, _LONGEST_ROW = 50, 1000  # lines
_OPEN_QUOTE = "A quote is left open, and runs into the next line: close it."
_TOO_MANY_CELLS = "It has more cells than the header: put quotes round a hand with commas."
COLUMNS = (
    "hand",
    "up",
    "seat",
    "round",
    "bids",
    "discard",
    "played",
    "score",
    "hands_left",
    "us",
    "them",
    "rules",
    "table",
)
_NEEDED = COLUMNS[:3]
_ALIASES = {
    "cards": "hand",
    "upcard": "up",
    "position": "seat",
    "auction": "bids",
    "plays": "played",
    "handsleft": "hands_left",
}
_DELIMITERS = ",;\t|"
_EMPTY = ("", "-", "na", "n/a", "#n/a", "nan", "none", "null", "<na>")
_LIKE_A_SLIP, _CELLS_LOOKED_AT = 0.8, 20
_OF_CARDS = ("hand", "up", "discard", "played")
_LOOKS = {
    "bids": r"(?i)(p|pass|o|order|pick|keep|next|nt|name|[cdhs]|clubs|diamonds|hearts|spades)\b.*",
    "score": r"\d+\D+\d+",
    "rules": r"(?i).*(stick|redeal|canadian|joker|benny|best|trump|march|=).*",
    "table": r"(?i)(strong|club|casual)\b.*",
}


class Entry(NamedTuple):
    """One row: its cells by column, and its position or what is wrong with it."""

    line: Any
    cells: dict[str, Any]
    position: Position | None
    error: str | None
    table: str | None = None


def _column(heading: object) -> str:
    name = re.sub(r"[\W_]+", "", re.sub(r"(?<=\w)\s*[#№]\s*$", "number", str(heading).lower()))
    name = _ALIASES.get(name, name)
    return name if name in COLUMNS else str(heading).strip()


def _cards_in(cell: str) -> int:
    try:
        return len(read_cards(cell, 0, joker=True))
    except EuchreError:
        return 0


def _looks_like(column: str, cells: Iterable[Any]) -> bool:
    """A heading that is nearly one of ours is a slip only if its cells would do for that one."""
    texts = [str(c) for c in itertools.islice(filter(None, map(_value, cells)), _CELLS_LOOKED_AT)]
    if column in _OF_CARDS:
        return bool(texts) and all(map(_cards_in, texts))
    return bool(texts) and all(re.fullmatch(_LOOKS.get(column, r"\d+"), text) for text in texts)


def _check_columns(
    names: Sequence[str], rows: Sequence[Sequence[Any]], defaults: Mapping[str, Any], source: str
) -> None:
    absent = [column for column in COLUMNS if column not in names]
    for place, name in enumerate(names):
        if name in COLUMNS and names.count(name) > 1:
            raise EuchreError(f"{source} has two '{name}' columns: keep one.")
        for near in difflib.get_close_matches(name.lower(), absent, 1, _LIKE_A_SLIP):
            needed = near in _NEEDED and defaults[near] is None
            if needed or _looks_like(near, (row[place] for row in rows if place < len(row))):
                raise EuchreError(f"{source} has a column {quoted(name)}. Did you mean '{near}'?")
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
    words, table = given.pop("rules", None), given.pop("table", None)
    given = {name: given.get(name) or default for name, default in defaults.items()}
    if missing := [name for name in _NEEDED if given[name] is None]:
        return Entry(
            line, cells, None, f"It has no {listed(missing)}: fill that in, or delete the row."
        )
    try:
        rules = rules if words is None else read_rule_words(str(words))
        position = read_position(rules, **given | ({"score": (us, them)} if us or them else {}))
    except EuchreError as error:
        return Entry(line, cells, None, str(error))
    numbered = table is None or str(table).isdigit()  # as the tables are at a club night
    return Entry(line, cells, position, None, None if numbered else str(table))


def _has_a_hand(line: str, delimiter: str) -> bool:
    return any(_cards_in(cell) == 5 for cell in line.split(delimiter))


def _is_a_remark(first: str, entry: Entry, ours: bool) -> bool:
    """One starts with #. But so may a row, if its first cell is the user's own, such as `#2`."""
    if not first.startswith("#") or ours:
        return first.startswith("#")
    has_cards = any(_cards_in(entry.cells.get(name, "")) for name in _OF_CARDS)
    is_an_id = re.fullmatch(r"#\S+", first.strip()) and len(entry.cells) > 1
    return bool(entry.error) and not (has_cards or is_an_id)


def _is_left_open(lines: list[str], delimiter: str) -> bool:
    """Whether a row of several lines is a quote that swallowed others, and not a long note."""
    if not (later := [line for line in lines[1:] if line.strip()]):
        return False
    try:
        next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    return any(delimiter in line and _has_a_hand(line, delimiter) for line in later)


def _lines(lines: list[str], delimiter: str) -> Iterator[tuple[int, list[str], bool]]:
    """Each row that is not empty, with its first line, and whether a quote in it is left open."""
    start = 0
    while start < len(lines):
        following = (lines[at] for at in range(start, min(start + _LONGEST_ROW, len(lines))))
        reader = csv.reader(following, delimiter=delimiter, skipinitialspace=True)
        try:
            row = next(reader)
            left_open = _is_left_open(lines[start : start + reader.line_num], delimiter)
        except csv.Error:  # a cell ran past the module's limit
            left_open = True
        if left_open:
            row = next(csv.reader([lines[start].rstrip("\n")], delimiter=delimiter))
        if "".join(row).strip() or left_open:
            yield start + 1, row, left_open
        start += 1 if left_open else reader.line_num


def _header(lines: list[str], source: str) -> tuple[str, int, list[str]]:
    """The delimiter, line and names of the row that names most of our columns."""
    found = []
    for delimiter in _DELIMITERS:
        for line, row, _ in _lines(lines[:_HEADER_WITHIN], delimiter):
            names = [_column(heading) for heading in row]
            found.append((len({*names} & {*COLUMNS}), -line, delimiter, names))
    known, line, delimiter, names = max(found, key=lambda row: row[:2], default=(0, 0, "", []))
    if not known:
        raise EuchreError(f"{source} has no header row: start it with the line hand,up,seat.")
    return delimiter, -line, names


def _kept_apart(names: Sequence[str]) -> list[str]:
    """A name of its own for each column that is passed through."""
    taken, distinct = set(names), dict[str, None]()
    for place, name in enumerate(names, 1):
        if not name or name in distinct:
            name = f"{name} (column {place})" if name else f"column {place}"
            while name in taken:
                name += "'"
        distinct[name] = None
    return list(distinct)


def _check_length(rows: int, source: str) -> None:
    if rows > MOST_POSITIONS:
        raise EuchreError(f"{source} has over {MOST_POSITIONS:,} positions: split it.")


def _file_entries(path: PathLike, rules: Rules, defaults: Mapping[str, Any]) -> Iterator[Entry]:
    data, source = read_bytes(path, LARGEST_SHEET), named(path)
    if data.startswith(b"PK\x03\x04"):
        raise EuchreError(f"{source} is a workbook: save the sheet as CSV.")
    lines = io.StringIO(decoded(data, path)).readlines()
    try:
        delimiter, header_line, names = _header(lines, source)
        below = (row for row in _lines(lines, delimiter) if row[0] > header_line)
        rows = list(itertools.islice(below, MOST_POSITIONS + 1))
    except csv.Error as error:
        raise EuchreError(f"{source} cannot be read as CSV ({error}): check its quotes.") from None
    _check_length(len(rows), source)
    _check_columns(names, [row for _, row, _ in rows], defaults, source)
    used = {place for _, row, _ in rows for place, cell in enumerate(row) if cell.strip()}
    kept = [(at, name) for at, name in enumerate(_kept_apart(names)) if names[at] or at in used]
    for line, row, left_open in rows:
        cells = {name: row[at] for at, name in kept[: len(row)] if at < len(row)}
        if left_open or any("\n" in cells.get(name, "").strip() for name in COLUMNS):
            yield Entry(line, cells, None, _OPEN_QUOTE)
        elif "".join(row[len(names) :]).strip():
            yield Entry(line, cells, None, _TOO_MANY_CELLS)
        elif [_column(cell) for cell in row] != names:
            entry = _entry(line, cells, rules, defaults)
            if not _is_a_remark(row[0], entry, names[0] in COLUMNS):
                yield entry


def _frame_entries(frame: Any, rules: Rules, defaults: Mapping[str, Any]) -> Iterator[Entry]:
    names = [_column(heading) for heading in frame.columns]
    _check_length(len(frame), "The DataFrame")
    _check_columns(names, [*frame.itertuples(False, None)], defaults, "The DataFrame")
    names = _kept_apart(names)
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
