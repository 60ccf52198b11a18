"""The engine's word for what is at stake, at each score."""

import functools
from typing import NamedTuple

import numpy as np

from ....compiling.structs import Array
from ....engine.game.stakes import BIDDING_AT, LONER_WINS, MAY_DONATE, TWO_WILL_DO, URGES, state_of
from ....model.game import Score, ours_first
from ....model.position import Position
from ....model.rules import Rules
from ..terms import game_network
from .worths import LOSE_FOUR, LOSE_TWO, WIN_LONER, WIN_ONE, WIN_TWO, solve_worths

_FLAT = 1e-9


class Stakes(NamedTuple):
    words: Array  # by `state_of`
    ways: Array  # the terms of each way of bidding but the first, which is for points


def _urges(wins: Array, rules: Rules) -> Array:
    """`wins` are the makers' chances."""
    urges, euchres = 0, (LOSE_TWO, LOSE_FOUR if rules.lone_euchre == 4 else LOSE_TWO)
    for alone, (march, euchre) in enumerate(zip((WIN_TWO, WIN_LONER), euchres, strict=True)):
        span = wins[..., march] - wins[..., euchre]
        beyond = (wins[..., march] - wins[..., WIN_ONE]) / span.clip(_FLAT)
        nearest = np.abs(beyond[..., None] - URGES[alone]).argmin(axis=-1)
        urges = urges | nearest * (span > _FLAT) << 2 * alone
    return np.asarray(urges)


def words_for(wins: Array, rules: Rules) -> Array:
    """All but the way of bidding, from the dealing team's chance after each result."""
    words, by_team = np.zeros(wins.shape[:-1], np.int32), (1 - wins[..., ::-1], wins)
    out = [own > 1 - _FLAT for own in by_team]
    loner_wins = [each[..., WIN_LONER] & ~each[..., WIN_TWO] for each in out]
    for team, own in enumerate(by_team):
        words |= _urges(own, rules) << 4 * team
        words |= out[team][..., WIN_TWO].astype(int) << TWO_WILL_DO + team
        words |= loner_wins[team].astype(int) << LONER_WINS + team
        words |= (out[team][..., WIN_ONE] & loner_wins[1 - team]).astype(int) << MAY_DONATE + team
    return words


@functools.lru_cache(256)
def stakes_under(rules: Rules) -> Stakes:
    worths, _ = solve_worths(rules, game_network(rules))
    differs = worths.terms.any(axis=-1)
    ways, numbers = np.unique(worths.terms[differs], axis=0, return_inverse=True)
    words = words_for(worths.wins, rules)
    words[differs] |= numbers.ravel() + 1 << BIDDING_AT
    return Stakes(words, ways)


def stakes_at(rules: Rules, score: Score | None, hands_left: int = 0) -> int:
    """`score` has the first seat's team first, and is None outside a game."""
    if score is None:
        return 0
    return int(stakes_under(rules).words[state_of(*score, hands_left, rules.target)])


def stakes_in(position: Position) -> int:
    score = position.score and ours_first(position.score, position.seat - 1)
    return stakes_at(position.rules, score, position.hands_left)
