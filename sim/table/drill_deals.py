"""Finding fresh decisions of one kind, each with a clear answer."""

import itertools
from collections.abc import Callable, Iterator

from ..engine.game.order import DEALER
from ..model.drills import drill_for
from ..model.errors import EuchreError
from ..model.game import GameDeal
from ..model.order import Move, Phase
from ..model.position import Position
from ..model.story import Story
from ..questions.advise.reasons.reason import Contest
from ..questions.advise.result import Advice
from .coach import Coach
from .computer import Computer

# In points: the least lead over the next best that is clear, and the most that is worth asking.
CLEAR, OBVIOUS = 0.05, 0.6
_MOST_DULL_DEALS = 500
_MOST_DEALS_FOR_AN_IDEA, _MOST_TRIES_FOR_AN_IDEA = 100, 25


def position_in(story: Story) -> Position:
    return story.position(story.seat or 0)


def _may_turn_on(kind: str, position: Position, best: Move, other: Move) -> bool:
    return any(idea.kind == kind for idea in Contest(position, best, other).ideas())


class DrillDeals:
    """Each deal gives one decision at most, since the others' hands would have been seen."""

    def __init__(self, drill: str, computer: Computer, coach: Coach) -> None:
        self._drill, self._computer, self._coach = drill, computer, coach
        self._numbers = itertools.count()

    def _moments(self, number: int) -> Iterator[Story]:
        story, in_play = self._computer.deal(number), self._drill in ("lead", "follow")
        while story.seat is not None and (in_play or story.order.phase is not Phase.PLAYING):
            position = position_in(story)
            if drill_for(position) == self._drill and len(position.equals()) > 1:
                yield story
            story = story.after(self._computer.move(GameDeal.of(DEALER, story), number))

    def _some(self, deals: int, suits: Callable[[Position], bool]) -> Iterator[Story]:
        for number in itertools.islice(self._numbers, deals):
            if found := [story for story in self._moments(number) if suits(position_in(story))]:
                yield found[(number + self._computer.seed) % len(found)]

    def _if_clear(self, story: Story) -> Advice | None:
        advice = self._coach.values(position_in(story), GameDeal.of(DEALER, story))
        lead = advice._valued.rivals[0].behind_best
        return advice if lead.low > CLEAR and lead.mean < OBVIOUS else None

    def advice(self, story: Story, against: Move) -> Advice:
        return self._coach.hint(position_in(story), GameDeal.of(DEALER, story), against=against)

    def for_seat(self, seat: int) -> Story:
        """Or for any, at a table where that one has none."""
        own = self._some(_MOST_DULL_DEALS // 2, lambda position: position.seat == seat)
        for story in itertools.chain(own, self._some(_MOST_DULL_DEALS // 2, lambda _: True)):
            if self._if_clear(story):
                return story
        raise EuchreError(f"This table gives no clear {self._drill}: give other bidders or rules.")

    def _turns_on(self, kind: str, story: Story) -> bool:
        if not (advice := self._if_clear(story)):
            return False
        position = position_in(story)
        moves = position.moves_by_name()
        best, rivals = moves[advice.best.option], (moves[o.option] for o in advice._valued.rivals)
        likely = (move for move in rivals if _may_turn_on(kind, position, best, move))
        reasons = (self.advice(story, move).reason for move in itertools.islice(likely, 1))
        return any(reason and reason.kind == kind for reason in reasons)

    def about(self, kind: str) -> Story | None:
        """One in which a wrong move has a reason of this kind, if that is soon found."""

        def may(position: Position) -> bool:
            pairs = itertools.permutations((alike[-1] for alike in position.equals()), 2)
            return any(_may_turn_on(kind, position, *pair) for pair in pairs)

        tries = itertools.islice(self._some(_MOST_DEALS_FOR_AN_IDEA, may), _MOST_TRIES_FOR_AN_IDEA)
        return next((story for story in tries if self._turns_on(kind, story)), None)
