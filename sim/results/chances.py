"""The chance of winning the game from each score, by a chain over the ways a hand can score."""

import itertools
import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..compiling.structs import Array
from ..engine.game.block import LANES
from ..engine.game.endings import CELLS_PER_ENDING
from ..engine.game.hands import NO_RECORDS, play_hands
from ..model.errors import EuchreError
from ..model.position import Position
from ..model.rules import Rules
from ..policies.choosing import fewest
from ..policies.lineup import Lineup
from ..run.chunks import Folded, Runner
from ..run.progress import no_result
from .estimate import Estimate, chance
from .measures import NET_SCORES, measure

RESAMPLES = 200
_THROWN_IN = NET_SCORES.index(0)
_PERSONS = np.arange(4)
_TEAM_ONE_DEALS = _PERSONS % 2 == 0
_FIRST_HAND = 1 << 60  # far from the hands of any run, so that the chain is independent of it


def chain(shares: Array, rules: Rules) -> Array:
    """Team 1's chance, by its score, team 2's, the person dealing, and any last axis of `shares`.

    `shares` is by the same three and then by the dealing team's net score. Its score axes have
    length 1 where the score makes no difference to a hand.
    """
    target = rules.target
    shares = np.broadcast_to(shares, (target, target, *shares.shape[2:]))
    chances = np.zeros((target + 4, target + 4, 4, *shares.shape[4:]))
    chances[target:] = 1
    for one, two in itertools.product(reversed(range(target)), repeat=2):
        scored, thrown_in = np.zeros_like(chances[0, 0]), shares[one, two, :, _THROWN_IN]
        for place, net in enumerate(NET_SCORES):
            if net:
                ours = (net > 0) == _TEAM_ONE_DEALS
                after = chances[one + abs(net) * ours, two + abs(net) * ~ours, (_PERSONS + 1) % 4]
                scored += shares[one, two, :, place] * after
        # Throw-ins leave the score as it is, and go round the table or stay with the dealer.
        total, reached = np.zeros_like(scored), np.ones_like(scored)
        for later in range(1 if rules.redeal_by == "same" else 4):
            total += reached * np.roll(scored, -later, axis=0)
            reached = reached * np.roll(thrown_in, -later, axis=0)
        if (reached >= 1).any():
            raise EuchreError(
                f"These games never end: at {one}-{two} nearly every hand is thrown in. "
                "Use --rules stick, or a bidder that calls."
            )
        chances[one, two] = total / (1 - reached)
    return chances[:target, :target]


def _situations(lineup: Lineup) -> tuple[int, int, int]:
    """How many scores for each team, and how many dealers, can differ in how a hand goes."""
    scores = lineup.rules.target if lineup.minds_score else 1
    people = list(zip(lineup.bidders, lineup.players, strict=True))
    return scores, scores, len(fewest(people))


def _count_scores(
    lineup: Lineup, situations: Sequence[tuple[int, ...]], seed: int, first: int, count: int
) -> Array:
    """The situations take turns, a block of hands each."""
    places = np.searchsorted(NET_SCORES, measure("dealer_points", lineup.rules))
    counts, end = np.zeros((len(situations), len(NET_SCORES)), np.int64), first + count
    with lineup.block(seed) as block:
        while first < end:
            number = first // LANES % len(situations)
            stop = end if len(situations) == 1 else min(end, (first // LANES + 1) * LANES)
            (one, two, dealer), cells = situations[number], np.empty(stop - first, np.int32)
            block.eldest[:] = (dealer + 1) % 4
            block.score[0], block.score[1] = (two, one) if dealer % 2 == 0 else (one, two)
            play_hands(block, _FIRST_HAND + first, cells, NO_RECORDS)
            scored = places[cells // CELLS_PER_ENDING]
            counts[number] += np.bincount(scored, minlength=len(NET_SCORES))
            first = stop
    return counts


class Chances:
    """`chances[one, two, dealer, 0]` is the estimate; the rest of the last axis is resampled.

    The spread of the resamples, in which each count is drawn afresh, is the estimate's error.
    """

    def __init__(self, lineup: Lineup, seed: int, run: Folded[Array]) -> None:
        shape = _situations(lineup)
        self.hands, self.partial, self._rules = run.done, run.interrupted, lineup.rules
        sizes = run.total.sum(axis=1, keepdims=True)
        again = np.random.default_rng(seed).multinomial(
            sizes, (run.total / sizes)[:, None], (len(run.total), RESAMPLES)
        )
        shares = np.concatenate([run.total[:, None], again], axis=1) / sizes[:, None]
        shares = shares.swapaxes(1, 2).reshape(*shape, len(NET_SCORES), -1)
        self.chances = chain(np.tile(shares, (1, 1, 4 // shape[2], 1, 1)), lineup.rules)

    def estimate(self, score: tuple[int, int], dealers: list[int]) -> Estimate:
        """Team 1's chance at a score, with one of these people dealing."""
        mean, *resampled = self.chances[score][dealers].mean(axis=0)
        return chance(float(mean), float(np.std(resampled, ddof=1)), self.hands)

    def after(self, position: Position) -> Array:
        """The asking team's chance after this hand, by ending and then as `chances` is."""
        team_one, target = position.seat % 2 == 1, self._rules.target
        one, two = (position.score or (0, 0))[:: 1 if team_one else -1]
        by_net = {}
        for net in NET_SCORES:  # person 4, of team 2, is dealing
            dealer = 3 if net == 0 and self._rules.redeal_by == "same" else 0
            score = one + max(-net, 0), two + max(net, 0)
            over = np.full(RESAMPLES + 1, float(score[0] >= target))
            by_net[net] = over if max(score) >= target else self.chances[(*score, dealer)]
        chances = np.array([by_net[net] for net in measure("dealer_points", self._rules)])
        return chances if team_one else 1 - chances


def chances_for(
    lineup: Lineup,
    hands: int,
    seed: int,
    runner: Runner,
    so_far: Callable[[Chances], Any] = no_result,
) -> Chances:
    situations = list(np.ndindex(_situations(lineup)))
    least = LANES * len(situations)
    run = runner.fold(
        lambda first, count: _count_scores(lineup, situations, seed, first, count),
        operator.add,
        np.zeros((len(situations), len(NET_SCORES)), np.int64),
        range(max(hands, least)),
        "hands",
        so_far=lambda run: so_far(Chances(lineup, seed, run)) if run.done >= least else None,
        merge=operator.add,
    )
    if run.done < least:
        runner.halt()
    return Chances(lineup, seed, run)
