"""A turned-up joker with trump named blind, as it is typed: `hearts alone`, or `name h`."""

import re

from ..cards import UNKNOWN
from ..errors import EuchreError
from .bids import ORDERS
from .cards import suit_named

_NAMING = re.compile(r"\b(?:dealer )?name[sd]? (\w+) ?")
_WITH_PARTNER = re.compile(r"\b(?:with )?partner\b(?! (?:g[aeio]))|\bnot alone\b")
_SILENCE = "pass pass pass"


def split_named(text: str) -> tuple[str, int]:
    """The plain words without any `name h`, and its suit."""
    if (found := _NAMING.search(text)) and (suit := suit_named(found[1])) is not None:
        return (text[: found.start()] + text[found.end() :]).strip(), suit
    return text, UNKNOWN


def suit_in(bids: str, named: int) -> int:
    suits = (suit for word in bids.split() if (suit := suit_named(word)) is not None)
    if (suit := next(suits, UNKNOWN) if named == UNKNOWN else named) == UNKNOWN:
        raise EuchreError(
            "With the joker up nobody bids, and the dealer names trump before looking: give that "
            "suit, as --bids hearts."
        )
    return suit


def as_an_auction(bids: str, undecided: bool) -> str:
    """As the other rules have it, with three passes first.

    A suit alone leaves the loner to a dealer who is `undecided`, and a pass after it declines.
    """
    words = _WITH_PARTNER.sub("pass" * undecided, bids).split()
    if words[:3] in (["pass"] * 3, ["p"] * 3):
        return " ".join(words)
    named = words and (words[0] in ORDERS or suit_named(words[0]) is not None)
    later = words[1:] if named else words
    if undecided and not later:
        return _SILENCE
    declines = undecided and later[0] in ("pass", "p")
    return " ".join([_SILENCE, *(words[: len(words) - len(later)] or ["order"]), *later[declines:]])
