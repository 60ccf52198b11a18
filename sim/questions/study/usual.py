"""What the usual card is, in words that hold across hands."""

from typing import Any, NamedTuple

import numpy as np

from ...compiling.structs import Array
from ...engine.game.cardsets import ACES, COLUMN, SIDE, TRUMP
from ...policies.view import PlayView
from ...results.estimate import Estimate, share

# A card is of one family, and has a flag for each further thing that is true of it.
_TRUMP, _ACE, _FOLLOWING, _SIDE = range(4)
_HIGHEST, _LOWEST, _SINGLETON, _BOSS = (1 << place for place in range(4))
_FLAGS, _ONE_RANK = 16, 0b1111
CASES = 4 * _FLAGS
_WORDS = {
    "lowest trump": (_TRUMP, _LOWEST),
    "highest trump": (_TRUMP, _HIGHEST),
    "a side ace": (_ACE, 0),
    "lowest of the suit led": (_FOLLOWING, _LOWEST),
    "highest of the suit led": (_FOLLOWING, _HIGHEST),
    "a side winner": (_SIDE, _BOSS),
    "a singleton": (_SIDE, _SINGLETON),
    "lowest side card": (_SIDE, _LOWEST),
    "highest side card": (_SIDE, _HIGHEST),
}
_THE_REST = {
    "a middle trump": _TRUMP,
    "a middle card of the suit led": _FOLLOWING,
    "a middle side card": _SIDE,
}


class UsualPlay(NamedTuple):
    card: str
    share: Estimate

    def to_dict(self) -> dict[str, Any]:
        found = self.share
        return {"card": self.card, "share": found.mean, "low": found.low, "high": found.high}


def cases_of(cards: Array, fields: Array) -> Array:
    view, place = PlayView._make(fields), np.frexp(cards)[1]
    family = np.select(
        [cards & TRUMP > 0, cards & ACES > 0, cards & view.led > 0],
        [_TRUMP, _ACE, _FOLLOWING],
        _SIDE,
    )
    peers = view.legal & np.select(
        [family == _TRUMP, family == _FOLLOWING], [TRUMP, -1], SIDE & ~ACES
    )
    level = np.where(family == _TRUMP, cards, _ONE_RANK << (place & ~3) >> 1)
    flags = _HIGHEST * (peers & ~(level | level - 1) == 0) + _LOWEST * (
        peers & ~level & level - 1 == 0
    )
    flags += _SINGLETON * (view.hand & SIDE & COLUMN << (place & 3) >> 1 == cards)
    return np.asarray(_FLAGS * family + flags + _BOSS * (view.boss & cards > 0))


def usual_plays(counts: Array) -> list[UsualPlay]:
    """The commonest first. A card that fits two, as an only trump does, goes with the commoner."""
    family, flags = np.divmod(np.arange(CASES), _FLAGS)
    left, found = counts.copy(), {}
    fits = {words: (family == of) & (flags & flag == flag) for words, (of, flag) in _WORDS.items()}
    for group in (fits, {words: family == of for words, of in _THE_REST.items()}):
        while left[group[best := max(group, key=lambda words: left[group[words]].sum())]].any():
            found[best], left[group[best]] = int(left[group[best]].sum()), 0
    ranked = sorted(found, key=lambda words: -found[words])
    return [UsualPlay(words, share(found[words], int(counts.sum()))) for words in ranked]
