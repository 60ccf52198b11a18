"""Who the computer may be at a table."""

import functools
import weakref

from ..model.rules import Rules
from ..policies.bidding.score.stakes import stakes_under
from ..policies.lineup import Lineup
from ..policies.parse import read_bidders, read_players
from ..table.stepping import Game

# Each one's bidder. The name is its player's.
OPPONENTS = {"casual": "casual", "club": "club", "learned": "solved", "expert": "solved"}
_MANY_RULES = "stick,defend-alone=any,go-under,misdeal=farmer,target=2"


_set_up: "weakref.WeakValueDictionary[object, Lineup]" = weakref.WeakValueDictionary()


@functools.lru_cache(128)
def seated_against(opponents: str, rules: Rules, people: frozenset[int]) -> Lineup:
    """The first time, under new rules, this takes a second or so."""
    if kept := _set_up.get((opponents, rules, people)):
        return kept
    lineup = Lineup(rules, read_bidders(OPPONENTS[opponents]), read_players(opponents), people)
    for chair in range(4):
        with lineup.led_by(chair).block(0, in_game=True):
            stakes_under(rules)
    return _set_up.setdefault((opponents, rules, people), lineup)


def is_set_up(opponents: str, rules: Rules, people: frozenset[int]) -> bool:
    return (opponents, rules, people) in _set_up


def try_opponents() -> None:
    for player, bidder in OPPONENTS.items():
        game = Game(_MANY_RULES, seed=1)
        while not game.over:
            game.play(game.usual(bidder, player))
