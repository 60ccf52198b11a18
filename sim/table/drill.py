"""Fresh decisions of one kind, each with a clear answer."""

import itertools
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..engine.game.order import DEALER
from ..model.errors import EuchreError
from ..model.game import GameDeal
from ..model.order import Move
from ..model.parse.moves import checked
from ..model.position import Position
from ..model.story import Story
from ..questions.advise.result import Advice
from ..questions.advise.verdict import distinct_options
from ..results.estimate import Estimate
from .coach import Coach
from .computer import Computer
from .learner import Marks, Marksheet
from .seat_view import SeatView

KINDS: dict[str, Callable[[Position], bool]] = {
    "call": lambda position: position.question == "bid",
    "discard": lambda position: position.question == "discard",
    "lead": lambda position: position.question == "card" and not position.play.trick,
}
# In points: the least lead over the next best that is clear, and the most that is worth asking.
CLEAR, OBVIOUS = 0.05, 0.6
_MOST_DULL_DEALS = 500


def _moments(kind: str, computer: Computer, number: int) -> list[Story]:
    story, found = computer.deal(number), []
    while (seat := story.seat) is not None and len(story.takers) < 2:
        position = story.position(seat)
        found += [story] if KINDS[kind](position) and len(position.equals()) > 1 else []
        story = story.after(computer.move(GameDeal.of(DEALER, story), number))
    return found


def clear_decisions(kind: str, computer: Computer, coach: Coach) -> Iterator[tuple[Story, Advice]]:
    """At most one from each deal, since the others' hands would have been seen."""
    last = 0
    for number in itertools.count():
        if number > last + _MOST_DULL_DEALS:
            raise EuchreError(f"This table gives no clear {kind}: give other bidders or rules.")
        if moments := _moments(kind, computer, number):
            story = moments[(number + computer.seed) % len(moments)]
            advice = coach.hint(story.position(story.seat or 0), GameDeal.of(DEALER, story))
            lead = distinct_options(advice._valued, False)[1][1].behind_best
            if lead.low > CLEAR and lead.mean < OBVIOUS:
                last = number
                yield story, advice


class Marked(NamedTuple):
    cost: Estimate
    advice: Advice


class Drill:
    """`view` is the decision to make, from `next_decision` until it is answered."""

    def __init__(
        self, kind: str, length: int, computer: Computer, coach: Coach, learner: Marksheet
    ) -> None:
        self.kind, self.length, self._learner = kind, length, learner
        self.today: Marks = {"asked": 0, "right": 0, "lost": 0.0}
        self._decisions = clear_decisions(kind, computer, coach)
        self._open: tuple[SeatView, Advice] | None = None

    @property
    def done(self) -> bool:
        return self.today["asked"] >= self.length

    @property
    def ever(self) -> Marks:
        return self._learner.of("drills", self.kind)

    @property
    def view(self) -> SeatView | None:
        return self._open[0] if self._open else None

    def next_decision(self) -> SeatView:
        if self._open is None:
            story, advice = next(self._decisions)
            self._open = SeatView.of(story, story.seat or 0), advice
        return self._open[0]

    def answer(self, given: Move | str) -> Marked:
        if self._open is None:
            raise EuchreError("No decision is open.")
        view, advice = self._open
        move, self._open = str(checked(given, view.position)), None
        cost = next(option.behind_best for option in advice.options if option.option == move)
        this = {"asked": 1, "right": int(not cost.mean), "lost": cost.mean}
        self.today = {key: self.today[key] + this[key] for key in this}
        self._learner.note("drills", self.kind, {}, this)
        return Marked(cost, advice)
