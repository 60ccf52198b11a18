"""The entrants of a tournament, and the rules of its rounds."""

import dataclasses
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from ...model.errors import EuchreError
from ...model.parse.numbers import read_count
from ...model.parse.rules import RulesLike, read_rules
from ...model.rules import Rules
from ...policies.sides import Side, SideLike, read_side

MOST_PEOPLE, HANDS_IN_A_ROUND = 400, 8
EntrantLike = SideLike | tuple[SideLike, int]
_COUNTED = re.compile(r"(.*\S)\s*[*×]\s*(.*)")


class Entry(NamedTuple):
    side: Side
    many: int


def round_rules(given: RulesLike) -> Rules:
    """Eight hands, unless they say how long a game is."""
    rules, eight = read_rules(given), Rules(hands=HANDS_IN_A_ROUND)
    stated = rules.target != Rules.target if rules is given else read_rules(given, eight).target
    if rules.hands or stated:
        return rules
    return dataclasses.replace(rules, hands=eight.hands, target=eight.target)


def read_field(entrants: Sequence[Any], bidder: Any, player: Any, rules: Rules) -> list[Entry]:
    entries, sides = [], dict[Any, Side]()
    for given in entrants:
        found = _COUNTED.fullmatch(given) if isinstance(given, str) else None
        counted = isinstance(given, tuple | list) and len(given) == 2 and type(given[1]) is int
        side, many = found.groups() if found else given if counted else (given, 1)
        if (key := tuple(side) if isinstance(side, list) else side) not in sides:
            read = read_side(side, bidder, player)
            sides[key] = Side(read.bidder.under(rules), read.player)
        entries.append(Entry(sides[key], read_count(many, "the count of an entrant", MOST_PEOPLE)))
    if (people := sum(entry.many for entry in entries)) % 4 or not 0 < people <= MOST_PEOPLE:
        raise EuchreError(
            f"The field has {people} people, and tables of four need 4, 8, 12 and so on, up to "
            f'{MOST_PEOPLE}: change a count, as in strong "club*15".'
        )
    return entries
