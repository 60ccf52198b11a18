"""What a move cost, in a game where the deal goes round the table."""

import dataclasses
import functools
import math
import zlib
from collections.abc import Collection, Sequence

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
from ...results.chances import Chances, chances_for
from ...results.estimate import Estimate, normal
from ...results.result import finished
from ...run.chunks import Runner
from ..advise.advisor import Advisor, Effort
from ..advise.reading import Reading
from ..advise.result import Advice
from ..advise.scenes import move_chances
from ..advise.sheet import distinct_options
from ..advise.why import Reason
from .choices import Choice

REVIEW_PRECISION, REVIEW_WIN_PRECISION = 0.03, 0.004
_CHAIN_HANDS = 200_000
_ODD_DISCARD = 0.02  # the weight of a discard that the player would not make


@dataclasses.dataclass(frozen=True)
class Grade:
    """`cost` is in points, or in chances of winning if the position has a score."""

    position: Position
    move: Move
    best: Move
    cost: Estimate
    rival: Move | None = None  # what `why` sets the best against: the move, or else the next best
    why: Sequence[Reason] = ()
    # Where the discard is missing: each card's chance. `position` is then that of the likeliest.
    discards: dict[str, float] = dataclasses.field(default_factory=dict)

    @property
    def mistake(self) -> bool:
        return self.cost.low > 0


class Grader:
    """The lineup's people are in chair order."""

    def __init__(
        self, lineup: Lineup, reading: Reading, seed: int, effort: Effort, runner: Runner
    ) -> None:
        self.reading = reading
        self.lineup, self._seed, self._effort, self._runner = lineup, seed, effort, runner
        self._advisors: dict[tuple[Lineup, Lineup], Advisor] = {}

    def _advisor(self, deal: GameDeal) -> Advisor:
        lineup, reading = self.lineup.led_by(deal.chair(1)), self.reading.led_by(deal.chair(1))
        if (table := (lineup, reading.lineup)) not in self._advisors:
            self._advisors[table] = Advisor(lineup, reading, self._seed, self._effort, self._runner)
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
            self._advisor(deal).answer(*self._asked(position, deal, score)), self._runner
        )

    def _grade(
        self, position: Position, move: Move, deal: GameDeal, score: Score | None = None
    ) -> Grade:
        """The best option is picked on some deals, and its lead is measured on others."""
        advice = self.advice(position, deal, score)
        position, seed = self._asked(position, deal, score)
        moves = {str(each): each for each in position.moves()}
        best, *others = (moves[o.option] for _, o in distinct_options(advice._valued, False))
        if str(move) in (advice.best.option, *advice.best.same_as):
            cost, second = normal(0.0, 0.0, advice.deals), next(iter(others), None)
            return Grade(position, move, move, cost, second, advice.why)
        cost, why = self._advisor(deal).lead(position, best, move, fresh_seed(seed))
        best, rival = (best, move) if cost.mean > 0 else (move, best)
        return Grade(position, move, best, cost, rival, why)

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
        cost = normal(
            sum(chance * grade.cost.mean for chance, grade in pairs),
            math.hypot(*(chance * grade.cost.stderr for chance, grade in pairs)),
            sum(grade.cost.n for grade in grades),
        )
        costliest = max(pairs, key=lambda pair: pair[0] * pair[1].cost.mean)[1]
        discards = {str(s.discard): p for s, p in zip(choice.positions, chances, strict=True)}
        likeliest = grades[chances.index(max(chances))]
        told = costliest if cost.mean > 0 else likeliest
        best = told.best if cost.mean > 0 else choice.move
        why = told.why if best == told.best else ()
        return Grade(likeliest.position, choice.move, best, cost, told.rival, why, discards)

    @functools.cached_property
    def _chances(self) -> Chances:
        return chances_for(self.lineup, _CHAIN_HANDS, self._seed, self._runner)

    def chance(self, score: Score, dealer: int, left: int) -> Estimate:
        """That chairs 0 and 2 win the game."""
        rules = self.lineup.rules
        if is_game_over(max(score), rules.hands - left, rules.target, rules.hands):
            return normal(float(1 + np.sign(score[0] - score[1])) / 2, 0.0, 1)
        return self._chances.estimate(score, [dealer], left)
