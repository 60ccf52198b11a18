"""A bidder and a player who make one side of a match."""

import os
from typing import Any, NamedTuple, TypeAlias

from ...model.errors import EuchreError, quoted
from ...policies.builtin import BIDDERS, DEFAULT_BIDDER, DEFAULT_PLAYER, PLAYERS
from ...policies.choosing import OnePolicy, read_bidder, read_player
from ...policies.policy import Bidder, Player

SideLike: TypeAlias = OnePolicy | tuple[OnePolicy, OnePolicy]


class Side(NamedTuple):
    bidder: Bidder
    player: Player

    @property
    def name(self) -> str:
        return f"{self.bidder.name}+{self.player.name}"


def read_side(given: SideLike, bidder: OnePolicy | None, player: OnePolicy | None) -> Side:
    """`BIDDER`, `BIDDER+PLAYER`, a pair, or a player alone. What is left out is as given here.

    People bid and play, unless a player is given.
    """
    parts: list[Any] = list(given) if isinstance(given, tuple | list) else [given]
    if isinstance(given, str) and not os.path.isfile(given.partition(".py:")[0]):  # noqa: PTH113
        parts = [part.strip() for part in given.split("+")]
    only_plays = str(parts[0]).lower().partition(":")[0] in PLAYERS.keys() - BIDDERS.keys()
    if len(parts) == 1 and (only_plays or isinstance(given, Player)):
        parts = ["", *parts]
    if len(parts) > 2 or not any(parts):
        raise EuchreError(f"A side is BIDDER or BIDDER+PLAYER, not {quoted(given)}.")
    its_bidder, its_player = [*parts, ""][:2]
    bids = read_bidder(its_bidder or bidder or DEFAULT_BIDDER)
    own = its_bidder and bids.player
    return Side(bids, read_player(its_player or player or own or DEFAULT_PLAYER))
