"""Sets of cards, for writing policies.

Every set in a view is an integer with one bit for each card, laid out for the trump suit in
question. Combine sets with `&`, `|` and `~`. `docs/analysts/policies.md` has examples. The
functions take arrays too, for a policy that answers in batches.
"""

import functools
import inspect
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np

from .compiling import bits
from .compiling.decorators import compiled_like
from .engine.classes import programs
from .engine.game import cardsets
from .engine.game.cardsets import (
    ACES,
    BOWERS,
    GREEN,
    JACKS,
    JOKER,
    KINGS,
    LEFT,
    NEXT,
    NINES,
    QUEENS,
    RIGHT,
    SIDE,
    TENS,
    TRUMP,
    TURNED_DOWN,
    Cards,
)

__all__ = [
    "ACES",
    "BOWERS",
    "GREEN",
    "JACKS",
    "JOKER",
    "KINGS",
    "LEFT",
    "NEXT",
    "NINES",
    "QUEENS",
    "RIGHT",
    "SIDE",
    "TENS",
    "TRUMP",
    "TURNED_DOWN",
    "Cards",
    "above",
    "count",
    "either",
    "highest",
    "lowest",
    "singletons",
    "some",
    "suit_of",
    "when",
]

_Helper = TypeVar("_Helper", bound=Callable[..., Any])


def _or_arrays(helper: _Helper, of_arrays: Callable[..., Any]) -> _Helper:
    @functools.wraps(helper)
    def either_way(*given: Any, **named: Any) -> Any:
        if np.ndarray not in map(type, (*given, *named.values())):
            return helper(*given, **named)
        return of_arrays(*inspect.signature(helper).bind(*given, **named).args if named else given)

    either_way.__module__ = __name__  # so that it is pickled by its name here
    return cast(_Helper, compiled_like(helper, either_way))


def _in_engine(operation: int, *sets: Any) -> Any:
    arrays = np.broadcast_arrays(*sets) if len(sets) > 1 else sets
    results, others = (np.array(arrays[end], float, order="C") for end in (0, -1))
    programs.on_card_sets(operation, results.ravel(), others.ravel())
    return results.astype(np.int64)


def _first_not_empty(*choices: Any) -> Any:
    return functools.reduce(lambda first, second: np.where(first, first, second), choices)


some = _or_arrays(bits.some, lambda cards: cards != 0)
when = _or_arrays(bits.when, lambda condition, cards: np.where(condition, cards, 0))
either = _or_arrays(bits.either, _first_not_empty)
above = _or_arrays(cardsets.above, functools.partial(_in_engine, programs.ABOVE))
count = _or_arrays(cardsets.count, functools.partial(_in_engine, programs.COUNT))
highest = _or_arrays(cardsets.highest, functools.partial(_in_engine, programs.HIGHEST))
lowest = _or_arrays(cardsets.lowest, functools.partial(_in_engine, programs.LOWEST))
singletons = _or_arrays(cardsets.singletons, functools.partial(_in_engine, programs.SINGLETONS))
suit_of = _or_arrays(cardsets.suit_of, functools.partial(_in_engine, programs.SUIT_OF))
