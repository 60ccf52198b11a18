import contextlib
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sim import EuchreError
from sim.model.cards import PACK, SUITS, spelt
from sim.model.parse.cards import read_card, read_cards, read_hand, read_suit

TYPED = json.loads((Path(__file__).parent.parent / "cases" / "typed.json").read_text("utf-8"))
UP = read_card(TYPED["upcard"], "upcard")
MORE = [
    "J ♥ J ♦ A ♥ 10 ♥ 9 ♣",
    "H: J A 10 D: J C: 9",
    "right bower, left, Ah Th 9c",
    ["Jh", "Jd", "Ah", "Th", "9c"],
]


@pytest.mark.parametrize("text", TYPED["same_hand"] + MORE)
def test_a_hand_reads_the_same_however_it_is_typed(text):
    assert sorted(map(str, read_hand(text, UP))) == sorted(TYPED["hand"].split())


@pytest.mark.parametrize(
    "case", [*TYPED["refused"], {"text": "Jh Jd A Th 9c", "cause": "A has no suit"}]
)
def test_a_bad_hand_is_refused_for_its_cause(case):
    with pytest.raises(EuchreError) as refusal:
        read_hand(case["text"], UP)
    assert case["cause"].lower() in str(refusal.value).lower()


@given(st.permutations(PACK), st.booleans())
def test_what_is_printed_reads_back_in_order(pack, symbols):
    assert read_cards(spelt(pack, symbols)) == tuple(pack)


@given(st.text("9TJQKANRL10cdhs♥♣ ,-x\x1b", max_size=14))
def test_any_text_is_cards_or_a_refusal(text):
    with contextlib.suppress(EuchreError):
        assert set(read_cards(text, 0)) <= set(PACK)


@pytest.mark.parametrize("text", ["h", "H", "hearts", "Heart", "♥", "♡", "♥️"])
def test_suits(text):
    assert SUITS[read_suit(text)] == "h"
