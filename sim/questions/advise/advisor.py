"""Answering positions with one lineup, to a chosen precision."""

import dataclasses
import functools
from typing import Any

from ...model.errors import EuchreError
from ...model.numbers import read_count, read_precision
from ...model.order import Move
from ...model.position import Position
from ...model.seats import SEATS
from ...policies.builtin import DEFAULT_BIDDER
from ...policies.choosing import read_bidders
from ...policies.lineup import Lineup
from ...results.chances import Chances, chances_for
from ...results.estimate import Estimate
from ...run.chunks import Runner
from .options import Check, Valuation, net_points, options_from
from .result import Advice
from .trials import Experiment, Trials

POINTS_PRECISION, WIN_PRECISION, FINEST_PRECISION = 0.01, 0.002, 0.0001
ROBUST_BIDDERS = ("cautious", "bold", DEFAULT_BIDDER)
_FIRST_CHAIN_HANDS, _CHAIN_GROWTH, _MOST_CHAIN_HANDS_PER_DEAL = 100_000, 4, 10
_FEWEST_CHAIN_HANDS = 10_000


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


class Advisor:
    """The chances by score are worked out when first needed, and kept for later questions."""

    def __init__(self, lineup: Lineup, seed: int, effort: Effort, runner: Runner) -> None:
        self._lineup, self._seed, self._effort, self._runner = lineup, seed, effort, runner
        self._chances: dict[int, Chances] = {}

    def _empty_trials(self, position: Position, moves: int, chain_hands: int) -> Trials:
        values = {"points": net_points(position)[:, None]}
        if position.score:
            if chain_hands not in self._chances:
                chances = chances_for(self._lineup, chain_hands, self._seed, self._runner)
                if chances.partial:
                    self._runner.halt()
                self._chances[chain_hands] = chances
            values = {"win": self._chances[chain_hands].after(position)} | values
        return Trials.empty(values, moves)

    def _trials(self, position: Position, experiment: Experiment, moves: int) -> Trials:
        if deals := self._effort.deals:
            hands = max(
                _MOST_CHAIN_HANDS_PER_DEAL * min(deals, _FIRST_CHAIN_HANDS), _FEWEST_CHAIN_HANDS
            )
            return experiment.run(self._empty_trials(position, moves, max(hands, deals)), deals)
        precision = self._effort.precision or (
            WIN_PRECISION if position.score else POINTS_PRECISION
        )
        hands = _FIRST_CHAIN_HANDS
        while True:
            trials = experiment.pilot(self._empty_trials(position, moves, hands), precision)
            if trials.partial or trials.widest_doubt() <= precision / 2:
                return experiment.run_to(trials, precision)
            hands *= _CHAIN_GROWTH

    def lead(self, position: Position, first: Move, second: Move, seed: int) -> Estimate:
        """How much better the first move is, on the layouts of another seed."""
        experiment = Experiment(position, [first, second], self._lineup, seed, self._runner)
        trials = self._trials(position, experiment, 2)
        if trials.partial:
            self._runner.halt()
        return trials.lead(0, 1)

    def answer(self, position: Position, seed: int | None = None) -> Advice:
        equals, seed = position.equals(), self._seed if seed is None else seed
        lowest = [moves[-1] for moves in equals]
        experiment = Experiment(position, lowest, self._lineup, seed, self._runner)
        softened = [seat for seat in SEATS if experiment.belief.softened >> seat - 1 & 1]

        def advice(trials: Trials) -> Advice:
            valued = Valuation(position, options_from(position, equals, trials), softened)
            return Advice(self._lineup, seed, valued, vars(self._effort), trials.partial)

        experiment.so_far = advice
        return advice(self._trials(position, experiment, len(equals)))

    @functools.cached_property
    def _other_lineups(self) -> dict[str, "Advisor"]:
        lineups = {
            name: Lineup(self._lineup.rules, read_bidders(name), self._lineup.players)
            for name in ROBUST_BIDDERS
        }
        return {
            name: Advisor(lineup, self._seed, self._effort, self._runner)
            for name, lineup in lineups.items()
        }

    def robust_answer(self, position: Position) -> Advice:
        """The answer, with what becomes of its best option against other bidders."""
        advice = self.answer(position)
        for name, advisor in self._other_lineups.items():
            if advice.partial:
                break
            same_lineup = advisor._lineup.bidders == self._lineup.bidders
            there = advice if same_lineup else advisor.answer(position)
            (advised,) = (option for option in there.options if option.option == advice.best.option)
            advice.robust.append(Check(name, there.best.option, advised.behind_best))
            advice.partial = there.partial
        return advice
