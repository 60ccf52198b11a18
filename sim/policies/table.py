"""The table behind every question about a decision: who sits round the one who asks."""

import dataclasses
import functools
from collections.abc import Sequence

from ..model.errors import EuchreError, PolicyError, unknown
from ..model.rules import Rules
from .builtin import named_bidder, stand_in
from .lineup import Lineup
from .parse import Policies, read_bidders, read_players
from .policy import Bidder, Player
from .sides import STRONG, Side, TableLike, read_side, read_sitters

_USUAL_TABLES = {"people": "club", "exact": STRONG}  # by reading


def reading_named(given: object, usual: str = "people") -> str:
    name = usual if given is None else str(given).strip().lower()
    if name == "bids":
        raise EuchreError("The reading 'bids' gave biased values, and is gone: use --table strong.")
    if name not in _USUAL_TABLES:
        raise EuchreError(unknown("reading", given, _USUAL_TABLES))
    return name


@functools.lru_cache(16)
def _readable(player: Player) -> Player:
    if player.read_as is None:
        return player
    caveat = (
        f"{player.name} searches too long to be read, so {player.read_as} stands in for it "
        "at this table."
    )
    return dataclasses.replace(stand_in(player.read_as), name=player.name, caveat=caveat)


@dataclasses.dataclass(frozen=True)
class Table:
    """Each seat's moves are read as those of the side that then plays on in it.

    Three `sides` are the left-hand opponent, partner and the right-hand opponent, wherever the
    asker sits. Four are by chair. `bidders` and `players`, by chair, were named outright.
    """

    sides: Sequence[Side]
    bidders: Sequence[Bidder] = ()
    players: Sequence[Player] = ()
    own: Side = dataclasses.field(default_factory=lambda: read_side(STRONG))
    reading: str = "people"

    @classmethod
    def read(
        cls,
        table: TableLike = None,
        bidder: Policies = None,
        player: Policies = None,
        reading: str | None = None,
    ) -> "Table":
        name = reading_named(reading)
        sides = read_sitters(_USUAL_TABLES[name] if table is None else table)
        if len(sides) not in (1, 3):
            raise PolicyError(
                "Give --table one name, or three: the left-hand opponent, partner and the "
                f"right-hand opponent, not {len(sides)}."
            )
        return cls(
            sides * (3 // len(sides)),
            () if bidder is None else read_bidders(bidder),
            () if player is None else read_players(player),
            reading=name,
        )

    @classmethod
    def of_game(cls, seated: Lineup, reading: str = "exact") -> "Table":
        """Whoever is really there. A person is `club`."""
        sides = enumerate(map(Side, seated.bidders, seated.players))
        person = read_side(_USUAL_TABLES["people"])
        return cls([person if c in seated.humans else side for c, side in sides], reading=reading)

    @property
    def name(self) -> str:
        """As `--table` takes it, where it is the three others."""
        names = [side.at_table for side in self.sides]
        return ",".join(names[:1] if len(set(names)) == 1 else names)

    def under(self, rules: Rules) -> "Table":
        """With bidders that are set for these rules, as they must be before they travel."""
        adapt = functools.cache(lambda bidder: bidder.under(rules))
        own, *sides = (Side(adapt(b), player) for b, player in (self.own, *self.sides))
        return Table(sides, [*map(adapt, self.bidders)], self.players, own, self.reading)

    def _by_chair(self, asker: int, own: Side | None) -> list[Side]:
        sides = [*self.sides]
        if len(sides) == 3:
            sides = [[sides[1], *sides][(chair - asker) % 4] for chair in range(4)]
        sides[asker] = own or sides[asker]
        bidders, players = zip(*sides, strict=True)
        return [*map(Side, self.bidders or bidders, self.players or players)]

    def round(self, seat: int, eldest: int = 0) -> list[Side]:
        """By seat, when this seat asks and the chair `eldest` bids first."""
        sides = self._by_chair((eldest + seat - 1) % 4, self.own)
        sides = sides if self.players else [Side(b, _readable(player)) for b, player in sides]
        return sides[eldest:] + sides[:eldest]

    def lineup(self, rules: Rules, seat: int, eldest: int = 0) -> Lineup:
        bidders, players = zip(*self.round(seat, eldest), strict=True)
        return Lineup(rules, bidders, players, asker=seat - 1)

    def in_full(self, rules: Rules, chair: int = 0) -> Lineup:
        """With nobody asking. Three sides sit round this chair, which has its partner's."""
        bidders, players = zip(*self._by_chair(chair, None), strict=True)
        return Lineup(rules, bidders, players)

    def elsewhere(self, name: str, seat: int) -> "Table":
        """The same asker among other people. A point count leaves the cards to the same players."""
        sides = self.round(seat)
        own, *others = sides[seat - 1 :] + sides[: seat - 1]
        if name == STRONG or named_bidder(name).player:
            return Table([read_side(name)] * 3, own=own, reading=self.reading)
        others = [Side(named_bidder(name), side.player) for side in others]
        return Table(others, own=own, reading=self.reading)
