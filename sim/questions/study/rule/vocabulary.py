"""What a rule may ask about a hand, and the cards that it may name."""

import re
from typing import NamedTuple

from ....model.rules import has_joker
from ..decision import Decision


class Term(NamedTuple):
    """A part of a count. `{}` stands for the cards."""

    text: str
    words: str
    weight: int = 0  # where the search starts


_TERMS = (
    Term("count({} & TRUMP)", "for each trump", 2),
    Term("some({} & RIGHT)", "more for the right bower", 1),
    Term("some({} & LEFT)", "more for the left bower", 1),
    Term("some({} & ACES & TRUMP)", "more for the ace of trump"),
    Term("count({} & ACES & SIDE)", "for each side ace", 1),
    Term("count({} & KINGS & SIDE)", "for each side king"),
    Term("count({} & JACKS & GREEN)", "for each jack of the other colour"),
    Term("(4 - count(suit_of({}) & ACES))", "for each suit that you lack"),
)
_OF_THE_JOKER = Term("some({} & JOKER)", "more for the joker", 2)
_IN_NO_TRUMP = (
    Term("count({} & ACES)", "for each ace", 2),
    Term("count({} & KINGS)", "for each king", 1),
    Term("count({} & KINGS & suit_of({} & ACES))", "more for each king with its ace"),
    Term("count({} & QUEENS)", "for each queen"),
    _TERMS[-1],
)
_SHORT = {
    "some(hand & JOKER)": "joker",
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
_FOR_NO_TRUMP = (
    *(f"count(hand & ACES) >= {least}" for least in (1, 2, 3)),
    *(f"count(hand & KINGS) >= {least}" for least in (1, 2)),
)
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
    text = text.replace("{}", cards)
    for long, short in _SHORT.items():
        text = text.replace(long, short)
    return text


def counted_in(decision: Decision) -> list[str]:
    """The fields that a count is made of."""
    if decision.position.contract:
        return []
    return ["in_next", "in_green"] if decision.colour == "any" else ["hand"]


def terms_at(decision: Decision) -> tuple[Term, ...]:
    if decision.colour == "nt":
        return _IN_NO_TRUMP
    return (_TERMS[0], *[_OF_THE_JOKER] * has_joker(decision.position.rules), *_TERMS[1:])


def term_texts(decision: Decision, cards: str) -> list[str]:
    return [_filled(term.text, cards) for term in terms_at(decision)]


def count_text(decision: Decision, weights: tuple[int, ...], cards: str) -> str:
    parts = zip(weights, term_texts(decision, cards), strict=True)
    text = " + ".join(f"{weight} * " * (weight != 1) + term for weight, term in parts if weight)
    return text.replace("+ -1 * ", "- ").replace("+ -", "- ") or "0"


def tests_at(decision: Decision) -> list[str]:
    """The plainest come first, and win any tie."""
    own = [_filled(text, cards) for cards in counted_in(decision) or ["hand"] for text in _OF_TRUMP]
    tests = [*own, *_OF_THE_REST, *_OF_THE_UPCARD]
    if has_joker(decision.position.rules):
        tests = ["joker", *tests, "some(upcard & JOKER)"]
    if decision.colour in ("nt", "any") and decision.position.rules.no_trump:
        tests += _FOR_NO_TRUMP
    if decision.position.contract:
        return tests + [*_IN_PLAY] * bool(decision.trick)
    waiting = {"ordered": ["in_next", "in_green"], "next": ["in_green"], "green": ["in_next"]}
    waiting["nt"] = waiting["ordered"]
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
    return [
        "lowest(legal)",
        *_SIDE_CARDS,
        *_PLAYS * bool(decision.trick or decision.position.question == "give"),
    ]
