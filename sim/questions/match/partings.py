"""Playing deals both ways, and crediting each to the first decision on which the sides differ."""

import dataclasses
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from ...compiling.structs import Array
from ...engine.classes.partings import (
    EXAMPLES,
    FIRST_BID,
    FIRST_DEFENCE,
    PARTING_SHAPE,
    THE_DISCARD,
    THE_GIVE,
    THE_RETURN,
    add_leads,
    first_partings,
    trace_hands,
)
from ...engine.classes.programs import MISSING
from ...engine.game.block import MOST_FIELDS
from ...engine.game.cardsets import NO_TRUMP
from ...engine.game.order import DEALER
from ...model.errors import EuchreError
from ...model.formulas import (
    Formula,
    Formulas,
    named_formulas,
    read_splits,
    rows_read,
    split_at_commas,
)
from ...policies.lineup import Lineup
from ...policies.view import BidView, PlayView
from ...policies.view_columns import see_claim, see_exchange, see_turn
from ...results.groups import grouped, refuse_past_limit
from .kinds import kinds_by_parting

LARGEST_CHUNK, _STRIP = 1 << 18, 1 << 14  # a strip's traces stay in the cache
_OFFERS = NO_TRUMP + 1


class Split(NamedTuple):
    """A key as each of the two views has it. A decision whose view lacks it is not split."""

    at_a_bid: Formula | None
    at_a_card: Formula | None

    @property
    def formula(self) -> Formula:
        return next(filter(None, self))


def _split(given: Formulas) -> Split:
    found: list[Formula | None] = []
    for view in (PlayView, BidView):
        try:
            found.insert(0, *read_splits(given, view))
        except EuchreError:
            if found == [None]:
                raise
            found.insert(0, None)
    return Split(*found)


def read_match_splits(*given: Formulas) -> list[Split]:
    parts: list[Formulas] = []
    for name, each in (pair for some in given for pair in named_formulas(some, "--by")):
        parts += (
            [{name: each}] if name else split_at_commas(each) if isinstance(each, str) else [each]
        )
    named_formulas(parts, "--by")  # type: ignore[arg-type]
    return [*{split.formula.name: split for split in map(_split, parts)}.values()]


class Sums(NamedTuple):
    """Of the first side's net points in both plays together, and the first few deals' numbers."""

    deals: int
    leads: int
    squares: int
    examples: tuple[int, ...]

    def then(self, later: "Sums") -> "Sums":
        sums = self.deals + later.deals, self.leads + later.leads, self.squares + later.squares
        return Sums(*sums, (self.examples + later.examples)[:EXAMPLES])


Credits: TypeAlias = dict[tuple[float, ...], Sums]  # by the kind's place, and then each split


def add_credits(earlier: Credits, later: Credits) -> Credits:
    total = earlier | {
        key: earlier[key].then(s) if key in earlier else s for key, s in later.items()
    }
    refuse_past_limit(len({key[1:] for key in total}))
    return total


@dataclasses.dataclass(frozen=True)
class Duplicate:
    """The first side has the first seat's team in the first lineup."""

    lineups: Sequence[Lineup]
    seed: int
    splits: Sequence[Split] = ()

    def _strip(self, first: int, count: int) -> tuple[Array, Array]:
        traces = []
        for lineup in self.lineups:
            with lineup.block(self.seed) as block:
                traces.append(trace_hands(block, first, count))
        return first_partings(*traces)

    def partings(self, first: int, count: int) -> tuple[Array, Array]:
        """Also the first side's net points in both plays together."""
        starts = range(0, max(count, 1), _STRIP)
        strips = [self._strip(first + at, min(_STRIP, count - at)) for at in starts]
        partings, leads = map(np.concatenate, zip(*strips, strict=True))
        return partings, leads

    def _keys(self, first: int, partings: Array) -> Array:
        """A bid is seen with the suit that the first side called, or else the second."""
        turns, _, ours, theirs = np.unravel_index(partings, PARTING_SHAPE)
        in_round_two = (turns > FIRST_BID + DEALER) & (turns < FIRST_DEFENCE)
        moments = _OFFERS * turns + in_round_two * (np.where(ours, ours, theirs) + 1) // 2
        keys = np.full((len(self.splits), len(partings)), MISSING)
        with self.lineups[0].block(self.seed) as block:
            for moment in np.unique(moments[partings > 0]).tolist():
                own, (turn, candidate) = (
                    np.flatnonzero((moments == moment) & (partings > 0)),
                    divmod(moment, _OFFERS),
                )
                formulas = [split[turn >= THE_DISCARD] for split in self.splits]
                fields = np.zeros((MOST_FIELDS, len(own)), np.int32)
                if turn < FIRST_BID or FIRST_DEFENCE <= turn < THE_DISCARD:
                    see_claim(block, first + own, turn, rows_read(*formulas), fields)
                elif turn in (THE_GIVE, THE_RETURN):
                    see_exchange(block, first + own, turn, rows_read(*formulas), fields)
                else:
                    see_turn(block, first + own, turn, candidate, rows_read(*formulas), fields)
                for row, formula in zip(keys, formulas, strict=True):
                    row[own] = (
                        formula.values(fields, np.ones(len(own), bool)) if formula else MISSING
                    )
        return keys

    def credits(self, first: int, count: int) -> Credits:
        (partings, leads), (kinds, places) = self.partings(first, count), kinds_by_parting()
        groups, mixes = places[partings], [tuple[float, ...]()]
        names = np.arange(len(kinds))
        if self.splits:
            mixes, mix = grouped([*self._keys(first, partings)], np.ones(count, bool))
            names, groups = np.unique(mix * len(kinds) + groups, return_inverse=True)
        sums = add_leads(groups.astype(np.int32, copy=False), leads, len(names))
        seen = np.flatnonzero(sums[:, 0])
        return {
            (name % len(kinds), *mixes[name // len(kinds)]): Sums(
                deals, lead, squares, tuple(first + at for at in examples[:deals])
            )
            for name, (deals, lead, squares, *examples) in zip(
                names[seen].tolist(), sums[seen].tolist(), strict=True
            )
        }
