"""Answering positions with one lineup, to a chosen precision."""

import dataclasses
import functools
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ...compiling.structs import Array
from ...engine.game.order import DEALER
from ...model.errors import EuchreError
from ...model.game import Score
from ...model.numbers import read_count, read_precision
from ...model.order import Move
from ...model.position import Position
from ...policies.builtin import DEFAULT_BIDDER, PEOPLE
from ...policies.choosing import read_bidders, read_players
from ...policies.lineup import Lineup
from ...results.chances import (
    FEWEST_CHAIN_HANDS,
    Chances,
    chances_for,
    fresh_deal_worth,
    team_score,
)
from ...results.estimate import Estimate
from ...results.measures import measure
from ...run.chunks import Runner
from .holdings import holdings_from
from .options import Check, Valuation, net_points, options_from
from .reading import Layouts, Reading
from .result import Advice
from .scenes import move_chances
from .trials import Experiment, Trials, Trier
from .why import Reason

POINTS_PRECISION, WIN_PRECISION, FINEST_PRECISION = 0.01, 0.002, 0.0001
ROBUST_TABLES = ("cautious", "bold", DEFAULT_BIDDER, *PEOPLE)
_CHAIN_HANDS, _CHAIN_HANDS_PER_DEAL = 1_000_000, 10
_FIRST_HANDS, _CHAIN_GROWTH = 250_000, 4  # until the answer is precise enough


@dataclasses.dataclass(frozen=True)
class Effort:
    """A number of deals, or a precision, or neither for the usual precision."""

    deals: int | None = None
    precision: float | None = None

    @classmethod
    def read(cls, deals: Any, precision: Any) -> "Effort":
        if deals is not None and precision is not None:
            raise EuchreError("Give a number of deals (-n) or a --precision, not both.")
        if deals is not None:
            return cls(deals=read_count(deals, "the number of deals"))
        return cls(
            precision=None if precision is None else read_precision(precision, FINEST_PRECISION)
        )


class Judging(NamedTuple):
    """What is measured where there is a score. Without one it is points alone."""

    measures: tuple[str, ...] = ("win", "points")  # the first ranks the options
    precise: str = "win"  # the one that a precision is of

    def of(self, position: Position) -> "Judging":
        return self if position.score else BY_POINTS


BY_POINTS = Judging(("points",), "points")


def _best_and_rival(advice: Advice, equals: Sequence[Sequence[Move]]) -> tuple[int, int]:
    places = {str(move): place for place, moves in enumerate(equals) for move in moves}
    return places[advice.best.option], places[advice._valued.rivals[0].option]


class Advisor:
    """The chances by score are worked out when first needed, and kept for later questions."""

    def __init__(
        self,
        lineup: Lineup,
        reading: Reading,
        seed: int,
        effort: Effort,
        runner: Runner,
        judging: Judging = Judging(),  # noqa: B008
    ) -> None:
        self.reading, self._judging = reading, judging
        self._lineup, self._seed, self._effort, self._runner = lineup, seed, effort, runner
        self._chances: dict[tuple[int, Score], Chances] = {}
        self._fresh_deals: dict[int, Array] = {}

    def _with_fresh_deals(self, position: Position, points: Array, hands: int) -> Array:
        """After a misdeal the same seat deals again, so it is worth what any hand is."""
        if hands not in self._fresh_deals:
            self._fresh_deals[hands] = fresh_deal_worth(
                self._lineup, hands, self._seed, self._runner
            )
        worth = self._fresh_deals[hands] * (-1 if position.seat % 2 else 1)
        return np.where(measure("misdeal", position.rules)[:, None], worth, points)

    def chances(self, hands: int = _CHAIN_HANDS, since: Score = (0, 0)) -> Chances:
        if (hands, since) not in self._chances:
            chances = chances_for(self._lineup, hands, self._seed, self._runner, since=since)
            if chances.partial:
                self._runner.halt()
            self._chances[hands, since] = chances
        return self._chances[hands, since]

    def _empty_trials(self, position: Position, moves: int, hands: int, since: Score) -> Trials:
        measures = self._judging.of(position).measures
        values = {"points": net_points(position)[:, None]}
        if position.rules.misdeal != "no" and position.opening.turns <= DEALER:
            values["points"] = self._with_fresh_deals(position, values["points"], hands)
        if "win" in measures:
            values["win"] = self.chances(hands, since).after(position)
        return Trials.empty({name: values[name] for name in measures}, moves)

    def trials(self, position: Position, experiment: Trier, moves: int) -> Trials:
        empty, score = functools.partial(self._empty_trials, position, moves), team_score(position)
        if deals := self._effort.deals:
            hands = min(max(_CHAIN_HANDS_PER_DEAL * deals, FEWEST_CHAIN_HANDS), _CHAIN_HANDS)
            return experiment.run(empty(max(hands, deals), score), deals)
        precise = self._judging.of(position).precise
        precision = self._effort.precision or (
            WIN_PRECISION if precise == "win" else POINTS_PRECISION
        )
        hands, since = _FIRST_HANDS, score
        if position.score and precise == "points":  # one chain then serves a whole game
            hands, since = _CHAIN_HANDS, (0, 0)
        while True:
            trials = experiment.pilot(empty(hands, since), precision, precise)
            if trials.partial or trials.widest_doubt(precise) <= precision / 2:
                return experiment.run_to(trials, precision, precise)
            hands *= _CHAIN_GROWTH

    def _layouts(self, position: Position) -> Layouts:
        return self._runner.call(lambda: self.reading.layouts(position))

    def lead(
        self, position: Position, first: Move, second: Move, seed: int
    ) -> tuple[dict[str, Estimate], list[Reason]]:
        """The first move's lead by each measure, and why, on the layouts of another seed."""
        moves, layouts = [first, second], self._layouts(position)
        experiment = Experiment(position, moves, layouts, self._lineup, seed, self._runner)
        trials = self.trials(position, experiment, 2)
        if trials.partial:
            self._runner.halt()
        leads = {name: trials.lead(0, 1, name) for name in trials.values}
        better = int(trials.lead(0, 1).mean <= 0)
        return leads, experiment.reasons(trials, better, 1 - better)

    def _usual(self, position: Position, layouts: Layouts, seed: int) -> str:
        chances = move_chances(position, self._lineup, seed, layouts.draw(seed, 0, 1))
        return str(max(chances, key=chances.__getitem__))

    def answer(self, position: Position, seed: int | None = None) -> Advice:
        equals, seed = position.equals(), self._seed if seed is None else seed
        lowest, layouts = [moves[-1] for moves in equals], self._layouts(position)
        experiment = Experiment(position, lowest, layouts, self._lineup, seed, self._runner)
        usual = self._runner.call(lambda: self._usual(position, layouts, seed))
        skimmed = bool(layouts.recollection and layouts.recollection.skims)

        def advice(trials: Trials) -> Advice:
            options = options_from(position, equals, trials)
            holdings = holdings_from(position, trials.cards, trials.layouts)
            valued = Valuation(position, options, layouts.softened, holdings, usual, [], skimmed)
            return Advice(
                self._lineup, self.reading, seed, valued, vars(self._effort), trials.partial
            )

        experiment.so_far = advice
        found = advice(trials := self.trials(position, experiment, len(equals)))
        if len(equals) > 1 and not found.partial:
            found.partial = True
            with self._runner.until_stopped():
                found.why += experiment.reasons(trials, *_best_and_rival(found, equals))
                found.partial = False
        return found

    def _at_table(self, name: str) -> "Advisor":
        """Its people are taken at their word. Other bidders leave the cards to the same players."""
        seated, read = self._lineup, self.reading.lineup
        lineup, as_read = (
            Lineup(
                seated.rules, read_bidders(name), read_players(name) if name in PEOPLE else players
            )
            for players in (seated.players, read.players)
        )
        if [(each.bidders, each.players) for each in (lineup, as_read)] == [
            (each.bidders, each.players) for each in (seated, read)
        ]:
            return self
        reading = dataclasses.replace(self.reading, lineup=as_read)
        return Advisor(lineup, reading, self._seed, self._effort, self._runner, self._judging)

    @functools.cached_property
    def _other_tables(self) -> dict[str, "Advisor"]:
        return {name: self._at_table(name) for name in ROBUST_TABLES}

    def robust_answer(self, position: Position) -> Advice:
        """The answer, with what becomes of its best option at other tables."""
        advice = self.answer(position)
        for name, advisor in self._other_tables.items():
            if advice.partial:
                break
            there = advice if advisor is self else advisor.answer(position)
            (advised,) = (option for option in there.options if option.option == advice.best.option)
            advice.robust.append(Check(name, there.best.option, advised.behind_best))
            advice.partial = there.partial
        return advice
