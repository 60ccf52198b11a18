"""A user's policy that leaves some decisions to a built-in one, by answering `USUAL`."""

import dataclasses
import functools
import hashlib

import numpy as np

from ...compiling.bits import select, when, word
from ...compiling.calls import Numbers, address_at
from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array
from ...engine.game.asking import call_code
from ...engine.game.block import BID_QUESTIONS, LANES, OPTIONS, Block
from ...engine.game.laws import PASS
from ...model.rules import Rules
from ..policy import Routine
from .answers import USUAL

_OWN, _PREFERRED, _ASKED = range(3)  # rows of `fields`, which no built-in policy uses
# Among suits, the user's own call beats a usual one, and the user's own pass loses to a usual one.
_PAST_ANY_FLOAT, _SPARE = 0x7FC00000, (1 << 22) - 1


@inline
def _copy_chances(source: Array, target: Array) -> None:
    for place in range(OPTIONS):
        for i in range(LANES):
            target[place, i] = source[place, i]


@kernel
def defer_to_usual(block: Block, numbers: Numbers) -> None:
    call_code(address_at(numbers, 0), block, address_at(numbers, 1))
    kept, waiting = block.fields, word(0)
    bidding = block.question in BID_QUESTIONS  # it may settle on a suit when the first is offered
    for i in range(LANES):
        kept[_OWN, i], kept[_PREFERRED, i] = block.answer[i], block.preference[i]
        kept[_ASKED, i] = block.asked[i]
        block.asked[i] = when(bidding | (block.answer[i] == USUAL), block.asked[i])
        waiting = word(waiting | block.asked[i])
    if waiting:
        _copy_chances(block.chances, block.kept_chances)  # a reading is adding them up
        call_code(address_at(numbers, 2), block, address_at(numbers, 3))
        _copy_chances(block.kept_chances, block.chances)
    for i in range(LANES):
        usual, answer = kept[_OWN, i] == USUAL, block.answer[i]
        preference = max(-_SPARE, min(block.preference[i], _SPARE))
        preference += select(answer == PASS, _PAST_ANY_FLOAT, -_PAST_ANY_FLOAT)
        block.answer[i] = select(usual, answer, kept[_OWN, i])
        block.preference[i] = select(usual, preference, kept[_PREFERRED, i])
        block.asked[i] = kept[_ASKED, i]


@dataclasses.dataclass(frozen=True, eq=False, kw_only=True)
class Deferring(Routine):
    own: Routine
    usual: Routine

    def digest(self) -> str | None:
        own = self.own.digest()
        return own and hashlib.sha256(f"{own}{self.usual.digest()}".encode()).hexdigest()

    @functools.cached_property
    def address(self) -> int:
        for place, part in enumerate((self.own, self.usual)):
            self.numbers[2 * place : 2 * place + 2] = part.address, part.numbers.ctypes.data
        return Routine(self.kernel).address


def _in_game(routine: Routine, rules: Rules) -> Routine:
    assert isinstance(routine, Deferring) and routine.usual.in_game
    return deferring(routine.own, routine.usual.in_game(routine.usual, rules))


def deferring(own: Routine, usual: Routine) -> Deferring:
    return Deferring(
        defer_to_usual,
        np.zeros(4, np.int64),
        lucky=own.lucky or usual.lucky,
        minds_score=own.minds_score or usual.minds_score,
        function=own.function,
        minds_stakes=usual.minds_stakes,
        in_game=usual.in_game and _in_game,
        own=own,
        usual=usual,
    )
