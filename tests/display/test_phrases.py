import pytest

from sim import PlayView, study
from sim.display.phrases import condition_words, formula_words
from sim.model.formulas import read_named
from sim.model.rules import Rules
from sim.questions.study.decision import read_decision
from sim.questions.study.rule import vocabulary


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("trumps >= 2 and not right", "at least two trump and no right bower"),
        ("side_aces == 1 or suits < 3", "either exactly one side ace or at most two suits"),
        ("not (left or hand & JACKS & GREEN)", "no left bower and no green jack"),
        ("card_at(1, seat) == RIGHT", "the right bower played by you to trick 1"),
        ("count(in_green & TRUMP) > 2", "at least three trump in green"),
        ("trumps * 2 > suits", "trumps * 2 > suits"),
    ],
)
def test_a_condition_in_words(text, words):
    assert condition_words(text) == words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("lowest(hand & TRUMP)", "lowest trump"),
        ("small=lowest(hand & TRUMP)", "small"),
        ("right=hand & RIGHT", "right"),
        ("trumps=2", "exactly two trump"),
        ("leading and trumps=2", "the lead and exactly two trump"),
    ],
)
def test_a_name_comes_before_a_lone_equals_sign(text, words):
    assert formula_words(read_named(text, PlayView, "--by")) == words


@pytest.mark.parametrize("asked", [{}, {"round": 2, "suit": "any"}, {"bids": "order", "trick": 2}])
def test_all_that_a_rule_can_say_has_words(asked):
    decision = read_decision(Rules(), 1, **asked)
    told = [
        condition_words(t, holds) for t in vocabulary.tests_at(decision) for holds in (False, True)
    ]
    told += [
        formula_words(read_named(card, PlayView, "--try")) for card in vocabulary.cards_at(decision)
    ]
    assert [words for words in told if {*"&_=<>("} & {*words}] == []


def test_rows_are_named_in_words_and_groups_that_disagree_are_not_pooled():
    found = study(1, by="trumps,right", deals=20_000, seed=1, bidder="points", player="basic")
    rows = [label.get_text() for label in found.plot().axes[0].get_yticklabels()]
    assert "two trump, no right bower" in rows
    assert "Taken together" not in str(found)
