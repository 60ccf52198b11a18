"""Playing nights. The games of many nights are sorted by who sits at them, and played together."""

import dataclasses
from collections.abc import Sequence

import numpy as np

from ...compiling.structs import Array
from ...engine.game import games
from ...engine.game.block import LANES
from ...engine.game.nights import deal_every_table_alike, draw_seats
from ...model.rules import Rules
from ...policies.lineup import Lineup
from ...policies.policy import Routine
from ...policies.sides import Side
from ...results.measures import measure
from ...results.tally import ending_games
from .field import Entry

_ALIKE = Routine(deal_every_table_alike)
_MOST_SIDES_MIXED = 9  # with more, too few games would have the same four to fill a block
_FEWEST_DRAWS = 128  # intervals rest on the spread between them
_NO_STAKES = np.zeros((0, 0, 0), np.int32)  # points count, so nobody plays to win a round
_TURNS = (np.arange(4)[:, None] + np.arange(4)) % 4


@dataclasses.dataclass(frozen=True)
class Night:
    """A *draw* is who sits where in every round. It serves for `repeats` nights of other cards."""

    entries: Sequence[Entry]
    rules: Rules
    rounds: int
    nights: int
    duplicate: bool
    seed: int
    _lineups: dict[tuple[int, ...], Lineup] = dataclasses.field(default_factory=dict, repr=False)

    @property
    def sides(self) -> list[Side]:
        return [*dict.fromkeys(entry.side for entry in self.entries)]

    @property
    def tables(self) -> int:
        return sum(entry.many for entry in self.entries) // 4

    @property
    def _mixed(self) -> bool:
        return len(self.sides) <= _MOST_SIDES_MIXED

    @property
    def repeats(self) -> int:
        return 1 if self._mixed else min(max(self.nights // _FEWEST_DRAWS, 1), LANES)

    @property
    def games_to_fill_blocks(self) -> int | None:
        """How many must be sorted together, where they are more than a short chunk would have."""
        sides = self.sides
        if not self._mixed or len(sides) < 3 or any(side.player.guess for side in sides):
            return None
        return LANES * len(sides) ** 4  # a few blocks for each lineup

    def lineup(self, four: Sequence[int]) -> Lineup:
        """Of these places in `sides`."""
        if (lineup := self._lineups.get(tuple(four))) is None:
            sides = self.sides
            bidders, players = zip(*(sides[each] for each in four), strict=True)
            lineup = Lineup(self.rules, bidders, players)
            self._lineups.update({tuple(four): lineup} if self._mixed else {})
        return lineup

    def _scores(self, lineup: Lineup, numbers: Array) -> Array:
        """By game: the points of the team that bids first, and of the other."""
        totals = np.zeros((len(numbers), games.MEASURES_AT + 1), np.int32)
        scored = np.abs(measure("dealer_points", self.rules))[:, None]
        with ending_games(lineup), lineup.block(self.seed) as block:
            if self.duplicate:
                block.dealing_code, block.fixed[0] = _ALIKE.address, 4 * self.tables
            games.play_games(block, numbers, _NO_STAKES, scored, totals, *games.NOT_RECORDED)
        lead = totals[:, games.TEAM_POINTS_AT] * (1 - 2 * (numbers & 1))
        return np.stack([totals[:, -1] + lead, totals[:, -1] - lead], axis=1) // 2

    def _play_tables(self, first: int, seats: Array) -> Array:
        """Scores by draw, repeat, round, table and team."""
        sides, (draws, rounds, tables, _) = self.sides, seats.shape
        places = [sides.index(entry.side) for entry in self.entries for _ in range(entry.many)]
        kinds = np.array(places)[seats].reshape(-1, 4)
        # One lineup serves for its four turnings, and a game's number says who bids first.
        codes = np.stack([kinds[:, turn] @ len(sides) ** np.arange(4) for turn in _TURNS])
        turned, codes = codes.argmin(axis=0), codes.min(axis=0)
        order, scores = (
            np.argsort(codes),
            np.empty((draws * self.repeats * rounds * tables, 2), np.int64),
        )
        each_night = rounds * tables
        for alike in np.split(order, np.flatnonzero(np.diff(codes[order])) + 1):
            draw, place = np.divmod(alike[:, None], each_night)
            played = (draw * self.repeats + np.arange(self.repeats)) * each_night + place
            numbers = 4 * (first * self.repeats * each_night + played) + -turned[alike, None] % 4
            lineup = self.lineup(kinds[alike[0], _TURNS[turned[alike[0]]]].tolist())
            scores[played.ravel()] = self._scores(lineup, numbers.ravel())
        return scores.reshape(draws, self.repeats, rounds, tables, 2)

    def play(self, first: int, draws: int) -> tuple[Array, Array]:
        """Points, and what people are ranked by: each by draw, repeat, round and person."""
        seats = np.empty((draws, self.rounds, self.tables, 4), np.int64)
        draw_seats(self.seed, first, seats)
        scores = self._play_tables(first, seats)
        teams = np.argsort(seats.reshape(draws, 1, self.rounds, -1), axis=-1)
        teams = 2 * (teams // 4) + teams % 2

        def by_person(by_team: Array) -> Array:
            return np.take_along_axis(by_team.reshape(*scores.shape[:3], -1), teams, axis=-1)

        points = by_person(scores)
        if not self.duplicate:
            return points, points
        return points, by_person(self.tables * scores - scores.sum(axis=3, keepdims=True))
