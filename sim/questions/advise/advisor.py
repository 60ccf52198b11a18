"""Answering positions at one table, to a chosen precision."""

import dataclasses
from typing import NamedTuple

import numpy as np

from ...compiling.structs import Array
from ...engine.game.order import DEALER
from ...model.order import Move
from ...model.position import Position
from ...model.rules import Rules
from ...policies.lineup import Lineup
from ...policies.sides import Side
from ...policies.table import Table
from ...results.chances import Chances
from ...results.estimate import Estimate, normal
from ...results.measures import measure
from ...results.prospects import Prospects
from ...run.chunks import Runner
from .effort import Effort, Judging
from .holdings import holdings_from
from .options import Valuation, net_points, options_from
from .packing import move_chances
from .reading import Layouts, layouts_for
from .reasons.reason import Contest, Reason
from .result import Advice
from .trials import Experiment, Trials, Trier
from .why import Why

_GROWTH = 4


class Lead(NamedTuple):
    """Of one move over another, by measure.

    `doubts` are the part of each error that comes from the chances of winning, by sample. All the
    questions at one table share it.
    """

    leads: dict[str, Estimate]
    doubts: dict[str, Array]
    why: list[Why]
    reason: Reason  # for whichever is ahead


def _explain(valued: Valuation, experiment: Experiment, trials: Trials) -> None:
    moves = valued.position.moves_by_name()
    best, nearest, other = (
        moves[o.option] for o in (valued.best, valued.rivals[0], valued.against)
    )
    watched = experiment.watch(trials, [*dict.fromkeys((best, nearest, other))])
    contest = Contest(valued.position, best, other, valued.best.donation)
    valued.why += watched.why(best, nearest)
    valued.reason = watched.reason(contest, valued.against.behind_best, trials.measure)


class Advisor:
    """`eldest` is the chair that bids first, where the deal goes round."""

    def __init__(
        self,
        table: Table,
        rules: Rules,
        seed: int,
        effort: Effort,
        runner: Runner,
        judging: Judging = Judging(),  # noqa: B008
    ) -> None:
        self.table, self.rules, self.seed = table.under(rules), rules, seed
        self.effort, self.runner, self.judging = effort, runner, judging
        self._lineups: dict[tuple[int, int], Lineup] = {}
        self._prospects: dict[tuple[Side, ...], Prospects] = {}

    def lineup(self, seat: int, eldest: int = 0) -> Lineup:
        if (seat, eldest) not in self._lineups:
            self._lineups[seat, eldest] = self.table.lineup(self.rules, seat, eldest)
        return self._lineups[seat, eldest]

    def _prospects_of(self, position: Position, eldest: int) -> Prospects:
        lineup = self.lineup(position.seat, eldest).led_by(position.seat - 1)
        if lineup.sides not in self._prospects:
            self._prospects[lineup.sides] = Prospects(lineup, self.runner)
        return self._prospects[lineup.sides]

    def chances(self, position: Position, eldest: int = 0, hands: int = 0) -> Chances:
        asked = position.score or (0, 0), position.hands_left, hands or self.effort.hands
        return self._prospects_of(position, eldest).chances(*asked)

    def _empty_trials(self, position: Position, eldest: int, moves: int, hands: int) -> Trials:
        measures = self.judging.of(position).measures
        values = {"points": net_points(position)[:, None]}
        if position.rules.misdeal != "no" and position.opening.turns <= DEALER:
            # After a misdeal the same seat deals again, so it is worth what any hand is.
            fresh = self._prospects_of(position, eldest).fresh_deal(position, hands)
            misdealt = measure("misdeal", position.rules)[:, None]
            values["points"] = np.where(misdealt, fresh, values["points"])
        if "win" in measures:
            values["win"] = self.chances(position, eldest, hands).after(position)
        return Trials.empty({name: values[name] for name in measures}, moves)

    def trials(self, position: Position, experiment: Trier, moves: int, eldest: int = 0) -> Trials:
        effort, judging, hands = self.effort, self.judging.of(position), self.effort.hands
        trials, precise = self._empty_trials(position, eldest, moves, hands), judging.precise
        if effort.deals and effort.coarser == 1:
            return experiment.run(trials, effort.deals)
        rate = self.chances(position, eldest).rate(position) if precise == "win" else 1
        precision = effort.precision_of(judging, rate)
        if effort.coarser > 1:
            return experiment.run_until_clear(trials, precision, effort.deals)
        trials = experiment.pilot(trials, precision, precise)
        while not trials.partial and (hands := hands * _GROWTH) <= (effort.most_hands or hands):
            if not trials.is_in_doubt(precise, precision, effort.most_hands is None):
                break
            trials = dataclasses.replace(trials, partial=True)
            with self.runner.until_stopped():
                finer = self._empty_trials(position, eldest, moves, hands)
                if not (finer := experiment.pilot(finer, precision, precise)).partial:
                    trials = finer
        return experiment.run_to(trials, precision, precise)

    def _layouts(self, position: Position, eldest: int) -> Layouts:
        return self.runner.call(lambda: layouts_for(position, self.lineup(position.seat, eldest)))

    def lead(self, contest: Contest, seed: int, eldest: int) -> Lead:
        """On the layouts of another seed. Judged by the game, it has points at the score's rate."""
        position, first, second, _ = contest
        layouts = self._layouts(position, eldest)
        experiment = Experiment(position, [first, second], layouts, seed, self.runner)
        trials = self.trials(position, experiment, 2, eldest)
        if trials.partial:
            self.runner.halt()
        leads = {name: trials.lead(0, 1, name) for name in trials.values}
        doubts = {name: trials.doubts(name, [(0, 1), (1, -1)]) for name in trials.values}
        if trials.measure == "win":
            rate, win = self.chances(position, eldest).rate(position), leads["win"]
            leads["points"] = normal(win.mean / rate, win.stderr / rate, win.n)
            doubts["points"] = doubts["win"] / rate
        watched, lead = experiment.watch(trials, [first, second]), trials.lead(0, 1)
        contest = contest if lead.mean > 0 else Contest(position, second, first)
        reason = watched.reason(contest, lead, trials.measure)
        return Lead(leads, doubts, watched.why(contest.best, contest.other), reason)

    def _usual(self, position: Position, layouts: Layouts, seed: int) -> str:
        chances = move_chances(position, layouts.lineup, seed, layouts.draw(seed, 0, 1))
        return str(max(chances, key=chances.__getitem__))

    def answer(
        self,
        position: Position,
        seed: int | None = None,
        eldest: int = 0,
        why: bool = True,
        against: Move | None = None,
    ) -> Advice:
        equals, seed = position.equals(), self.seed if seed is None else seed
        lowest, layouts = [moves[-1] for moves in equals], self._layouts(position, eldest)
        experiment = Experiment(position, lowest, layouts, seed, self.runner)
        usual = self.runner.call(lambda: self._usual(position, layouts, seed))
        skimmed = bool(layouts.recollection and layouts.recollection.skims)

        def advice(trials: Trials) -> Advice:
            options = options_from(position, equals, trials)
            holdings = holdings_from(position, trials.cards, trials.layouts)
            valued = Valuation(
                position,
                options,
                layouts.softened,
                holdings,
                usual,
                skimmed,
                against and str(against),
            )
            lineup = self.lineup(position.seat, eldest)
            return Advice(lineup, self.table, seed, valued, self.effort, trials.partial)

        experiment.so_far = advice
        found = advice(trials := self.trials(position, experiment, len(equals), eldest))
        if why and len(equals) > 1 and not found.partial:
            found.partial = True
            with self.runner.until_stopped():
                _explain(found._valued, experiment, trials)
                found.partial = False
        return found
