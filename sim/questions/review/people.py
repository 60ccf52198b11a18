"""Each person's record, over all the games that have their name."""

import dataclasses
import itertools
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ...model.drills import drill_for
from ...model.game import ours_first
from ...records.recorded import same_name
from ...records.titles import people_at
from ...results.estimate import Estimate, difference, mean_of
from ..advise.reasons.idea import OTHER, TOSS_UP
from .games import Decision, ReviewedGame

FEWEST_DEALS, _FEWEST_GAMES = 20, 4


class Sitting(NamedTuple):
    game: ReviewedGame
    chair: int

    @property
    def points(self) -> int:
        """That the team scored in the deals of the record."""
        team = self.chair % 2
        return self.game.final_score[team] - self.game._game.start[team]

    @property
    def wins(self) -> float:
        ours, theirs = ours_first(self.game.final_score, self.chair)
        over = self.game._game.length is not None
        return 0.5 if over and ours == theirs else int(over and ours > theirs)

    @property
    def decisions(self) -> list[Decision]:
        return [each for each in self.game.decisions if each.chair == self.chair]

    @property
    def luck(self) -> list[float]:
        return [each * (-1) ** self.chair for each in self.game.luck if each is not None]

    @property
    def lost(self) -> list[float]:
        """In each deal that could be read."""
        lost = {n: 0.0 for n, luck in enumerate(self.game.luck, 1) if luck is not None}
        for each in self.decisions:
            lost[each.deal] += each.points
        return [*lost.values()]


@dataclasses.dataclass(frozen=True)
class Leak:
    """The mistakes with one kind of reason. `lost` is their points in all."""

    kind: str
    decisions: int
    lost: float
    game: ReviewedGame  # with `example`, the costliest
    example: Decision

    @property
    def drill(self) -> str | None:
        return drill_for(self.example.grade.position)

    def to_dict(self) -> dict[str, Any]:
        example = {"source": self.game.source, "deal": self.example.deal} | self.example.to_dict()
        told = {"kind": self.kind, "decisions": self.decisions, "lost": self.lost}
        return told | {"drill": self.drill, "example": example}


def _leaks(sittings: Iterable[Sitting]) -> list[Leak]:
    kinds: dict[str, list[tuple[ReviewedGame, Decision]]] = {}
    for sitting in sittings:
        for each in sitting.decisions:
            if each.grade.size:
                kind = each.grade.reason.kind if each.grade.reason else OTHER
                kinds.setdefault(OTHER if kind == TOSS_UP else kind, []).append(
                    (sitting.game, each)
                )
    leaks = (
        Leak(kind, len(made), sum(d.points for _, d in made), *max(made, key=lambda m: m[1].points))
        for kind, made in kinds.items()
    )
    return sorted(leaks, key=lambda leak: -leak.lost)


def _change(by_game: Sequence[list[float]]) -> Estimate | None:
    half = len(by_game) // 2
    earlier, later = ([*itertools.chain(*part)] for part in (by_game[:half], by_game[half:]))
    if len(by_game) < _FEWEST_GAMES or min(len(earlier), len(later)) < FEWEST_DEALS:
        return None
    return difference(mean_of(later), mean_of(earlier))


class Person:
    """`lost` and `luck` are points a deal. `trend` has `lost` for each game.

    `change` is the later half of the games less the earlier, or None if they are too few to tell.
    """

    def __init__(self, sittings: Sequence[Sitting]) -> None:
        first, by_game = sittings[0], [each.lost for each in sittings]
        self._sittings, self.name = sittings, first.game.players[first.chair]
        self.bot = not any(each.chair in people_at(each.game._game) for each in sittings)
        self.games, self.wins = len(sittings), sum(each.wins for each in sittings)
        self.deals = sum(len(each.game._counted) for each in sittings)
        self.points = sum(each.points for each in sittings)
        self.lost = mean_of(itertools.chain(*by_game))
        self.luck = mean_of(luck for each in sittings for luck in each.luck)
        self.trend = [sum(lost) / len(lost) for lost in by_game if lost]
        self.leaks, self.change = _leaks(sittings), _change([*filter(None, by_game)])
        self.too_few = self.lost.n < FEWEST_DEALS

    def standing(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("name", "games", "wins", "deals", "points")}

    def to_dict(self) -> dict[str, Any]:
        figures = {"lost": self.lost, "luck": self.luck, "change": self.change}
        told = {key: e.to_dict() if e and e.n else None for key, e in figures.items()}
        told |= {"leaks": [leak.to_dict() for leak in self.leaks], "trend": self.trend}  # type: ignore[dict-item]
        return self.standing() | told | {"too_few": self.too_few, "bot": self.bot}


def once_each(games: Iterable[ReviewedGame]) -> list[ReviewedGame]:
    """Without any copies, and by date if all have one."""
    found: dict[Any, ReviewedGame] = {}
    for game in games:
        course = tuple((d.dealer, d.story.up, d.story.bids, d.story.played) for d in game._counted)
        found.setdefault((tuple(map(same_name, game.players)), course), game)
    dated = all(game._record.when for game in found.values())
    return sorted(found.values(), key=lambda game: game._record.when * dated)


def people_in(games: Iterable[ReviewedGame]) -> list[Person]:
    """In the order of the standings: by wins, and then by points."""
    sittings: dict[str, list[Sitting]] = {}
    for game in once_each(games):
        for chair in game._chairs:
            sittings.setdefault(same_name(game.players[chair]), []).append(Sitting(game, chair))
    return sorted(map(Person, sittings.values()), key=lambda one: (-one.wins, -one.points))
