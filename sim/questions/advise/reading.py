"""Reading the others' moves, and the layouts that come of it."""

import dataclasses
from collections.abc import Iterator

import numpy as np

from ...compiling.structs import Array
from ...engine.game.order import BID, CLAIMS, DISCARD, GIVE, PLAY, RETURN
from ...engine.search.layouts import LAYOUT_WIDTH
from ...engine.search.loose import SOFTENING
from ...engine.search.positions import look_at_position
from ...model.errors import EuchreError
from ...model.position import Position
from ...model.seats import SEATS
from ...policies.lineup import Lineup
from .beliefs import Beliefs, beliefs_from
from .packing import pack
from .recollection import Recollection, before_forgetting, with_later_cards

_TYPICAL_LAYOUTS = 20_000  # fixed, so that layout number i is the same for any length of run
_TRIES_TO_RECALL = 50


class NoLayoutError(EuchreError):
    """The hidden cards cannot lie so that all was as it is said to be."""


@dataclasses.dataclass(frozen=True)
class Layouts:
    """Independent draws of the hidden cards, each as often as it fits what was seen.

    `lineup` is who the seats were read as, and so who plays on.
    """

    lineup: Lineup
    belief: Beliefs
    softened: list[int]
    recollection: Recollection | None = None

    def draw(self, seed: int, first: int, count: int) -> Array:
        numbers = np.arange(first, first + count)
        if self.recollection:
            return self.recollection.draw(self.belief, seed, numbers)
        layouts = np.empty((count, LAYOUT_WIDTH), np.int32)
        self.belief.fill(seed, numbers, layouts)
        return layouts


def _belief(position: Position, lineup: Lineup, wanted: int) -> tuple[Beliefs, list[int]]:
    """Also the seats that no hand fits."""
    questions = [BID] if position.contract is None else [BID, DISCARD, GIVE, RETURN, PLAY]
    packed = pack([before_forgetting(position)])[0]
    with lineup.as_read().block(0, [*questions, *CLAIMS], bool(packed.stakes)) as block:
        seen = with_later_cards(look_at_position(block, packed), position)
        person = lineup.bidders[position.opening.under - 1].bid().own_chances
        return beliefs_from(block, seen, position, SOFTENING * person, wanted)


def _readings(position: Position, seated: Lineup, wanted: int) -> Iterator[Layouts]:
    """As seated; then with the seats at fault as people, one seat more, and all of them."""
    belief, at_fault = _belief(position, seated, wanted)
    yield Layouts(seated, belief, at_fault)
    hidden = [seat for seat in SEATS if seat != position.seat]
    tried = {seated.sides}
    for seats in [at_fault, *(sorted({*at_fault, seat}) for seat in hidden), hidden]:
        if (lineup := seated.softened([seat - 1 for seat in seats])).sides not in tried:
            tried.add(lineup.sides)
            yield Layouts(lineup, _belief(position, lineup, wanted)[0], seats)


def layouts_for(position: Position, seated: Lineup, wanted: int = _TYPICAL_LAYOUTS) -> Layouts:
    wanted *= _TRIES_TO_RECALL if position.forgotten else 1
    possible = []
    for read in _readings(position, seated, wanted):
        if not read.belief.possible:
            continue
        if not position.forgotten:
            return read
        possible.append(read)
        recollection = Recollection.of(position, read.lineup.as_read(), read.belief, True)
        if recollection.is_sound:
            return dataclasses.replace(read, recollection=recollection)
    for read in possible:
        if (voids := Recollection.of(position, read.lineup.as_read(), read.belief, False)).fits:
            return dataclasses.replace(read, recollection=dataclasses.replace(voids, skims=True))
    raise NoLayoutError(
        "No deal was found to fit the forgotten cards: check their suits, or write some as Xx."
        if position.forgotten
        else "No deal fits these moves under these rules: check the hand, the bids and --rules."
    )
