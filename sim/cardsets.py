"""Sets of cards, for writing policies.

Every set in a view is an integer with one bit for each card, laid out for the trump suit in
question. Combine sets with `&`, `|` and `~`. `docs/policies.md` has examples.
"""

from .compiling.bits import either, some, when
from .engine.game.cardsets import (
    ACES,
    BOWERS,
    GREEN,
    JACKS,
    KINGS,
    LEFT,
    NEXT,
    NINES,
    QUEENS,
    RIGHT,
    SIDE,
    TENS,
    TRUMP,
    Cards,
    above,
    count,
    highest,
    lowest,
    singletons,
    suit_of,
)

__all__ = [
    "ACES",
    "BOWERS",
    "GREEN",
    "JACKS",
    "KINGS",
    "LEFT",
    "NEXT",
    "NINES",
    "QUEENS",
    "RIGHT",
    "SIDE",
    "TENS",
    "TRUMP",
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
