"""The cards of recorded hands as text, quickly enough for millions of rows."""

import numpy as np

from ...compiling.bits import top_place
from ...compiling.decorators import kernel
from ...compiling.structs import Array
from .hands import PLAYS_AT, TRUMP_AT
from .order import STEPS

_SPACE, _NEW_LINE = 32, 10


@kernel
def spell_plays(records: Array, letters: Array, as_lines: bool) -> tuple[Array, Array]:
    """All the text, and where each hand's starts. `letters` is by trump, bit and letter."""
    text = np.empty(3 * STEPS * len(records) + 1, np.uint8)
    starts = np.zeros(len(records) + 1, np.int32)
    end = 0
    for hand, record in enumerate(records):
        names = letters[record[TRUMP_AT] & 31]
        for step in range(STEPS):
            place = top_place(record[PLAYS_AT + step]) & 31
            text[end], text[end + 1] = names[place, 0], names[place, 1]
            text[end + 1 + (names[place, 1] > 0)] = _SPACE  # the joker has one letter
            end += 2 + (names[place, 1] > 0) if record[PLAYS_AT + step] else 0
        end -= end > starts[hand]
        text[end] = _NEW_LINE
        end += as_lines
        starts[hand + 1] = end
    return text[:end], starts
