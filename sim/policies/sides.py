"""A bidder and a player who go together: one side of a match, or who sits in a seat."""

import os
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from ..model.errors import EuchreError, PolicyError, quoted, unknown
from .builtin import BIDDERS, DEFAULT_BIDDER, DEFAULT_PLAYER, PEOPLE, PLAYERS
from .parse import (
    OnePolicy,
    Policies,
    is_one_file,
    read_bidder,
    read_bidders,
    read_player,
    read_players,
)
from .policy import Bidder, Player

SideLike: TypeAlias = OnePolicy | tuple[OnePolicy, OnePolicy]
TableLike: TypeAlias = SideLike | Sequence[SideLike] | None

STRONG = "strong"
TABLES = (STRONG, *PEOPLE)


class Side(NamedTuple):
    bidder: Bidder
    player: Player

    @property
    def name(self) -> str:
        return f"{self.bidder.name}+{self.player.name}"

    @property
    def at_table(self) -> str:
        """Its shortest name for `--table`."""
        bidder, player = self.bidder.name, self.player.name
        if (bidder, player) == (DEFAULT_BIDDER, DEFAULT_PLAYER):
            return STRONG
        return bidder if bidder == player != "random" else self.name


def side_parts(given: SideLike | list[str]) -> tuple[Any, Any]:
    """The bidder and the player as they were given, with "" for one that is left out."""
    parts: list[Any] = list(given) if isinstance(given, tuple | list) else [given]
    if isinstance(given, str) and not os.path.isfile(given.partition(".py:")[0]):  # noqa: PTH113
        parts = [part.strip() for part in given.split("+")]
    if len(parts) == 1 and str(parts[0]).lower() == STRONG:
        parts = [DEFAULT_BIDDER, DEFAULT_PLAYER]
    if not any(parts) or len(parts) > 2:
        raise EuchreError(f"A side is BIDDER or BIDDER+PLAYER, not {quoted(given)}.")
    only_plays = str(parts[0]).lower().partition(":")[0] in PLAYERS.keys() - BIDDERS.keys()
    if len(parts) == 1 and (only_plays or isinstance(parts[0], Player)):
        return "", parts[0]
    return parts[0], [*parts, ""][1]


def read_side(
    given: SideLike, bidder: OnePolicy | None = None, player: OnePolicy | None = None
) -> Side:
    """`BIDDER`, `BIDDER+PLAYER`, a pair, or a player alone. What is left out is as given here.

    People bid and play, unless a player is given.
    """
    its_bidder, its_player = side_parts(given)
    bids = read_bidder(its_bidder or bidder or DEFAULT_BIDDER)
    own = its_bidder and bids.player
    return Side(bids, read_player(its_player or player or own or DEFAULT_PLAYER))


def _sitter(given: SideLike) -> Side:
    is_word = isinstance(given, str) and given.isalpha()
    if is_word and str(given).lower() not in (STRONG, *BIDDERS, *PLAYERS):
        others = " Or give a file from fit, or BIDDER+PLAYER."
        raise PolicyError(unknown("table", given, TABLES) + others)
    return read_side(given)


def read_sitters(table: SideLike | Sequence[SideLike]) -> list[Side]:
    """A text's names have commas between them. A tuple of two is one side."""
    parts: list[Any] = [table]
    if isinstance(table, str) and not is_one_file(table):
        parts = [part.strip() for part in table.split(",")]
    elif isinstance(table, list) or isinstance(table, tuple) and len(table) != 2:
        parts = list(table)
    sides: list[Side] = []
    for place, part in enumerate(parts):
        sides.append(sides[parts.index(part)] if part in parts[:place] else _sitter(part))
    return sides


def all_four(
    table: TableLike, bidder: Policies, player: Policies
) -> tuple[Sequence[Bidder], Sequence[Player]]:
    """By person. What `bidder` and `player` leave unnamed is the table's."""
    sides = read_sitters(STRONG if table is None else table)
    if len(sides) not in (1, 2, 4):
        raise PolicyError(
            f"Here --table seats all four: give one name, two for the teams, or four, "
            f"not {len(sides)}."
        )
    bidders, players = zip(*sides * (4 // len(sides)), strict=True)
    return (
        bidders if bidder is None else read_bidders(bidder),
        players if player is None else read_players(player),
    )


def one_side(table: TableLike, bidder: Any, player: Any) -> tuple[Any, Any]:
    """For a command that takes one bidder and one player: those given, or else the table's."""
    if table is None:
        return bidder, player
    side, *others = read_sitters(table)
    if others:
        raise PolicyError("Here --table takes one name.")
    return bidder or side.bidder, player or side.player
