import pytest

from sim.model.parse.rules import read_rules
from sim.model.rules import FIELDS, Rules
from sim.web.house_rules import HOUSE_RULES, NUMBERS, PRESETS, rules_told
from sim.web.wording import in_page_words


def test_every_house_rule_has_a_name_and_can_be_chosen():
    ways = [way for rule in HOUSE_RULES for way in rule.ways]
    for way in ways:
        assert {rules_told(read_rules(word)) for word in way.words} == {way.told}
    words = [way.words[0] for way in ways] + [f"{n.word}={n.most}" for n in NUMBERS]
    chosen = [read_rules(word) for word in (*words, *PRESETS.values())]
    assert {f for rules in chosen for f in FIELDS if getattr(rules, f) != getattr(Rules(), f)} == {
        *FIELDS
    }


@pytest.mark.parametrize(
    ("told", "plain"),
    [
        (
            "9 deals; rules stick,defend-alone=any; strong players (bidding solved; play learned).",
            "9 deals; Stick the dealer + Defend alone against any call; strong players.",
        ),
        ("More under redeal,target=5.", "More under Game to 5."),
        ("A score needs --hands-left too, not -1.", "A score needs the hands left too, not -1."),
        ("Give the upcard, as --up 9h.", "Give the upcard."),
        (
            "Cannot read --where: no.\n  learned --x",
            "Cannot read the condition: no.\n  learned --x",
        ),
    ],
)
def test_the_terminals_words_are_put_for_the_page(told, plain):
    assert in_page_words(told) == plain
