"""A record's JSON, read within limits, and its fields, read by type."""

import itertools
import json
import re
from typing import Any, TypeVar

from ...model.errors import EuchreError, quoted

DEEPEST_NESTING = 32
BIDDING, TRICK_PLAY = "EUCHRE_BIDDING", "TRICK_PLAY"
GAME_TYPE, MATCH_TYPE = "Euchre Game Notation", "Euchre Match Notation"
IN_PARTS = "euchre-sim: one long game, in parts"  # a match's description
_TEXTS = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_KINDS = {dict: "an object", list: "a list", str: "a text", int: "a number", bool: "true or false"}
_REQUIRED: Any = object()
Value = TypeVar("Value")


def deal_name(index: int, number: object = None) -> str:
    """People count from 1 and the format from 0, so both are given."""
    return f"deal {index + 1} (dealNumber {number if type(number) is int else index})"


def field(holder: Any, key: str, kind: type[Value], default: Any = _REQUIRED) -> Value:
    if not isinstance(holder, dict):
        raise EuchreError(f"{quoted(holder)} stands where an object with '{key}' belongs: fix it.")
    if (value := holder.get(key)) is None:
        if default is _REQUIRED:
            raise EuchreError(f"'{key}' is missing: add it, or export the game again.")
        return default
    if kind is int and re.fullmatch(r"-?\d{1,9}(\.0*)?", str(value)):
        value = int(float(value))
    if type(value) is not kind:
        raise EuchreError(f"'{key}' must be {_KINDS[kind]}, not {quoted(value)}: correct it.")
    return value


def _check_nesting(text: str) -> None:
    steps = (1 if mark[0] in "[{" else -1 for mark in re.finditer(r"[][{}]", _TEXTS.sub("", text)))
    if any(depth > DEEPEST_NESTING for depth in itertools.accumulate(steps)):
        raise EuchreError(f"It nests over {DEEPEST_NESTING} levels deep: is it the right file?")


def _where_it_stops(text: str) -> str:
    *earlier, last = text.split('"dealNumber"')
    if not earlier:
        return "before the first deal"
    _, playing, tricks = last.partition('"tricks"')
    moves = re.findall(r'"\w{1,5}"', tricks if playing else last.partition('"calls"')[2])
    move = f"{'card' if playing else 'call'} {len(moves)}" if moves else "no move"
    return f"in {deal_name(len(earlier) - 1)}, after {move}"


def parsed(text: str) -> dict[str, Any]:
    text = text.strip()
    if not text.startswith("{"):
        raise EuchreError("It is not an EGN record, or a hand from Trickster: check the path.")
    _check_nesting(text)
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        where = _where_it_stops(text[: error.pos])
        if not re.search(r"[]}]", text[error.pos :]) or error.msg.startswith("Unterminated"):
            raise EuchreError(f"It is cut short {where}: export the game again.") from None
        raise EuchreError(f"Line {error.lineno} is not JSON, {where}: {error.msg}.") from None
    except ValueError:
        raise EuchreError("It holds a number of thousands of digits: is it damaged?") from None
