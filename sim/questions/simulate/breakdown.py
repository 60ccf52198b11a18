"""Rates split by what kind of call was made, from the tally's cells alone."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ...compiling.structs import Array
from ...engine.game.endings import CELL_AXES, CELL_SHAPE, CELLS_PER_ENDING
from ...engine.game.order import DEALER, NOBODY
from ...model.cards import RANKS
from ...model.errors import EuchreError, unknown
from ...model.rules import Rules
from ...results.estimate import Estimate, average, share
from ...results.measures import OUT_OF, measure, rates_under


class Key(NamedTuple):
    heading: str
    phrase: str  # for one value, in a sentence
    values: Sequence[Any]
    place: Callable[[dict[str, Array]], Array]  # of each cell's value, from the cell's axes


KEYS = {
    "seat": Key("Maker's seat", "seat {}", (1, 2, 3, 4), lambda cell: cell["turn"] % 4),
    "round": Key("Round", "round {}", (1, 2), lambda cell: cell["turn"] // 4),
    "turn": Key("Bidding turn", "turn {}", range(1, 9), lambda cell: cell["turn"]),
    "upcard": Key("Upcard", "{} up", RANKS, lambda cell: cell["upcard"]),
    "trumps": Key("Maker's trump", "{} trump", range(6), lambda cell: cell["trumps"]),
    "bowers": Key(
        "Bowers", "bowers: {}", ("none", "left", "right", "both"), lambda cell: cell["bowers"]
    ),
    "suit": Key(
        "Suit called",
        "{} calls",
        ("ordered", "next", "green"),
        lambda cell: (cell["turn"] > DEALER) + cell["green"],
    ),
    "alone": Key("Alone", "calls {}", (False, True), lambda cell: cell["alone"]),
}
_ALIASES = {"maker": "seat", "trump": "trumps", "next": "suit", "green": "suit", "up": "upcard"}


class Group(NamedTuple):
    values: dict[str, Any]
    hands: int
    estimates: dict[str, Estimate]


def read_keys(given: Iterable[str | Iterable[str]]) -> tuple[str, ...]:
    """Keys from texts such as `seat` or `seat,round`, each once."""
    texts = (part if isinstance(part, list | tuple) else [part] for part in given)
    words = re.findall(r"[^,\s]+", ",".join(str(text) for part in texts for text in part).lower())
    keys = tuple(dict.fromkeys(_ALIASES.get(word, word) for word in words))
    for key in keys:
        if key not in KEYS:
            raise EuchreError(unknown("key", key, KEYS))
    return keys


def breakdown(cells: Array, rules: Rules, keys: Sequence[str]) -> list[Group]:
    """A group for each mix of the keys' values that came up.

    Every key but the upcard describes a call, so its groups hold no throw-ins.
    """
    seen, of_calls = np.flatnonzero(cells), bool(set(keys) - {"upcard"})
    if of_calls:
        seen = seen[np.unravel_index(seen, CELL_SHAPE)[CELL_AXES.index("turn")] != NOBODY]
    axes = dict(zip(CELL_AXES, np.unravel_index(seen, CELL_SHAPE), strict=True))
    places = np.array([KEYS[key].place(axes) for key in keys], int).reshape(len(keys), len(seen)).T
    by_ending = {name: measure(name, rules) for name in ("played", "dealer_points", *OUT_OF)}
    groups = []
    for mix in np.unique(places, axis=0):
        members = seen[(places == mix).all(axis=1)]
        counts, endings = cells[members], members // CELLS_PER_ENDING
        totals = {name: int(counts @ values[endings]) for name, values in by_ending.items()}
        totals["hands"] = hands = int(counts.sum())
        estimates = {"share": share(hands, int(cells.sum()))}
        for rate in rates_under(rules):
            if not (rate in ("redeal", "misdeal") and of_calls):
                estimates[rate] = share(totals[rate], totals[OUT_OF[rate]])
        squares = int(counts @ by_ending["dealer_points"][endings] ** 2)
        estimates["dealer_points"] = average(totals["dealer_points"], squares, hands)
        values = {key: KEYS[key].values[place] for key, place in zip(keys, mix, strict=True)}
        groups.append(Group(values, hands, estimates))
    return groups
