"""What a move cost, in a game where the deal goes round the table."""

import dataclasses
import functools
import math
import zlib
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from ...engine.game.laws import is_game_over
from ...model.cards import bits
from ...model.game import GameDeal, Score, ours_first
from ...model.numbers import SEED_LIMIT, fresh_seed
from ...model.order import Move
from ...model.position import Position
from ...model.seats import DEALER_SEAT
from ...model.story import Story
from ...policies.lineup import Lineup
from ...results.estimate import Estimate, normal
from ...results.result import finished
from ...run.chunks import Runner
from ..advise.advisor import Advisor, Effort, Judging
from ..advise.reading import Reading
from ..advise.result import Advice
from ..advise.scenes import move_chances
from ..advise.why import Reason
from .choices import Choice

REVIEW_PRECISION, REVIEW_WIN_PRECISION = 0.03, 0.004
_ODD_DISCARD = 0.02  # the weight of a discard that the player would not make


@dataclasses.dataclass(frozen=True)
class Grade:
    """`costs` are by measure, the first being the one that it was judged by."""

    position: Position
    move: Move
    best: Move
    costs: Mapping[str, Estimate]
    unit: str  # the measure of `cost`
    rival: Move | None = None  # what `why` sets the best against: the move, or else the next best
    why: Sequence[Reason] = ()
    # Where the discard is missing: each card's chance. `position` is then that of the likeliest.
    discards: dict[str, float] = dataclasses.field(default_factory=dict)
    donations: Collection[Move] = ()

    @property
    def cost(self) -> Estimate:
        return self.costs[self.unit]

    @property
    def win_cost(self) -> Estimate | None:
        return self.costs.get("win")

    @property
    def by_win(self) -> bool:
        return next(iter(self.costs)) == "win"

    @property
    def judged(self) -> Estimate:
        return next(iter(self.costs.values()))

    @property
    def mistake(self) -> bool:
        return self.judged.low > 0


class Grader:
    """The lineup's people are in chair order."""

    def __init__(
        self,
        lineup: Lineup,
        reading: Reading,
        seed: int,
        effort: Effort,
        runner: Runner,
        judging: Judging,
    ) -> None:
        self.reading, self._judging = reading, judging
        self.lineup, self._seed, self._effort, self._runner = lineup, seed, effort, runner
        self._advisors: dict[tuple[Lineup, Lineup], Advisor] = {}

    def _advisor(self, eldest: int) -> Advisor:
        lineup, reading = self.lineup.led_by(eldest), self.reading.led_by(eldest)
        if (table := (lineup, reading.lineup)) not in self._advisors:
            self._advisors[table] = Advisor(
                lineup, reading, self._seed, self._effort, self._runner, self._judging
            )
        return self._advisors[table]

    def _asked(
        self, position: Position, deal: GameDeal, score: Score | None
    ) -> tuple[Position, int]:
        """The position at its score, and a seed of its own, so that errors do not go together."""
        ours = score and ours_first(score, deal.chair(position.seat))
        position = dataclasses.replace(
            position, score=ours, hands_left=deal.hands_left if ours else 0
        )
        return position, (self._seed + zlib.crc32(repr(position.keywords()).encode())) % SEED_LIMIT

    def advice(self, position: Position, deal: GameDeal, score: Score | None = None) -> Advice:
        return finished(
            self._advisor(deal.chair(1)).answer(*self._asked(position, deal, score)), self._runner
        )

    def _grade(
        self, position: Position, move: Move, deal: GameDeal, score: Score | None = None
    ) -> Grade:
        """The best option is picked on some deals, and its lead is measured on others."""
        advice = self.advice(position, deal, score)
        position, seed = self._asked(position, deal, score)
        moves = {str(each): each for each in position.moves()}
        best, rivals = moves[advice.best.option], advice._valued.rivals
        measures, unit = self._judging.of(position)
        graded = functools.partial(
            Grade,
            position,
            move,
            unit=unit,
            donations=[moves[option.option] for option in advice.options if option.donation],
        )
        if str(move) in (advice.best.option, *advice.best.same_as):
            costs = dict.fromkeys(measures, normal(0.0, 0.0, advice.deals))
            return graded(
                move, costs, rival=moves[rivals[0].option] if rivals else None, why=advice.why
            )
        costs, why = self._advisor(deal.chair(1)).lead(position, best, move, fresh_seed(seed))
        best, rival = (best, move) if costs[measures[0]].mean > 0 else (move, best)
        return graded(best, costs, rival=rival, why=why)

    def _discard_chances(self, stories: Collection[Story], deal: GameDeal) -> list[float]:
        """Most for the cards that the dealer's own player would have discarded."""
        lineup, weights = self.reading.led_by(deal.chair(1)).lineup.as_read(), []
        for story in stories:
            six = dataclasses.replace(story.position(DEALER_SEAT), discard=None, played=())
            layout = np.array([[0, 0, 0, bits(six.hand), 0]], np.int32)
            made = self._runner.call(functools.partial(move_chances, six, lineup, 0, layout))
            alike = next(moves for moves in six.equals() if story.discard in moves)
            weights.append(_ODD_DISCARD + sum(made[card] for card in alike) / len(alike))
        return [weight / sum(weights) for weight in weights]

    def grade(self, choice: Choice, deal: GameDeal, score: Score | None = None) -> Grade:
        grades = [self._grade(each, choice.move, deal, score) for each in choice.positions.values()]
        if deal.story in choice.positions:
            return grades[0]
        chances = self._discard_chances(choice.positions, deal)
        pairs = list(zip(chances, grades, strict=True))
        costs = {
            name: normal(
                sum(chance * grade.costs[name].mean for chance, grade in pairs),
                math.hypot(*(chance * grade.costs[name].stderr for chance, grade in pairs)),
                sum(grade.judged.n for grade in grades),
            )
            for name in grades[0].costs
        }
        costliest = max(pairs, key=lambda pair: pair[0] * pair[1].judged.mean)[1]
        discards = {str(s.discard): p for s, p in zip(choice.positions, chances, strict=True)}
        whole = dataclasses.replace(
            grades[chances.index(max(chances))], costs=costs, discards=discards
        )
        told = costliest if whole.judged.mean > 0 else whole
        best = told.best if whole.judged.mean > 0 else choice.move
        return dataclasses.replace(
            whole, best=best, rival=told.rival, why=told.why if best == told.best else ()
        )

    def chance(self, score: Score, dealer: int, left: int) -> Estimate:
        """That chairs 0 and 2 win the game."""
        rules = self.lineup.rules
        if is_game_over(max(score), rules.hands - left, rules.target, rules.hands):
            return normal(float(1 + np.sign(score[0] - score[1])) / 2, 0.0, 1)
        return self._advisor(0).chances().estimate(score, [dealer], left)
