"""Who the computer may be at a table."""

import functools

from ..model.rules import Rules
from ..policies.choosing import read_bidders, read_players
from ..policies.lineup import Lineup
from ..table.game import Game

# Each one's bidder. The name is its player's.
OPPONENTS = {"casual": "casual", "club": "club", "learned": "solved", "expert": "solved"}
_MANY_RULES = "stick,defend-alone=any,go-under,misdeal=farmer,target=2"


@functools.lru_cache(128)
def seated_against(opponents: str, rules: Rules, people: frozenset[int]) -> Lineup:
    return Lineup(rules, read_bidders(OPPONENTS[opponents]), read_players(opponents), people)


def try_opponents() -> None:
    for player, bidder in OPPONENTS.items():
        game = Game(_MANY_RULES, seed=1)
        while not game.over:
            game.play(game.usual(bidder, player))
