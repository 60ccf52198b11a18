"""Running an expression over many views at once.

A program is a row for each step of a stack machine: an operation and its operand. Each step is one
loop over a strip of views, so no expression needs machine code of its own. NaN stands for what
cannot be worked out, and is carried through to the end. So is infinity, which stands for a value
that is missing, unless the other side of an `and` or an `or` settles it.
"""

import numpy as np

from ...compiling.bits import word
from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array
from ..game.cardsets import above, count, highest, lowest, singletons, suit_of

FIELD, NUMBER, COMPARE, AND, OR, ADD, SUBTRACT, MULTIPLY, DIVIDE, FLOOR, REMAINDER, POWER = range(
    12
)
KNOWN_IF, MISSING = 12, np.inf
BOTH, UNION, ABOVE, COUNT, HIGHEST, LOWEST, SUIT_OF, SINGLETONS = range(13, 21)  # of card sets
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


@inline
def _unknown(x: float, y: float) -> float:
    return MISSING if (x == MISSING) | (y == MISSING) else np.nan


@kernel
def on_card_sets(operation: int, a: Array, b: Array) -> None:
    for i in range(len(a)):
        fits = (abs(a[i] + 0.5) < _LARGEST_WORD) & (abs(b[i] + 0.5) < _LARGEST_WORD)
        x, y = np.int32(a[i] if fits else 0.0), np.int32(b[i] if fits else 0.0)
        result = float(_set_result(operation, word(x), word(y)))  # type: ignore[arg-type]
        a[i] = result if fits else _unknown(a[i], b[i])


@kernel
def _on_numbers(operation: int, operand: int, a: Array, b: Array) -> None:
    if operation == COMPARE:
        less, equal, more = float(operand & 1), float(operand >> 1 & 1), float(operand >> 2)
        for i in range(len(a)):
            x, y = a[i], b[i]
            found = less * (x < y) + equal * (x == y) + more * (x > y)
            a[i] = found if abs(x - y) < MISSING else _unknown(x, y)
    elif operation <= OR:
        for i in range(len(a)):
            x, y = a[i], b[i]
            goes_on = (abs(x) > 0) & (operation == AND) | (x == 0) & (operation == OR)
            settles = (y == 0) if operation == AND else (y != 0)
            a[i] = y if (settles if x == MISSING else goes_on) else x
    elif operation == KNOWN_IF:
        for i in range(len(a)):
            a[i] = a[i] if b[i] else MISSING
    elif operation <= DIVIDE:
        for i in range(len(a)):
            x, y = a[i], b[i]
            added, scaled = (
                x + y if operation == ADD else x - y,
                x * y if operation == MULTIPLY else x / y,
            )
            result = added if operation <= SUBTRACT else scaled
            fits = (abs(result) <= _LARGEST_EXACT) & (y != MISSING)
            a[i] = result if fits else _unknown(x, y)
    else:
        for i in range(len(a)):
            x, y = a[i], b[i]
            result = x // y if operation == FLOOR else x % y if operation == REMAINDER else x**y
            fits = (abs(result) <= _LARGEST_EXACT) & (abs(x + y) < MISSING)
            a[i] = result if fits else _unknown(x, y)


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
