"""What a rule may ask about a hand, and the cards that it may name."""

import re
from typing import NamedTuple

from ..decision import Decision


class Term(NamedTuple):
    """A part of a count. `{}` stands for the cards."""

    text: str
    words: str
    weight: int = 0  # where the search starts


TERMS = (
    Term("count({} & TRUMP)", "for each trump", 2),
    Term("some({} & RIGHT)", "more for the right bower", 1),
    Term("some({} & LEFT)", "more for the left bower", 1),
    Term("some({} & ACES & TRUMP)", "more for the ace of trump"),
    Term("count({} & ACES & SIDE)", "for each side ace", 1),
    Term("count({} & KINGS & SIDE)", "for each side king"),
    Term("count({} & JACKS & GREEN)", "for each jack of the other colour"),
    Term("(4 - count(suit_of({}) & ACES))", "for each suit that you lack"),
)
_SHORT = {
    "count(hand & TRUMP)": "trumps",
    "some(hand & RIGHT)": "right",
    "some(hand & LEFT)": "left",
    "count(hand & ACES & SIDE)": "side_aces",
    "count(suit_of(hand) & ACES)": "suits",
}
_OF_TRUMP = (
    *(f"count({{}} & TRUMP) >= {least}" for least in range(1, 5)),
    *(f"some({{}} & {cards})" for cards in ("RIGHT", "LEFT", "BOWERS", "ACES & TRUMP")),
    "count({} & BOWERS) >= 2",
)
_OF_THE_REST = ("side_aces >= 1", "side_aces >= 2", "suits >= 3", "suits >= 4")
_OF_THE_UPCARD = ("some(upcard & JACKS)",)
_IN_PLAY = (
    "some(boss & TRUMP)",
    "some(boss & SIDE)",
    "some(singletons(hand))",
    "some(hand & KINGS & SIDE)",
    "leading",
    "last",
    "partner_winning",
    "some(led & TRUMP)",
    "some(legal & led)",
    "some(winners)",
    "some(played & TRUMP)",
    *(f"{side}_tricks >= {least}" for side in ("our", "their") for least in (1, 2)),
    *(f"count(unseen & TRUMP) >= {least}" for least in range(1, 5)),
    *(f"some({seat}_voids & TRUMP)" for seat in ("left", "partner", "right")),
)
_SIDE_CARDS = (
    "lowest(legal & SIDE)",
    "highest(legal & SIDE)",
    "highest(legal & SIDE & ~ACES)",
    "lowest(legal & singletons(hand) & ~ACES)",
    "lowest(legal & NEXT)",
    "lowest(legal & GREEN)",
    "lowest(legal & SIDE & ~suit_of(hand & ACES))",
    "lowest(legal & SIDE & suit_of(hand & ACES))",
)
_PLAYS = (
    "highest(legal)",
    "highest(legal & TRUMP)",
    "lowest(legal & TRUMP)",
    "highest(legal & ACES & SIDE)",
    "highest(legal & ACES & singletons(hand))",
    "highest(legal & ACES & GREEN)",
    "highest(legal & boss & SIDE)",
    "lowest(winners)",
    "lowest(legal & SIDE & suit_of(played))",
    "highest(legal & SIDE & ~suit_of(played))",
    "lowest(legal & SIDE & partner_voids)",
)


def _filled(text: str, cards: str) -> str:
    text = text.format(cards)
    for long, short in _SHORT.items():
        text = text.replace(long, short)
    return text


def counted_in(decision: Decision) -> list[str]:
    """The fields that a count is made of."""
    if decision.position.contract:
        return []
    return ["in_next", "in_green"] if decision.colour == "any" else ["hand"]


def term_texts(cards: str) -> list[str]:
    return [_filled(term.text, cards) for term in TERMS]


def count_text(weights: tuple[int, ...], cards: str) -> str:
    parts = zip(weights, term_texts(cards), strict=True)
    text = " + ".join(f"{weight} * " * (weight != 1) + term for weight, term in parts if weight)
    return text.replace("+ -1 * ", "- ").replace("+ -", "- ") or "0"


def tests_at(decision: Decision) -> list[str]:
    """The plainest come first, and win any tie."""
    own = [_filled(text, cards) for cards in counted_in(decision) or ["hand"] for text in _OF_TRUMP]
    tests = [*own, *_OF_THE_REST, *_OF_THE_UPCARD]
    if decision.position.contract:
        return tests + [*_IN_PLAY] * bool(decision.trick)
    waiting = {"ordered": ["in_next", "in_green"], "next": ["in_green"], "green": ["in_next"]}
    for cards in waiting.get(decision.colour, []):
        tests += [f"count({cards} & TRUMP) >= {least}" for least in (2, 3)]
        tests += [f"some({cards} & BOWERS)"] * (cards == "in_next")
    return tests + ["some(hand & JACKS & GREEN)"] * (decision.colour != "green")


def opposite(test: str) -> str:
    if found := re.fullmatch(r"(.+) >= (\d+)", test):
        return f"{found[1]} {'==' if found[2] == '1' else '<='} {int(found[2]) - 1}"
    return f"not {test}"


def cards_at(decision: Decision) -> list[str]:
    """The first is always there to play."""
    return ["lowest(legal)", *_SIDE_CARDS, *_PLAYS * bool(decision.trick)]
