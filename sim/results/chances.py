"""The chances of winning a game, with their errors, from how hands score in each situation."""

import functools
import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..compiling.structs import Array
from ..engine.game.block import LANES, Block
from ..engine.game.endings import CELLS_PER_ENDING
from ..engine.game.hands import NO_RECORDS, play_hands
from ..model.position import Position
from ..model.rules import Rules
from ..policies.bidding.score.worths import ROUGH_SHARES, SHARED, nets_of_results
from ..policies.lineup import Lineup
from ..run.chunks import Folded, Runner
from ..run.progress import no_result
from .chain import Chain
from .estimate import Estimate, chance
from .measures import measure, net_scores
from .situations import Situation, Situations

RESAMPLES = 200
_FIRST_HAND = 1 << 60  # far from the hands of any run, so that the chain is independent of it
_LEAST_RATE = 1e-4  # below it the game is as good as over


@functools.lru_cache(16)
def _places(rules: Rules) -> Array:
    nets = net_scores(rules)
    scored = np.searchsorted(nets, measure("dealer_points", rules))
    return np.where(measure("misdeal", rules), len(nets), scored).astype(np.int8)


def scores_in(block: Block, rules: Rules, situation: Situation, first: int, count: int) -> Array:
    """For each hand, the place in `net_scores` of the dealing team's. A misdeal's is one more."""
    block.score[0], block.score[1], block.stakes[:], dealer = situation
    block.eldest[:], cells = (dealer + 1) % 4, np.empty(count, np.int32)
    play_hands(block, _FIRST_HAND + first, cells, NO_RECORDS)
    return _places(rules)[cells // CELLS_PER_ENDING]


def _count_scores(
    lineup: Lineup, situations: Sequence[Situation], seed: int, first: int, count: int
) -> Array:
    """The situations take turns, a block of hands each. Misdeals change nothing: none counts."""
    nets, end = len(net_scores(lineup.rules)), first + count
    counts = np.zeros((len(situations), nets), np.int64)
    with lineup.block(seed, in_game=any(each.stakes for each in situations)) as block:
        while first < end:
            number = first // LANES % len(situations)
            stop = end if len(situations) == 1 else min(end, (first // LANES + 1) * LANES)
            scored = scores_in(block, lineup.rules, situations[number], first, stop - first)
            counts[number] += np.bincount(scored, minlength=nets + 1)[:-1]
            first = stop
    return counts


class Chances:
    """`shares` are by situation, net score and sample.

    The first sample is the estimate, and the spread of the others is its error.
    """

    def __init__(
        self, rules: Rules, situations: Situations, shares: Array, hands: int, partial: bool = False
    ) -> None:
        self.hands, self.partial, self._rules = hands, partial, rules
        self._chain = Chain(functools.partial(situations.rows_at, shares), rules, shares.shape[-1])
        self._chain.at(*situations.since, situations.left)

    def estimate(self, score: tuple[int, int], dealers: list[int], left: int = 0) -> Estimate:
        """Team 1's chance at a score, with one of these people dealing."""
        mean, *resampled = self._chain.at(*score, left)[dealers].mean(axis=0)
        return chance(float(mean), float(np.std(resampled, ddof=1)), self.hands)

    def _by_net(self, position: Position) -> dict[int, Array]:
        """The asker's chance, by the dealing team's net score. The asker is person 1."""
        (us, them), left, dealer = position.score or (0, 0), position.hands_left, -position.seat % 4
        ours, following = 1 if dealer % 2 == 0 else -1, (dealer + 1) % 4
        by_net = {
            net: self._chain.at(
                us + max(ours * net, 0), them + max(-ours * net, 0), max(left - 1, 0)
            )[following]
            for net in net_scores(self._rules)
            if net
        }
        same = self._rules.redeal_by == "same"
        return by_net | {0: self._chain.at(us, them, left)[dealer if same else following]}

    def after(self, position: Position) -> Array:
        """The asker's chance after this hand, by ending and then by sample."""
        by_net, score = self._by_net(position), position.score or (0, 0)
        chances = np.array([by_net[net] for net in measure("dealer_points", self._rules)])
        again = self._chain.at(*score, position.hands_left)[-position.seat % 4]
        chances[measure("misdeal", self._rules) > 0] = again
        return chances

    def rate(self, position: Position) -> float:
        """How much of a game a point is worth in this hand, over its usual results."""
        by_net, nets = self._by_net(position), nets_of_results(self._rules)[SHARED]
        spreads = np.cov([[by_net[net][0] for net in nets], nets], aweights=ROUGH_SHARES)
        return max(float(np.sqrt(spreads[0, 0] / spreads[1, 1])), _LEAST_RATE)


def chances_for(
    lineup: Lineup,
    hands: int,
    seed: int,
    runner: Runner,
    so_far: Callable[[Chances], Any] = no_result,
) -> Chances:
    """For a whole game, on fresh hands. Each count is drawn afresh for each resample."""
    kinds = Situations(lineup, (0, 0), lineup.rules.hands)
    situations = [*kinds.numbers]
    least = LANES * len(situations)

    def chances(run: Folded[Array]) -> Chances:
        sizes = run.total.sum(axis=1, keepdims=True)
        again = np.random.default_rng(seed).multinomial(
            sizes, (run.total / sizes)[:, None], (len(run.total), RESAMPLES)
        )
        shares = np.concatenate([run.total[:, None], again], axis=1) / sizes[:, None]
        return Chances(lineup.rules, kinds, shares.swapaxes(1, 2), run.done, run.interrupted)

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
