"""The chance of winning the game from each score, by a chain over the ways a hand can score."""

import functools
import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..compiling.structs import Array
from ..engine.game.block import LANES
from ..engine.game.endings import CELLS_PER_ENDING
from ..engine.game.hands import NO_RECORDS, play_hands
from ..engine.game.laws import is_game_over
from ..engine.game.order import DEALER
from ..model.errors import EuchreError
from ..model.game import Score, ours_first
from ..model.position import Position
from ..model.rules import Rules
from ..policies.lineup import Lineup
from ..run.chunks import Folded, Runner
from ..run.progress import no_result
from .estimate import Estimate, chance
from .measures import measure, net_scores
from .situations import Situation, Situations

RESAMPLES, FEWEST_CHAIN_HANDS = 200, 10_000
_NEXT, _TEAM_ONE_DEALS = (np.arange(4) + 1) % 4, np.arange(4) % 2 == 0  # by the person dealing
_FIRST_HAND = 1 << 60  # far from the hands of any run, so that the chain is independent of it


def team_score(position: Position) -> Score:
    """With team 1, that of the first seat, first."""
    return ours_first(position.score or (0, 0), position.seat - 1)


class Chain:
    """Team 1's chance at any score, by the person dealing and any last axis of `shares`.

    `shares_at` the two scores and the hands left is by the person dealing, and by the dealing
    team's net score.
    """

    def __init__(
        self, shares_at: Callable[[int, int, int], Array], rules: Rules, *last_axis: int
    ) -> None:
        self._shares_at, self._rules, self._nets = shares_at, rules, net_scores(rules)
        self._shape = (4, *last_axis)
        self._known: dict[tuple[int, int, int], Array] = {}

    def at(self, one: int, two: int, left: int = 0) -> Array:
        """`left` is how many hands are to come, in a game of so many."""
        rules, shape = self._rules, self._shape
        if not rules.target:  # only the lead matters
            one, two = one - min(one, two), two - min(one, two)
        decided = rules.hands and not rules.target and abs(one - two) > left * self._nets[-1]
        if decided or is_game_over(max(one, two), rules.hands - left, rules.target, rules.hands):
            return np.full(shape, (1 + np.sign(one - two)) / 2)
        if (one, two, left) not in self._known:
            self._known[one, two, left] = self._before_a_hand(one, two, left)
        return self._known[one, two, left]

    def _before_a_hand(self, one: int, two: int, left: int) -> Array:
        shares, left = self._shares_at(one, two, left), max(left - 1, 0)
        scored, thrown_in = np.zeros_like(shares[:, 0]), shares[:, self._nets.index(0)]
        for place, net in enumerate(self._nets):
            if net:
                won, lost = self.at(one + abs(net), two, left), self.at(one, two + abs(net), left)
                ours = ((net > 0) == _TEAM_ONE_DEALS).reshape(4, *[1] * (won.ndim - 1))
                scored += shares[:, place] * np.where(ours, won[_NEXT], lost[_NEXT])
        # Throw-ins leave the score as it is, and go round the table or stay with the dealer.
        total, reached = np.zeros_like(scored), np.ones_like(scored)
        for later in range(1 if self._rules.redeal_by == "same" else 4):
            total += reached * np.roll(scored, -later, axis=0)
            reached = reached * np.roll(thrown_in, -later, axis=0)
        if (reached >= 1).any():
            raise EuchreError(
                f"These games never end: at {one}-{two} nearly every hand is thrown in. "
                "Use --rules stick, or a bidder that calls."
            )
        return total / (1 - reached)


def _count_scores(
    lineup: Lineup, situations: Sequence[Situation], seed: int, first: int, count: int
) -> Array:
    """The situations take turns, a block of hands each. Misdeals change nothing: none counts."""
    nets, misdealt = net_scores(lineup.rules), measure("misdeal", lineup.rules)
    places = np.where(
        misdealt, len(nets), np.searchsorted(nets, measure("dealer_points", lineup.rules))
    )
    counts, end = np.zeros((len(situations), len(nets)), np.int64), first + count
    with lineup.block(seed, in_game=any(each.stakes for each in situations)) as block:
        while first < end:
            number = first // LANES % len(situations)
            stop = end if len(situations) == 1 else min(end, (first // LANES + 1) * LANES)
            block.score[0], block.score[1], block.stakes[:], dealer = situations[number]
            block.eldest[:], cells = (dealer + 1) % 4, np.empty(stop - first, np.int32)
            play_hands(block, _FIRST_HAND + first, cells, NO_RECORDS)
            scored = places[cells // CELLS_PER_ENDING]
            counts[number] += np.bincount(scored, minlength=len(nets) + 1)[:-1]
            first = stop
    return counts


class Chances:
    """The first of the chain's last axis is the estimate, and the rest are resampled.

    The spread of the resamples, in which each count is drawn afresh, is the estimate's error.
    """

    def __init__(self, rules: Rules, situations: Situations, seed: int, run: Folded[Array]) -> None:
        self.hands, self.partial, self._rules = run.done, run.interrupted, rules
        sizes = run.total.sum(axis=1, keepdims=True)
        again = np.random.default_rng(seed).multinomial(
            sizes, (run.total / sizes)[:, None], (len(run.total), RESAMPLES)
        )
        shares = np.concatenate([run.total[:, None], again], axis=1) / sizes[:, None]
        shares_at = functools.partial(situations.rows_at, shares.swapaxes(1, 2))
        self._chain = Chain(shares_at, rules, 1 + RESAMPLES)
        self._chain.at(*situations.since, rules.hands)

    def estimate(self, score: tuple[int, int], dealers: list[int], left: int = 0) -> Estimate:
        """Team 1's chance at a score, with one of these people dealing."""
        mean, *resampled = self._chain.at(*score, left)[dealers].mean(axis=0)
        return chance(float(mean), float(np.std(resampled, ddof=1)), self.hands)

    def after(self, position: Position) -> Array:
        """The asking team's chance after this hand, by ending and then by resample."""
        team_one, rules, left = position.seat % 2 == 1, self._rules, position.hands_left
        one, two = team_score(position)
        by_net = {  # person 4, of team 2, is dealing
            net: self._chain.at(one + max(-net, 0), two + max(net, 0), max(left - 1, 0))[0]
            for net in net_scores(rules)
        }
        by_net[0] = self._chain.at(one, two, left)[3 if rules.redeal_by == "same" else 0]
        chances = np.array([by_net[net] for net in measure("dealer_points", rules)])
        chances[measure("misdeal", rules) > 0] = self._chain.at(one, two, left)[3]
        return chances if team_one else 1 - chances


def chances_for(
    lineup: Lineup,
    hands: int,
    seed: int,
    runner: Runner,
    so_far: Callable[[Chances], Any] = no_result,
    since: Score = (0, 0),
) -> Chances:
    """The hands are shared among the scores that can follow `since`."""
    kinds = Situations(lineup, since)
    situations, chances = [*kinds.numbers], functools.partial(Chances, lineup.rules, kinds, seed)
    least = LANES * len(situations)
    run = runner.fold(
        lambda first, count: _count_scores(lineup, situations, seed, first, count),
        operator.add,
        np.zeros((len(situations), len(net_scores(lineup.rules))), np.int64),
        range(max(hands, least)),
        "hands",
        so_far=lambda run: so_far(chances(run)) if run.done >= least else None,
        merge=operator.add,
    )
    if run.done < least:
        runner.halt()
    return chances(run)


def fresh_deal_worth(lineup: Lineup, hands: int, seed: int, runner: Runner) -> Array:
    """The dealing team's points on a hand that is not misdealt, and then resamples of that."""
    work = functools.partial(_count_scores, lineup, [Situation(0, 0, 0, DEALER)], seed)
    counts = runner.quiet().whole(work, operator.add, np.zeros((), int), range(hands), "hands")[0]
    again = np.random.default_rng(seed).multinomial(counts.sum(), counts / counts.sum(), RESAMPLES)
    return np.vstack([counts, again]) @ net_scores(lineup.rules) / counts.sum()
