"""What each result of a hand is worth at each score, when all four seats bid as `solved` does.

How often each result comes depends on those worths, and they depend on it. The network gives the
first from the second, so the chances of winning are swept back from the end until the two agree.
"""

from typing import NamedTuple

import numpy as np

from ....compiling.structs import Array
from ....engine.game.stakes import HANDS_IN_SIGHT, HORIZON
from ....model.rules import Rules
from ..network import SHARES
from ..table import auction_rules
from ..terms import Termed, dearer_euchre

# The dealing team's results. At each end is a loner's march, and next to it a lone euchre's four.
LOSE_LONER, LOSE_FOUR, LOSE_TWO, LOSE_ONE, NO_SCORE = range(5)
WIN_ONE, WIN_TWO, WIN_FOUR, WIN_LONER = range(5, 9)
SHARED = [LOSE_LONER, LOSE_TWO, LOSE_ONE, NO_SCORE, WIN_ONE, WIN_TWO, WIN_LONER]  # fours are loners
# Rough shares of those, from Fred Benjamin's table. They set the scale, and start the training.
ROUGH_SHARES = np.array([0.05, 0.12, 0.17, 0, 0.45, 0.16, 0.05])
TERM_STEP = 1 / 32
_FARTHEST, _LONER_SCALE, _FLAT, _SPARE_SWEEPS = 8, 0.5, 1e-9, 8
_NEAR_POINTS = 0.06  # worths that are typically this near the points are taken for them


class Worths(NamedTuple):
    """By `state_of`, and then by result or term."""

    wins: Array  # the dealing team's chance after each result
    points: Array  # the same, on the scale of points
    terms: Array


def nets_of_results(rules: Rules) -> Array:
    return np.array([-rules.lone_march, -4, -2, -1, 0, 1, 2, 4, rules.lone_march])


def _mean_and_spread(values: Array) -> tuple[Array, Array]:
    mean = (values[..., SHARED] * ROUGH_SHARES).sum(axis=-1, keepdims=True)
    squares = (values[..., SHARED] - mean) ** 2 * ROUGH_SHARES
    return mean, np.sqrt(squares.sum(axis=-1, keepdims=True))


def _as_points(wins: Array, rules: Rules) -> Worths:
    nets = nets_of_results(rules).astype(float)
    (mean, spread), (usual, usual_spread) = _mean_and_spread(wins), _mean_and_spread(nets)
    nets[NO_SCORE] = usual[0] * (auction_rules(rules).redeal_by == "same")
    points = (wins - mean) / spread.clip(_FLAT) * usual_spread + usual
    off = (points - nets).clip(-_FARTHEST, _FARTHEST) * (spread > _FLAT)
    fours = off[..., [LOSE_FOUR, WIN_FOUR]] - off[..., [LOSE_TWO, WIN_TWO]]
    terms = [
        off[..., SHARED] * [_LONER_SCALE, 1, 1, 1, 1, 1, _LONER_SCALE],
        fours * _LONER_SCALE * dearer_euchre(rules),
        fours * _LONER_SCALE * (rules.defend_alone == "any"),
    ]
    matters = _mean_and_spread(off)[1] > _NEAR_POINTS
    return Worths(wins, nets + off, np.concatenate(terms, axis=-1) * matters)


def _after_each_result(chances: Array, rules: Rules) -> Array:
    """`chances` are the dealing team's before a hand. After it the teams have changed places."""
    left, first, dealers = np.indices(chances.shape)[..., None]
    target, nets = chances.shape[1], nets_of_results(rules)
    first, dealers = first + (-nets).clip(0), dealers + nets.clip(0)
    later = (
        np.maximum(left - (nets != 0), 0),
        dealers.clip(0, target - 1),
        first.clip(0, target - 1),
    )
    over = (np.maximum(first, dealers) >= target) | (left == 1) & (nets != 0)
    wins = np.where(over, (1 + np.sign(dealers - first)) / 2, 1 - chances[later])
    if rules.redeal_by == "same":
        wins[..., NO_SCORE] = chances
    return wins


def solve_worths(rules: Rules, network: Termed) -> tuple[Worths, Array]:
    """The worths, and the dealing team's chance before the hand."""
    target = min(rules.target or HORIZON, HORIZON)
    chances = np.full((min(rules.hands, HANDS_IN_SIGHT) + 1, target, target), 0.5)
    places = slice(SHARES, SHARES + len(SHARED))
    usual, changes = network.under(auction_rules(rules))[places], network.by_worths[:, places]
    for _ in range(2 * target + _SPARE_SWEEPS):
        worths = _as_points(_after_each_result(chances, rules), rules)
        shares = (usual + (worths.terms[..., None] * changes).sum(axis=-2)).clip(0)
        chances = (shares * worths.wins[..., SHARED]).sum(axis=-1) / shares.sum(axis=-1)
    return worths._replace(terms=np.rint(worths.terms / TERM_STEP) * TERM_STEP), chances
