"""What hands can be split by: a named key, which a cell settles, or any expression."""

import functools
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ...compiling.structs import Array
from ...display.phrases import formula_words
from ...engine.classes.finished import HandView
from ...engine.game.endings import CELL_AXES, CELL_COUNT, CELL_SHAPE
from ...engine.game.order import DEALER, NOBODY
from ...model.cards import RANKS
from ...model.errors import EuchreError, unknown
from ...model.formulas import Formula, Formulas, named_formulas, read_named, split_at_commas
from ...results.groups import key_label, key_value

_LABELS = {("seat", 4): "4 (dealer)", ("upcard", "T"): "10", ("upcard", "B"): "joker"}


class Key(NamedTuple):
    name: str
    heading: str
    phrase: str  # for one value, in a sentence
    values: Sequence[Any] = ()
    formula: Formula | None = None

    def value(self, number: float) -> Any:
        return key_value(number, self.formula.sort) if self.formula else self.values[int(number)]

    def label(self, value: Any) -> str:
        if self.formula:
            return key_label(value, self.formula.sort)
        if self.name == "alone":
            return "alone" if value else "with partner"
        return _LABELS.get((self.name, value), str(value))

    @property
    def of_calls(self) -> bool:
        """Whether its groups hold no throw-ins."""
        return self.formula is None and self.name != "upcard"


KEYS = {
    key.name: key
    for key in (
        Key("seat", "Maker's seat", "seat {}", (1, 2, 3, 4)),
        Key("round", "Round", "round {}", (1, 2)),
        Key("turn", "Bidding turn", "turn {}", range(1, 9)),
        Key("upcard", "Upcard", "{} up", (*RANKS, "B")),
        Key("trumps", "Maker's trump", "{} trump", range(6)),
        Key("bowers", "Bowers", "bowers: {}", ("none", "left", "right", "both")),
        Key("suit", "Suit called", "{} calls", ("ordered", "next", "green", "no-trump")),
        Key("alone", "Alone", "calls {}", (False, True)),
    )
}
_PLACES: dict[str, Callable[[dict[str, Array]], Array]] = {
    "seat": lambda cell: cell["turn"] % 4,
    "round": lambda cell: cell["turn"] // 4,
    "suit": lambda cell: (cell["turn"] > DEALER) + cell["green"],
}
_ALIASES = {"maker": "seat", "trump": "trumps", "next": "suit", "green": "suit", "up": "upcard"}


@functools.cache
def places_by_cell(key: str) -> Array:
    """The place of each cell's value among the key's, or -1 where it has none."""
    axes = dict(zip(CELL_AXES, np.unravel_index(np.arange(CELL_COUNT), CELL_SHAPE), strict=True))
    places = _PLACES[key](axes) if key in _PLACES else axes[key]
    return np.where(KEYS[key].of_calls & (axes["turn"] == NOBODY), -1, places).astype(np.int8)


def _own_key(given: Any, name: str | None) -> Key:
    try:
        formula = read_named(given, HandView, "--by", name)
    except EuchreError as error:
        if not isinstance(given, str) or not re.fullmatch(r"[a-zA-Z]+", given):
            raise
        fix = f"Or give an expression. {str(error).splitlines()[-1]}"
        raise EuchreError(f"{unknown('key', given, KEYS)} {fix}") from None
    heading = formula_words(formula)
    phrase = heading.replace("{", "{{").replace("}", "}}") + ": {}"
    return Key(formula.name, heading, phrase, formula=formula)


def _keys_in(given: Any, name: str | None) -> list[Key]:
    if name is not None or not isinstance(given, str):
        return [_own_key(given, name)]
    keys = []
    for part in split_at_commas(given):
        words = [_ALIASES.get(word, word) for word in part.lower().split()]
        keys += [KEYS[w] for w in words] if {*words} <= {*KEYS} else [_own_key(part, None)]
    return keys


def read_keys(*given: Formulas) -> tuple[Key, ...]:
    """From texts such as `seat`, `seat,round` or `maker.side_aces`, or functions. Each once."""
    parts = [part for each in given for part in named_formulas(each, "--by")]
    keys = {key.name: key for name, part in parts for key in _keys_in(part, name)}
    named_formulas([*keys], "--by")
    return tuple(keys.values())
