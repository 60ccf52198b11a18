"""Where a match is won: each kind of decision on which the sides part, and what it is worth."""

import dataclasses
import functools
import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from ...display.phrases import value_words
from ...engine.game.hands import record_numbered
from ...model.story import Turn
from ...records.replay import story_of
from ...results.estimate import UNIT, Estimate, Moments, Term, average, normal, share
from ...results.groups import FEWEST_TO_TELL, key_label, key_value
from .kinds import Kind, kinds_by_parting
from .partings import Credits, Duplicate, Sums

FIGURES = ("share", "points", "worth", "lead")


class Examples:
    """The deals that stand for the groups, played again when they are first wanted."""

    def __init__(self, duplicate: Duplicate, numbers: Sequence[int]) -> None:
        self._duplicate, self._places = duplicate, {number: at for at, number in enumerate(numbers)}

    @functools.cached_property
    def _records(self) -> list[list[list[int]]]:
        plays = []
        for lineup in self._duplicate.lineups:
            with lineup.block(self._duplicate.seed) as block:
                plays.append(record_numbered(block, np.array([*self._places], np.int64)).tolist())
        return plays

    def at(self, number: int) -> tuple[dict[str, Any], list[str]]:
        """The position, and each side's move in it."""
        rules = self._duplicate.lineups[0].rules
        one, other = (story_of(play[self._places[number]], rules) for play in self._records)
        if dataclasses.replace(one, played=other.played) == other:  # spare a walk through the hand
            place = next(at for at, card in enumerate(one.played) if card != other.played[at])
            before = dataclasses.replace(one, played=one.played[:place])
            turns = [Turn(before, before.seat or 0, play.played[place]) for play in (one, other)]
        else:
            pairs = zip(one.turns(), other.turns(), strict=False)
            turns = [*next(pair for pair in pairs if pair[0].move != pair[1].move)]
        before, seat, _ = turns[0]
        return before.position(seat).keywords(), [
            str(t.move) for t in turns[:: 1 if seat % 2 else -1]
        ]


@dataclasses.dataclass(frozen=True)
class Difference:
    """The deals on which the sides first part in one way, from the first side's point of view.

    A deal is played twice, and the first side makes its choice in one of the two. So `points`,
    which is for each play, is half of what the choice is `worth` each time that it is made. `lead`
    is the group's part of the match's points: its `share` of the deals times its `points`.
    """

    kind: str
    keys: dict[str, Any]
    share: Estimate
    points: Estimate
    worth: Estimate
    lead: Estimate
    _parts: Kind = dataclasses.field(repr=False)
    _hands: str = dataclasses.field(repr=False)  # its keys in words
    _numbers: tuple[int, ...] = dataclasses.field(repr=False)
    _source: Examples = dataclasses.field(repr=False, compare=False)

    @property
    def too_few(self) -> bool:
        return self.points.n < FEWEST_TO_TELL

    @functools.cached_property
    def _seen(self) -> list[tuple[dict[str, Any], list[str]]]:
        return [*map(self._source.at, self._numbers[: 1 if self.too_few else None])]

    @property
    def examples(self) -> list[dict[str, Any]]:
        """Positions, as `advise` takes them."""
        return [position for position, _ in self._seen]

    @property
    def moves(self) -> list[list[str]]:
        """In each of the examples, the first side's move and the second's."""
        return [moves for _, moves in self._seen]

    @property
    def figures(self) -> dict[str, Estimate]:
        return {name: getattr(self, name) for name in FIGURES}

    def to_dict(self) -> dict[str, Any]:
        told = {"kind": self.kind, "keys": self.keys, "too_few": self.too_few}
        figures = {name: figure.to_dict() for name, figure in self.figures.items()}
        return self.keys | told | figures | {"examples": self.examples, "moves": self.moves}


def _halved(estimate: Estimate) -> Estimate:
    return normal(estimate.mean / 2, estimate.stderr / 2, estimate.n)


def lead_in(sums: Sequence[Sums], deals: int) -> Estimate:
    """The part of the first side's net points a hand that comes from these groups."""
    leads, squares = sum(each.leads for each in sums), sum(each.squares for each in sums)
    moments = Moments([UNIT, "lead"], np.array([[deals, leads], [leads, squares]], object))
    return moments.estimate([Term("lead", UNIT, Fraction(1, 2))])


def differences_from(duplicate: Duplicate, credits: Credits, deals: int) -> list[Difference]:
    """Those that matter most come first."""
    groups = sorted((key for key in credits if key[0]), key=lambda k: (-abs(credits[k].leads), k))
    source = Examples(duplicate, [number for key in groups for number in credits[key].examples])
    formulas, found = [split.formula for split in duplicate.splits], []
    for place, *values in groups:
        sums, kind = credits[place, *values], kinds_by_parting()[0][int(place)]
        pairs = zip(formulas, values, strict=True)
        keys = {f.name: key_value(v, f.sort) if math.isfinite(v) else None for f, v in pairs}
        known = [(f, keys[f.name]) for f in formulas if keys[f.name] is not None]
        hands = ", ".join(value_words(f, value, key_label(value, f.sort)) for f, value in known)
        worth = average(sums.leads, sums.squares, sums.deals)
        figures = share(sums.deals, deals), _halved(worth), worth, lead_in([sums], deals)
        found.append(Difference(str(kind), keys, *figures, kind, hands, sums.examples, source))
    return found
