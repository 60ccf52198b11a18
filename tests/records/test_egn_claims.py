"""House rules in records, both ways."""

import dataclasses
import json
import re
from pathlib import Path

import numpy as np
import pytest

from sim import EuchreError, advise, fit, review, simulate
from sim.model.cards import bits, cards_in
from sim.model.parse.cards import read_cards
from sim.model.parse.rules import read_rules
from sim.records.egn.writing import game_data, write_document
from sim.records.reading import read_records
from tests.engine.game.test_house_rules import mixes
from tests.games import played_game
from tests.records.test_egn import HANDS, TRICKS, record

pytestmark = pytest.mark.slow


def game_in(data, path):
    path.write_text(json.dumps(data))
    _, records, errors = read_records(path)
    if errors:
        raise EuchreError(errors[0])
    return records[0]


@pytest.mark.parametrize("rules", [*mixes(12)], ids=str)
def test_a_game_under_any_rules_is_read_back_whole(rules, tmp_path):
    game = played_game(rules, 5, "random,club")
    read = game_in(game_data(game), tmp_path / "game.egn")
    if not any(deal.story.bids and not deal.story.contract for deal in game.deals):
        game = game.under(dataclasses.replace(rules, redeal_by=read.game.rules.redeal_by))
    assert (read.game, read.warnings) == (game, [])


def test_games_with_claims_are_reviewed_and_fitted(tmp_path):
    rules = "defend-alone=any,go-under,misdeal=ace-no-face,must-hold-trump,hands=6"
    write_document(game_data(played_game(rules, 2, "random,club")), path := tmp_path / "game.egn")
    result = review(path, deals=60, seed=1, by_score=True, bidder="points")
    (game,) = result.games
    assert {"swap", "defence", "bid", "card"} <= {d.grade.position.question for d in game.decisions}
    assert (game.ungraded, game.chances[-1].mean) == (
        0,
        (1 + np.sign(np.subtract(*game.final_score))) / 2,
    )
    result.annotate(tmp_path / "copy.egn")
    assert fit(tmp_path / "copy.egn", seed=1).likelihood["club"].mean > -3


def test_a_lone_defender_who_euchres_scores_four(tmp_path):
    tricks = ["Ad Kd", "Jd Th", "Ah Qh", "Ac Kc", "Qc As"]
    data = record(
        tricks, ruleset={"defend_alone": True}, isAlone=True, aloneDefender=1, discard=None
    )
    game = game_in(data, tmp_path / "game.egn").game
    assert (game.final_score, game.deals[0].story.contract.out) == ((0, 4), {3, 4})


def test_any_swap_that_is_recorded_is_taken(tmp_path):
    exchange = [{"receiver": 2, "cards": ["Jh", "Kh", "Qh"]}]
    data = record(TRICKS, HANDS, {"farmers": True}, cardExchanges=exchange)
    story = game_in(data, tmp_path / "game.egn").game.deals[0].story
    assert (story.opening.under, story.hands[1]) == (2, cards_in(bits(read_cards(HANDS[2]))))
    assert review(tmp_path / "game.egn", deals=50, seed=1).games[0].final_score == (1, 0)


@pytest.mark.parametrize(
    ("bidding", "cause"),
    [
        ({"aloneDefender": 0}, "one of the makers"),
        ({"aloneDefender": 7}, "chairs are 0 to 3"),
        ({"cardExchanges": [{"sender": 0, "receiver": 2, "cards": ["Ah"]}]}, "partners_best"),
        ({"cardExchanges": [{"receiver": chair, "cards": []} for chair in (1, 2)]}, "one seat"),
    ],
)
def test_refusals(bidding, cause, tmp_path):
    with pytest.raises(EuchreError, match=cause):
        game_in(record(**bidding), tmp_path / "game.egn")


def test_a_practice_game_with_claims_is_saved_and_goes_on_the_same(command):
    rules = "defend-alone=any,go-under,misdeal=ace-no-face,super-euchre,hands=4"
    flags, moves = ("--rules", rules, "--seed", 4, "--bidder", "club"), "2\n1\n3\n4\n5\n"
    whole = command("practice", *flags, "--out", "whole.egn", typed=moves * 99)
    assert "Your choice >" in whole.stdout
    assert not re.search(r"(Left|Right|Partner) keeps the hand", whole.stdout)
    game = read_records("whole.egn").records[0].game
    assert (game.length, str(game.rules)) == (len(game.deals), str(read_rules(rules)))
    command("practice", *flags, "--out", "part.egn", typed="")
    command("practice", "--resume", "part.egn", typed=moves * 99)
    assert Path("part.egn").read_text() == Path("whole.egn").read_text()


def test_a_long_game_is_written_within_the_formats_limits_and_read_back_whole(tmp_path):
    game = played_game("stick,hands=100,defend-alone=any,misdeal=ace-no-face", 5, "random", "basic")
    data = game_data(game)
    parts = [each["gameData"] for each in data["games"]]
    assert [len(part["deals"]) for part in parts] == [100, len(game.deals) - 100]
    assert parts[1]["metadata"]["initialScore"] == [*game.scores[100]]
    assert all(len(part["metadata"]["description"]) <= 1024 for part in parts)
    biddings = [deal["phases"][0] for part in parts for deal in part["deals"]]
    assert {bidding["isAlone"] for bidding in biddings if "aloneDefender" in bidding} == {True}
    assert any(
        d.story.contract and d.story.contract.defender and not d.story.contract.alone
        for d in game.deals
    )
    read = game_in(data, tmp_path / "game.egn")
    assert (read.game, read.warnings) == (game, [])


def test_a_euchred_loner_may_give_three(tmp_path):
    game = played_game("stick,lone-euchre=3", 5, "random,solved")
    assert 3 in {max(deal.points) for deal in game.deals}
    assert game_in(game_data(game), tmp_path / "game.egn").game == game
    thin = {
        "hand": "9h Th Ac 9c Ts",
        "up": "Qh",
        "seat": 1,
        "score": "4-4",
        "deals": 500,
        "seed": 1,
    }
    *_, alone = advise(**thin, rules="lone-euchre=3").options
    assert (alone.outcomes["-3"] > 0.8, sum(alone.outcomes.values())) == (True, pytest.approx(1))
    loners = [
        simulate(200_000, rules=f"lone-euchre={n}", seed=1).rates["loner"].mean for n in (2, 3, 4)
    ]
    assert loners == sorted(loners, reverse=True)
