"""A game as it was read from a file, in any format."""

from typing import Any, NamedTuple

from ..model.errors import printable
from ..model.game import GameRecord

CHAIRS = ("North", "East", "South", "West")
LARGEST_RECORD, MOST_DEALS = 1 << 23, 2000
_LONGEST_NAME = 64


class Record(NamedTuple):
    """A game, with any JSON that it came from and what was odd about it."""

    source: str
    game: GameRecord
    data: dict[str, Any]
    warnings: list[str]
    when: str = ""  # in the digits of year, month, day and time, as far as they are known
    in_play: bool = False  # its last hand was still being played


class Records(NamedTuple):
    document: dict[str, Any]
    records: list[Record]
    errors: list[str]


def name_or(given: object, chair: str) -> str:
    return printable(str(given or "").strip()[:_LONGEST_NAME]) or chair


def same_name(name: str) -> str:
    """What all the ways of typing one name have in common."""
    return " ".join(name.casefold().split())


def date_digits(text: object) -> str:
    """Of a date that has its year first."""
    digits = "".join(filter(str.isdigit, str(text)[:19]))
    return digits if len(digits) >= len("yyyymmdd") and str(text)[:4].isdigit() else ""
