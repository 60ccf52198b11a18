"""An expression as the engine runs it, and the ways to build one from others."""

import enum
import itertools
from typing import NamedTuple

from ..engine.classes import programs
from ..engine.classes.programs import (
    AND,
    COMPARE,
    EQUAL,
    FIELD,
    KNOWN_IF,
    LESS,
    MORE,
    NUMBER,
    SUBTRACT,
)

_ENTRY = 32  # how many values each trick has, in the fields of a view that hold the play so far


class Sort(enum.Enum):
    """What an expression's values are."""

    TRUTH, WHOLE, REAL, CARDS = "true or false", "a whole number", "a number", "a set of cards"


class Program(NamedTuple):
    steps: tuple[tuple[int, float], ...]
    sort: Sort

    @property
    def may_be_missing(self) -> bool:
        return any(operation == KNOWN_IF for operation, _ in self.steps)

    @property
    def rows(self) -> set[int]:
        """The fields that it reads."""
        return {int(operand) for operation, operand in self.steps if operation == FIELD}


def constant(value: float, sort: Sort = Sort.WHOLE) -> Program:
    return Program(((NUMBER, float(value)),), sort)


def joined(operation: int, parts: list[Program], sort: Sort, operand: int = 0) -> Program:
    later = ((*part.steps, (operation, operand)) for part in parts[1:])
    return Program((*parts[0].steps, *itertools.chain(*later)), sort)


def common_sort(parts: list[Program]) -> Sort:
    sorts = {part.sort for part in parts}
    return Sort.REAL if Sort.REAL in sorts else Sort.WHOLE if len(sorts) > 1 else parts[0].sort


def is_so(part: Program, so: bool = True) -> Program:
    return joined(COMPARE, [part, constant(0)], Sort.TRUTH, LESS | MORE if so else EQUAL)


def worked(first: Program | int, operation: int, second: Program | int) -> Program:
    parts = [constant(part) if isinstance(part, int) else part for part in (first, second)]
    return joined(operation, parts, Sort.WHOLE, EQUAL * (operation == COMPARE))


def entry_for(by_trick: Program, trick: Program | int) -> Program:
    unit = worked(_ENTRY, programs.POWER, worked(trick, SUBTRACT, 1))
    return worked(worked(by_trick, programs.FLOOR, unit), programs.REMAINDER, _ENTRY)


def card_for(plays: Program, trick: Program | int) -> Program:
    doubled = worked(2, programs.POWER, entry_for(plays, trick))
    return worked(doubled, programs.FLOOR, 2)._replace(sort=Sort.CARDS)


def all_of(conditions: list[Program]) -> Program:
    return joined(AND, [*map(is_so, conditions)], Sort.TRUTH)
