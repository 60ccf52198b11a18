"""How the others' moves are read, and the layouts that come of it."""

import dataclasses
from collections.abc import Iterator

import numpy as np

from ...compiling.structs import Array
from ...engine.game.block import GUESS
from ...engine.game.order import BID, CLAIMS, DISCARD, PLAY
from ...engine.search.layouts import LAYOUT_WIDTH, Belief, believe, draw_layouts
from ...engine.search.loose import SOFTENING
from ...engine.search.readings import read_bids_alone, swaps_for, weigh_moves
from ...engine.search.scenes import look_at_scene
from ...model.errors import EuchreError, unknown
from ...model.position import Position
from ...model.seats import SEATS
from ...policies.builtin import named_bidder
from ...policies.choosing import Policies
from ...policies.lineup import Lineup
from .recollection import Recollection, before_forgetting, with_later_cards
from .scenes import scenes_of

READINGS = ("people", "exact", "bids")
_TYPICAL_LAYOUTS = 20_000  # fixed, so that layout number i is the same for any length of run
_TRIES_TO_RECALL = 50


def reading_named(given: object, usual: str) -> str:
    name = usual if given is None else str(given).strip().lower()
    if name not in READINGS:
        raise EuchreError(unknown("reading", given, READINGS))
    return name


@dataclasses.dataclass(frozen=True)
class Layouts:
    """Independent draws of the hidden cards, each as often as it fits what was seen."""

    belief: Belief
    softened: list[int]
    recollection: Recollection | None = None

    def draw(self, seed: int, first: int, count: int) -> Array:
        numbers = np.arange(first, first + count)
        if self.recollection:
            return self.recollection.draw(self.belief, seed, numbers)
        layouts = np.empty((count, LAYOUT_WIDTH), np.int32)
        draw_layouts(self.belief, seed, numbers, layouts)
        return layouts


@dataclasses.dataclass(frozen=True)
class Reading:
    """`lineup` has the policies that the moves are taken to come from."""

    name: str
    lineup: Lineup
    believed: tuple[bool, bool] = (True, True)  # whether the seated bidders are, and the players

    @classmethod
    def of(cls, name: str, seated: Lineup, bidder: Policies, player: Policies) -> "Reading":
        """`bidder` and `player` are as the user gave them: one that is named is believed."""
        if name == "bids":
            return cls(name, seated)
        bids, cards = (name == "exact" or given is not None for given in (bidder, player))
        lineup = seated.as_read(() if bids else range(4), () if cards else range(4))
        return cls(name, lineup, (bids, cards))

    def told(self) -> str:
        """For the line that says what a result assumed."""
        if self.name == "bids":
            return "only bids and voids read"
        people = [kind for kind, so in zip(("bids", "cards"), self.believed, strict=True) if not so]
        return (
            f"{' and '.join(people)} read as a club player's"
            if people
            else "every move read exactly"
        )

    def led_by(self, person: int) -> "Reading":
        return dataclasses.replace(self, lineup=self.lineup.led_by(person))

    def _belief(self, position: Position, lineup: Lineup, wanted: int) -> tuple[Belief, list[int]]:
        """Also the seats that no hand fits, or under `bids` those that were softened."""
        questions = [BID] if position.contract is None else [BID, DISCARD, PLAY]
        questions = [BID, GUESS] if self.name == "bids" else questions
        scene = scenes_of([before_forgetting(position)])[0]
        with lineup.block(0, [*questions, *CLAIMS], bool(scene.stakes)) as block:
            seen = look_at_scene(block, scene)
            seen = with_later_cards(seen, position)
            if self.name == "bids":
                belief, softened = read_bids_alone(block, 0, seen, wanted)
                return belief, [seat for seat in SEATS if softened[seat - 1]]
            left, across, right = hidden = [weigh_moves(block, 0, seen, n) for n in (1, 2, 3)]
            at_fault = sorted(hands.seat + 1 for hands in hidden if not hands.weights.any())
            loose = lineup.bidders[position.opening.under - 1] is named_bidder("club").under(
                lineup.rules
            )
            swaps = swaps_for(block, 0, seen, SOFTENING * loose)
            return believe(block, 0, seen, (left, across, right), swaps, wanted), at_fault

    def _tables(
        self, position: Position, wanted: int
    ) -> Iterator[tuple[Lineup, Belief, list[int]]]:
        """As read; then with the seats at fault as people, one seat more, and all of them."""
        belief, at_fault = self._belief(position, self.lineup, wanted)
        yield self.lineup, belief, at_fault
        hidden = [seat for seat in SEATS if seat != position.seat]
        tries = [at_fault, *(sorted({*at_fault, seat}) for seat in hidden), hidden]
        tried = {(self.lineup.bidders, self.lineup.players)}
        for seats in tries if self.name != "bids" else []:
            persons = [seat - 1 for seat in seats]
            lineup = self.lineup.as_read(persons, persons)
            if (lineup.bidders, lineup.players) not in tried:
                tried.add((lineup.bidders, lineup.players))
                yield lineup, self._belief(position, lineup, wanted)[0], seats

    def layouts(self, position: Position, wanted: int = _TYPICAL_LAYOUTS) -> Layouts:
        wanted *= _TRIES_TO_RECALL if position.forgotten else 1
        possible = []
        for lineup, belief, softened in self._tables(position, wanted):
            if not len(belief.firsts):
                continue
            if not position.forgotten:
                return Layouts(belief, softened)
            possible.append((lineup, belief, softened))
            recollection = Recollection.of(position, lineup, belief, self.name != "bids")
            if recollection.is_sound:
                return Layouts(belief, softened, recollection)
        for lineup, belief, softened in possible:
            if (recollection := Recollection.of(position, lineup, belief, False)).fits:
                skimming = dataclasses.replace(recollection, skims=self.name != "bids")
                return Layouts(belief, softened, skimming)
        raise NoLayoutError(
            "No deal was found to fit the forgotten cards: check their suits, or write some as Xx."
            if position.forgotten
            else "No deal fits these moves under these rules: check the hand, the bids and --rules."
        )


class NoLayoutError(EuchreError):
    """The hidden cards cannot lie so that all was as it is said to be."""
