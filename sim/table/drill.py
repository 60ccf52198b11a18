"""A drill: every seat in turn, with the ideas that were missed brought back."""

from typing import NamedTuple

from ..display.words import lower_first, move_name
from ..model.errors import EuchreError, unknown
from ..model.order import Move
from ..model.parse.moves import checked
from ..model.seats import DEALER_SEAT, SEATS
from ..model.story import Story
from ..questions.advise.reasons.idea import KINDS, OTHER, TOSS_UP
from ..questions.advise.result import Advice
from ..results.estimate import Estimate
from .coach import Coach
from .computer import Computer
from .drill_deals import DrillDeals, position_in
from .learner import Marks, Marksheet
from .seat_view import SeatView

_MOST_OWED = 3  # right answers, for one idea


class Marked(NamedTuple):
    """`again` is the kind of reason that the decision was brought back for."""

    move: Move
    cost: Estimate
    advice: Advice
    again: str | None

    def told(self, symbols: bool) -> str:
        chosen = lower_first(move_name(self.move, self.advice._valued.position, symbols))
        mark = f"That costs {self.cost.mean:.2f} points." if self.cost.mean else "Right."
        again = (
            f" This came back as you had missed one on {KINDS[self.again]}." if self.again else ""
        )
        return f"You chose to {chosen}. {mark}{again}"


def missed_in(drill: str) -> str:
    """The name of the marks that count what is owed, by the kind of reason."""
    return f"{drill}/missed"


class Drill:
    def __init__(
        self,
        kind: str,
        length: int,
        computer: Computer,
        coach: Coach,
        learner: Marksheet,
        about: str | None = None,
    ) -> None:
        """`about` is a kind of reason that every decision is to turn on, where one is found."""
        if about not in (None, *KINDS):
            raise EuchreError(unknown("kind of reason", about, KINDS))
        self._about = about
        self.kind, self.length, self._learner = kind, length, learner
        self.today: Marks = {"asked": 0, "right": 0, "lost": 0.0}
        self._deals, self._seed, self._fresh = DrillDeals(kind, computer, coach), computer.seed, 0
        self._open: tuple[Story, str | None] | None = None

    @property
    def done(self) -> bool:
        return self.today["asked"] >= self.length

    @property
    def ever(self) -> Marks:
        return self._learner.of("drills", self.kind)

    @property
    def missed(self) -> Marks:
        owed = self._learner.of("drills", missed_in(self.kind))
        return {kind: owed[kind] for kind in KINDS if owed.get(kind)}

    def _find(self) -> tuple[Story, str | None]:
        """Every other decision is on an idea that was missed, while there is one."""
        if self._about and (story := self._deals.about(self._about)):
            return story, None
        turn, back = divmod(self._seed + self.today["asked"], 2)
        owed = [*self.missed]
        if back and owed and (story := self._deals.about(kind := owed[turn % len(owed)])):
            return story, kind
        self._fresh += 1
        seat = SEATS[(self._seed // 2 + self._fresh) % len(SEATS)]
        return self._deals.for_seat(DEALER_SEAT if self.kind == "discard" else seat), None

    def next_decision(self) -> SeatView:
        story, _ = self._open = self._open or self._find()
        return SeatView.of(story, story.seat or 0)

    def _owe(self, kind: str, more: int) -> None:
        owed = min(max(self.missed.get(kind, 0) + more, 0), _MOST_OWED)
        self._learner.note("drills", missed_in(self.kind), {kind: owed})

    def answer(self, given: Move | str) -> Marked:
        if self._open is None:
            raise EuchreError("No decision is open.")
        story, again = self._open
        move, self._open = checked(given, position_in(story)), None
        advice = self._deals.advice(story, move)
        cost = next(option.behind_best for option in advice.options if option.option == str(move))
        this = {"asked": 1, "right": int(not cost.mean), "lost": cost.mean}
        self.today = {key: self.today[key] + this[key] for key in this}
        self._learner.note("drills", self.kind, {}, this)
        if cost.mean and advice.reason and advice.reason.kind not in (OTHER, TOSS_UP):
            self._owe(advice.reason.kind, 1)
        elif again and not cost.mean:
            self._owe(again, -1)
        return Marked(move, cost, advice, again)
