"""Advice under the joker, partner's best and no-trump."""

import itertools
import re

import numpy as np
import pytest

from benchmarks.rejection import errors_against, fitting_deals
from sim import EuchreError, advise, simulate
from sim.model.parse.position import read_position
from sim.model.parse.rules import read_rules
from sim.policies.table import Table
from sim.records.replay import story_in

MIXES = [
    "stick,joker,defend-alone,go-under",
    "stick,joker=hearts,partners-best",
    "stick,no-trump,partners-best=blind,lone-must-march",
]
LONER = {"hand": "Jh Jd Ah Kc 9s", "up": "9h", "seat": 1, "rules": "partners-best"}


def stories(rules, hands, **seated):
    rows = simulate(hands, rules=rules, seed=3, **seated).rows()
    return [story_in(row, read_rules(rules)) for row in rows.itertuples()]


def is_unusual(story):
    return story.contract and (story.exchanged or story.contract.trump > 3 or str(story.up) == "B")


def ask(position, **more):
    return advise(**position.keywords(), rules=position.rules, seed=1, **more)


@pytest.mark.parametrize("rules", MIXES)
def test_every_position_is_read_back_from_its_words(rules):
    questions = set()
    for story in stories(rules, 150, bidder="random", player="random"):
        for turn in story.turns():
            assert read_position(story.rules, **turn.position.keywords()) == turn.position
            assert turn.move in turn.position.moves()
            questions.add(turn.position.question)
    assert ("give" in questions) == ("partners-best" in rules)


@pytest.mark.parametrize("rules", MIXES)
@pytest.mark.parametrize("hands", [2, pytest.param(25, marks=pytest.mark.slow)])
def test_every_decision_has_a_reason_in_the_words_of_its_game(rules, hands):
    for story in itertools.islice(filter(is_unusual, stories(rules, 600, table="club")), hands):
        for turn in story.turns():
            advice = ask(turn.position, deals=400)
            assert advice.reason or advice.too_close or not turn.position.equals()[1:]
            told = " ".join(
                [advice.reason.text if advice.reason else "", *(w.fact for w in advice.why)]
            )
            assert not re.search(r"\bB\b|None|\bnt\b", told)
            if turn.position.question == "card" and story.contract.trump > 3:
                assert not re.search(r"(?<!no-)trump|bower|ruff", told)


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        "stick,joker",
        "stick,no-trump",
        *(f"stick,partners-best={way}" for way in ("after", "blind")),
    ],
)
@pytest.mark.parametrize("table", ["strong", "club"])
def test_values_are_those_of_rejection_sampling(rules, table):
    found = []
    for number, story in enumerate(filter(is_unusual, stories(rules, 1500, table=table))):
        early = [
            p
            for turn in story.turns()
            if (p := turn.position).question == "card" and len(p.played) < 7 and p.equals()[1:]
        ]
        if len(found) < 24 and early:
            position = early[number % len(early)]
            lineup = Table.read(table, None, None, "exact").lineup(story.rules, position.seat)
            if len(deals := fitting_deals(position, lineup, 1500, 200_000)) >= 100:
                advice = ask(position, table=table, reading="exact", deals=3000)
                found += errors_against(advice, position, deals, lineup)
    assert len(found) > 15
    assert np.abs(found).max() < 4
    assert np.mean(np.square(found)) < 2


def test_partner_gives_a_bower_and_the_loner_throws_a_loser():
    giver = advise("Jd 9c Tc 9s Qd", "9h", 3, bids="order alone", rules="partners-best", seed=1)
    assert (giver.question, giver.best.option) == ("give", "Jd")
    loner = advise(**LONER, bids="order alone give Kh", seed=1, deals=2000)
    assert (loner.question, loner.best.option) == ("discard", "9s")
    assert "Kh" in {card for o in loner.options for card in (o.option, *o.same_as)}


def test_a_blind_loner_throws_one_of_five():
    advice = advise(**LONER | {"rules": "partners-best=blind"}, bids="order alone", deals=500)
    assert {option.option for option in advice.options} == {*LONER["hand"].split()}


def test_the_card_given_is_evidence():
    asked = LONER | {"table": "strong", "reading": "exact", "seed": 1, "deals": 2000}
    after_a_queen, after_a_king = (
        advise(**asked, bids=f"order alone give {card} return 9s").holdings["Th"].get("3", 0)
        for card in ("Qs", "Kh")
    )
    assert after_a_queen < 0.05 < 0.1 < after_a_king


def test_aces_call_no_trump():
    advice = advise("Ac Kc Ad As Ks", "9h", 1, round=2, rules="no-trump", seed=1, deals=2000)
    assert advice.best.option.startswith("nt")
    assert advice.reason.kind in ("no-trump", "alone")


def test_under_a_turned_up_joker_the_dealer_chooses_only_the_loner():
    asked = {"up": "benny", "seat": 4, "rules": "joker", "bids": "hearts", "seed": 1, "deals": 2000}
    strong, weak = advise("Jh Jd Ah Ac 9s", **asked), advise("9c Tc 9d Ts Qs", **asked)
    assert [option.option for option in strong.options] == ["h alone", "h"]
    assert weak.best.option == "h"


def test_it_says_that_the_people_are_carried_over():
    told = [str(advise("Jh Jd Ah Kc 9s", "9h", 1, rules=r, deals=200)) for r in ("joker", "stick")]
    assert ["carried over" in " ".join(each.split()) for each in told] == [True, False]


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"bids": "order alone"}, "Say which card partner gave"),
        ({"bids": "order alone give Jh"}, "cannot have given Jh"),
        ({"bids": "order alone give Kh return Qs"}, "cannot have returned Qs"),
        ({"bids": "order alone give Kh", "rules": "stick"}, "--rules partners-best"),
        ({"bids": "order alone give Kh", "rules": "partners-best=blind"}, "before you see"),
        ({"bids": "pass order alone give Kh"}, "Only those who saw"),
        ({"up": "B", "rules": "joker"}, "dealer names trump"),
        ({"up": "B"}, "--rules joker"),
        ({"bids": "nt", "rules": "no-trump"}, "round one"),
    ],
)
def test_what_cannot_be_is_refused_for_its_cause(asked, cause):
    with pytest.raises(EuchreError, match=cause):
        advise(**LONER | asked)
