"""What a move cost, in a game where the deal goes round the table."""

import dataclasses
import functools
import math
import zlib
from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np

from ...compiling.structs import Array
from ...engine.game.order import DEALER
from ...engine.search.layouts import LAYOUT_WIDTH
from ...model.cards import bits
from ...model.game import GameDeal, Score, ours_first
from ...model.order import Move
from ...model.parse.numbers import SEED_LIMIT, fresh_seed
from ...model.position import Position
from ...model.seats import DEALER_SEAT
from ...model.story import Story
from ...results.estimate import Estimate, normal
from ...results.result import finished
from ..advise.advisor import Advisor
from ..advise.effort import USUAL_HANDS, Effort, Judging
from ..advise.packing import move_chances
from ..advise.reasons.reason import Contest, Reason, toss_up
from ..advise.result import Advice
from ..advise.sizes import size_of
from ..advise.why import Why
from .choices import Choice

REVIEW_JUDGING = Judging(unit="points")
REVIEW_EFFORT = Effort(precision=0.03, most_hands=USUAL_HANDS)
REVIEW_WIN_PRECISION = 0.004
_ODD_DISCARD = 0.02  # the weight of a discard that the player would not make


@dataclasses.dataclass(frozen=True)
class Grade:
    """`costs` are by measure, the first being the one that it was judged by."""

    position: Position
    move: Move
    best: Move
    costs: Mapping[str, Estimate]
    unit: str  # the measure of `cost`
    table: str  # with `seed`, what `advise` takes to ask it again
    seed: int
    reason: Reason | None = None  # like `why`, against the move, or else the next best
    why: Sequence[Why] = ()
    # Where the discard is missing: each card's chance. `position` is then that of the likeliest.
    discards: dict[str, float] = dataclasses.field(default_factory=dict)
    donations: Collection[Move] = ()
    doubts: Mapping[str, Array] = dataclasses.field(default_factory=dict)  # as in `Lead`

    @property
    def cost(self) -> Estimate:
        return self.costs[self.unit]

    @property
    def win_cost(self) -> Estimate | None:
        return self.costs.get("win")

    @property
    def judged_by(self) -> str:
        return next(iter(self.costs))

    @property
    def by_win(self) -> bool:
        return self.judged_by == "win"

    @property
    def judged(self) -> Estimate:
        return next(iter(self.costs.values()))

    @property
    def mistake(self) -> bool:
        return self.judged.low > 0

    @property
    def size(self) -> int:
        return size_of(self.judged, self.judged_by)


def sum_of_costs(
    weighted: Iterable[tuple[float, Grade]], measure: str, n: int
) -> tuple[Estimate, Array]:
    """And its doubt. Each had deals of its own, but all had the same chances of winning."""
    mean, variance, doubts = 0.0, 0.0, []
    for weight, grade in weighted:
        cost, doubt = grade.costs[measure], grade.doubts.get(measure, np.zeros(0))
        mean, variance = mean + weight * cost.mean, variance + (weight * cost.stderr) ** 2
        doubts += [weight * doubt] if len(doubt) else []
    if not doubts:
        return normal(mean, math.sqrt(variance), n), np.zeros(0)
    shared = np.sum(doubts, axis=0)
    variance += np.var(shared, ddof=1) - np.var(doubts, axis=1, ddof=1).sum()
    return normal(mean, math.sqrt(max(variance, 0)), n), shared


def at_its_score(position: Position, deal: GameDeal, score: Score | None) -> Position:
    ours = score and ours_first(score, deal.chair(position.seat))
    return dataclasses.replace(position, score=ours, hands_left=deal.hands_left if ours else 0)


class Grader:
    def __init__(self, advisor: Advisor) -> None:
        self._advisor = advisor

    def _asked(
        self, position: Position, deal: GameDeal, score: Score | None
    ) -> tuple[Position, int]:
        """The position at its score, and a seed of its own, so that errors do not go together."""
        position = at_its_score(position, deal, score)
        own = zlib.crc32(repr(position.keywords()).encode())
        return position, (self._advisor.seed + own) % SEED_LIMIT

    def advice(
        self,
        position: Position,
        deal: GameDeal,
        score: Score | None = None,
        against: Move | None = None,
        why: bool = True,
    ) -> Advice:
        advice = self._advisor.answer(
            *self._asked(position, deal, score), deal.chair(1), why, against
        )
        return finished(advice, self._advisor.runner)

    def _grade(
        self, position: Position, move: Move, deal: GameDeal, score: Score | None = None
    ) -> Grade:
        """The best option is picked on some deals, and its lead is measured on others."""
        advice = self.advice(position, deal, score)
        position, seed = self._asked(position, deal, score)
        moves = position.moves_by_name()
        best = moves[advice.best.option]
        measures, unit = self._advisor.judging.of(position)
        graded = functools.partial(
            Grade,
            position,
            move,
            unit=unit,
            table=advice.table,
            seed=seed,
            donations=[moves[option.option] for option in advice.options if option.donation],
        )
        if str(move) in (advice.best.option, *advice.best.same_as):
            costs = dict.fromkeys(measures, normal(0.0, 0.0, advice.deals))
            return graded(move, costs, reason=advice.reason, why=advice.why)
        contest = Contest(position, best, move, advice.best.donation)
        costs, doubts, why, reason = self._advisor.lead(contest, fresh_seed(seed), deal.chair(1))
        best = best if costs[measures[0]].mean > 0 else move
        return graded(best, costs, reason=reason, why=why, doubts=doubts)

    def _discard_chances(self, stories: Collection[Story], deal: GameDeal) -> list[float]:
        """Most for the cards that the dealer's own player would have discarded."""
        lineup, weights = self._advisor.lineup(1, deal.chair(1)).as_read(), []
        for story in stories:
            six = dataclasses.replace(story.position(DEALER_SEAT), discard=None, played=())
            layout = np.zeros((1, LAYOUT_WIDTH), np.int32)
            layout[0, DEALER] = bits(six.hand)
            made = self._advisor.runner.call(
                functools.partial(move_chances, six, lineup, 0, layout)
            )
            alike = next(moves for moves in six.equals() if story.discard in moves)
            weights.append(_ODD_DISCARD + sum(made[card] for card in alike) / len(alike))
        return [weight / sum(weights) for weight in weights]

    def grade(self, choice: Choice, deal: GameDeal, score: Score | None = None) -> Grade:
        grades = [self._grade(each, choice.move, deal, score) for each in choice.positions.values()]
        if deal.story in choice.positions:
            return grades[0]
        chances = self._discard_chances(choice.positions, deal)
        pairs = list(zip(chances, grades, strict=True))
        deals = sum(grade.judged.n for grade in grades)
        sums = {name: sum_of_costs(pairs, name, deals) for name in grades[0].costs}
        costs = {name: cost for name, (cost, _) in sums.items()}
        doubts = {name: doubt for name, (_, doubt) in sums.items()}
        costliest = max(pairs, key=lambda pair: pair[0] * pair[1].judged.mean)[1]
        discards = {str(s.discard): p for s, p in zip(choice.positions, chances, strict=True)}
        whole = dataclasses.replace(
            grades[chances.index(max(chances))], costs=costs, discards=discards, doubts=doubts
        )
        told = costliest if whole.judged.mean > 0 else whole
        best = told.best if whole.judged.mean > 0 else choice.move
        if best != told.best:
            return dataclasses.replace(whole, best=best, reason=toss_up(told.best), why=())
        close = best != choice.move and not whole.size
        reason = toss_up(choice.move) if close else told.reason
        return dataclasses.replace(whole, best=best, reason=reason, why=told.why)
