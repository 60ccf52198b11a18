"""Running an expression over many views at once.

A program is a row for each step of a stack machine: an operation and its operand. Each step is one
loop over a strip of views, so no expression needs machine code of its own. NaN stands for what
cannot be worked out, and is carried through to the end.
"""

import numpy as np

from ...compiling.bits import word
from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array
from ..game.cardsets import above, count, highest, lowest, singletons, suit_of

FIELD, NUMBER, COMPARE, AND, OR, ADD, SUBTRACT, MULTIPLY, DIVIDE, FLOOR, REMAINDER, POWER = range(
    12
)
BOTH, UNION, ABOVE, COUNT, HIGHEST, LOWEST, SUIT_OF, SINGLETONS = range(12, 20)  # of card sets
LESS, EQUAL, MORE = 1, 2, 4  # the operand of COMPARE has a bit for each that makes it true
_STRIP = 1024
_LARGEST_EXACT, _LARGEST_WORD = 2.0**53, 2.0**31


@inline
def _set_result(operation: int, a: int, b: int) -> int:
    if operation == BOTH:
        return word(a & b)
    if operation == UNION:
        return word(a | b)
    if operation == ABOVE:
        return above(a, b)
    if operation == COUNT:
        return count(a)
    if operation == HIGHEST:
        return highest(a)
    if operation == LOWEST:
        return lowest(a)
    return suit_of(a) if operation == SUIT_OF else singletons(a)


@kernel
def on_card_sets(operation: int, a: Array, b: Array) -> None:
    for i in range(len(a)):
        fits = (abs(a[i] + 0.5) < _LARGEST_WORD) & (abs(b[i] + 0.5) < _LARGEST_WORD)
        x, y = np.int32(a[i] if fits else 0.0), np.int32(b[i] if fits else 0.0)
        result = float(_set_result(operation, word(x), word(y)))  # type: ignore[arg-type]
        a[i] = result if fits else np.nan


@kernel
def _on_numbers(operation: int, operand: int, a: Array, b: Array) -> None:
    if operation == COMPARE:
        less, equal, more = float(operand & 1), float(operand >> 1 & 1), float(operand >> 2)
        for i in range(len(a)):
            x, y = a[i], b[i]
            found = less * (x < y) + equal * (x == y) + more * (x > y)
            a[i] = found if x - y == x - y else np.nan
    elif operation <= OR:
        for i in range(len(a)):
            x, y = a[i], b[i]
            goes_on = (abs(x) > 0) & (operation == AND) | (x == 0) & (operation == OR)
            a[i] = y if goes_on else x
    elif operation <= DIVIDE:
        for i in range(len(a)):
            x, y = a[i], b[i]
            added, scaled = (
                x + y if operation == ADD else x - y,
                x * y if operation == MULTIPLY else x / y,
            )
            result = added if operation <= SUBTRACT else scaled
            a[i] = result if abs(result) <= _LARGEST_EXACT else np.nan
    else:
        for i in range(len(a)):
            x, y = a[i], b[i]
            result = x // y if operation == FLOOR else x % y if operation == REMAINDER else x**y
            a[i] = result if abs(result) <= _LARGEST_EXACT and x + y == x + y else np.nan


@kernel
def run_program(program: Array, depth: int, fields: Array, among: Array) -> Array:
    """Its value for each column of `fields`, or 0 for one that is not `among` those wanted."""
    stack, values = np.empty((depth + 1, _STRIP)), np.empty(len(among))
    for start in range(0, len(among), _STRIP):
        width, top = min(_STRIP, len(among) - start), -1
        for step in range(len(program)):
            operation, operand = int(program[step, 0]), program[step, 1]
            top += 1 if operation <= NUMBER else -1 if operation <= ABOVE else 0
            a, b = stack[top][:width], stack[top + (operation <= ABOVE)][:width]
            if operation == FIELD:
                field = fields[int(operand)][start:]
                for i in range(width):
                    a[i] = field[i]
            elif operation == NUMBER:
                for i in range(width):
                    a[i] = operand
            elif operation >= BOTH:
                on_card_sets(operation, a, b)
            else:
                _on_numbers(operation, int(operand), a, b)
        result, wanted, found = stack[0], among[start:], values[start:]
        for i in range(width):
            value = result[i] + 0.0
            found[i] = value if wanted[i] else 0.0
    return values
