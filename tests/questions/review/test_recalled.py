"""One hand from memory, one player's decisions, and records with forgotten cards."""

import json
from pathlib import Path

import pytest

from sim import EuchreError, review
from tests.questions.review.test_review import QUICK, graded
from tests.records.test_egn import HANDS, TRICKS, changed, record

pytestmark = pytest.mark.slow

SOUTH = {"hand": HANDS[2], "up": "9h", "seat": 2, "bids": "pass order"}


def grades(game, name=None):
    return [decision.grade for decision in game.decisions if name in (None, decision.player)]


def test_a_hand_from_memory_is_graded_as_in_the_record(tmp_path):
    whole = graded(record(hands=HANDS), tmp_path)
    (recalled,) = review(**SOUTH, played=" ".join(TRICKS), rules="stick", **QUICK).games
    only = graded(record(hands=HANDS), tmp_path, who=" s ")
    assert grades(recalled) == grades(only) == grades(whole, "S") != grades(whole)
    assert (recalled.ungraded, recalled.final_score) == (0, (0, 1))


def test_the_command_gives_each_decision_its_reasons(command):
    flags = [part for name, value in SOUTH.items() for part in (f"--{name}", value)]
    flags += ["--played", "Xc 9c Ac Xx Td Xx Ad Ks", "--score", "3-8", "--seed", 1]
    (game,) = json.loads(command("review", *flags, "--json").stdout)["games"]
    bid, card = game["deals"][0]["decisions"]
    assert (game["initial_score"], card["best"], card["mistake"]) == ([8, 3], "Qh", True)
    assert all({*reason} >= {"fact", "chance", "gain"} for reason in bid["why"] + card["why"])
    told = " ".join(command("review", *flags, "--html", "page.html").stdout.split())
    assert "The costliest decision was the card to trick 2" in told
    assert card["why"]
    assert card["reason"]["text"] in told
    assert card["reason"]["text"] in Path("page.html").read_text("utf-8")


def test_a_dealer_need_not_recall_the_discard():
    dealer = {"hand": HANDS[0], "up": "9h", "seat": 4, "bids": "pass order", **QUICK}
    whole, part = (review(**dealer, played=" ".join(t)).games[0] for t in (TRICKS, TRICKS[:2]))
    assert str(grades(whole)[0].move) == "9d"
    assert str(grades(part)[0].move) == "9d"  # or it would have had to follow to trick 2
    first = review(**dealer, played="Th Jh 9s 9h").games[0]
    assert {*grades(first)[0].discards} == {"9d", "Ah", "Qc", "Jc", "Ts"}


def test_moves_after_a_forgotten_card_in_a_record_are_graded(tmp_path):
    whole, forgetful = (graded(record(t), tmp_path, who="S") for t in (TRICKS, changed("Tc", "Xc")))
    assert [g.move for g in grades(forgetful)] == [g.move for g in grades(whole)]
    assert "Xc" in grades(forgetful)[-1].position.keywords()["played"]


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        (SOUTH | {"bids": None}, "--bids"),
        (SOUTH | {"who": "Ann"}, "Ann"),
        (SOUTH | {"played": "Tc Ks"}, "revoke"),
        (SOUTH | {"reading": "minds"}, "people"),
        ({}, "--hand"),
    ],
)
def test_refusals(asked, cause):
    with pytest.raises(EuchreError, match=cause):
        review(**asked)
