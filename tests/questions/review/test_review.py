import collections
import json
from pathlib import Path

import numpy as np
import pytest

from sim import advise, review
from sim.records.egn.writing import game_data, write_document
from tests.games import played_game
from tests.records.test_egn import HANDS, SHARED, TRICKS, needs_shared, record

QUICK = {"precision": 0.05, "seed": 1}
HOSTILE = "<script>x</script>\x1b[2J$\\y$"


def saved(data, path):
    Path(path).write_text(json.dumps(data))
    return path


def graded(data, folder, **options):
    return review(saved(data, folder / "game.egn"), **QUICK | options).games[0]


def test_a_blunder_costs_what_the_advisor_says_and_tops_the_list(tmp_path):
    game = graded(record(["Tc 9c Ac Jc", "Td 9d Ad Ks"], HANDS, discard="Ts"), tmp_path)
    worst = game.worst()[0].to_dict()
    assert (worst["player"], worst["move"], worst["best"]) == ("S", "Ks", "Qh")
    options = advise(**worst["position"], rules="stick", deals=20_000, seed=9).options
    lost = options[0].points.mean - options[-1].points.mean
    assert worst["cost"]["mean"] == pytest.approx(lost, abs=0.1)
    assert worst["win_cost"]["mean"] == pytest.approx(options[-1].behind_best.mean, abs=0.01)
    assert game.total(2).mean == pytest.approx(
        sum(d.grade.cost.mean for d in game.decisions if d.chair == 2)
    )


def test_a_grade_does_not_depend_on_cards_that_the_seat_could_not_see(tmp_path):
    swapped = [HANDS[0], HANDS[1].replace("9s", "As"), HANDS[2], HANDS[3].replace("Qs", "Jd")]
    first, second = (
        [d.grade for d in graded(record(TRICKS[:2], hands), tmp_path).decisions if d.chair == 2]
        for hands in (HANDS, swapped)
    )
    assert first == second != []


@pytest.mark.slow
def test_a_dealer_whose_discard_is_missing_is_graded_over_what_it_could_have_been(tmp_path):
    calls = {"calls": ["Pass", "Pass", "Pass", "Order"]}
    blind = graded(record(discard=None, **calls), tmp_path)
    dealers = [decision.grade for decision in blind.decisions if decision.chair == 0]
    chances = dealers[0].discards
    assert (blind.ungraded, dealers[0].position.question) == (1, "bid")  # only the discard itself
    assert (set(chances), sum(chances.values())) == ({"9d", "Jd", "Kd", "As"}, pytest.approx(1))
    expected = collections.Counter()
    for card, chance in chances.items():
        for grade in (d.grade for d in graded(record(discard=card, **calls), tmp_path).decisions):
            if grade.position.seat == 4 and grade.position.question != "discard":
                expected[grade.move] += chance * grade.cost.mean
    assert {grade.move: grade.cost.mean for grade in dealers} == pytest.approx(expected)


def test_by_the_score_a_donation_is_no_mistake(tmp_path):
    data = record([], ["Ah Kh Jd Ac As", "9c Tc 9d Td 9s"], calls=["Order"], discard=None)
    data["deals"][0]["initialState"]["upCard"], data["metadata"]["initialScore"] = "Jh", [6, 9]
    usual, by_points, by_score = (
        graded(data, tmp_path, precision=None, **asked).decisions[0].to_dict()
        for asked in ({}, {"by_points": True}, {"by_score": True})
    )
    assert [each["mistake"] for each in (usual, by_points, by_score)] == [False, True, False]
    assert (usual["best"], usual["win_cost"]["mean"], usual["position"]["score"]) == ("h", 0, "9-6")
    assert by_points["cost"]["low"] > 0.05
    assert by_points["win_cost"]["high"] < -0.05
    assert "score" not in by_points["position"]
    assert by_score["cost"] == by_score["win_cost"]


@pytest.mark.slow
def test_random_play_loses_more_than_strong_play_and_the_chances_end_with_the_game(tmp_path):
    game = played_game("stick,target=4", 2, "solved", "learned,random")
    write_document(game_data(game), tmp_path / "game.egn")
    reviewed = review(tmp_path / "game.egn", **QUICK).games[0]
    lost = [reviewed.total(chair).mean + reviewed.total(chair + 2).mean for chair in (0, 1)]
    assert lost[1] > 3 * lost[0]
    assert len(reviewed.chances) == len(game.deals) + 1
    assert reviewed.chances[-1].mean == (game.final_score[0] >= 4)
    assert 0.4 < reviewed.chances[0].mean < 0.5  # the other team deals first


def test_remarks_go_into_a_copy_and_names_stay_text(command):
    data = record(hands=HANDS, callAnnotations={"1": ["Bold!"]})
    data["metadata"] |= {"players": [HOSTILE, "=cmd", "S", "W"], "title": HOSTILE}
    before = Path(saved(data, "game.egn")).read_bytes()
    flags = ["-n", 200, "--seed", 1, "--html", "page.html", "--plot", "p.png", "--out", "t.csv"]
    run = command("review", "game.egn", "--annotate", "copy.egn", *flags)
    assert (run.exit_code, "\x1b" in run.stdout, Path("game.egn").read_bytes()) == (
        0,
        False,
        before,
    )
    page = Path("page.html").read_text("utf-8")
    assert ("<script" in page, "&lt;script&gt;" in page, "<svg" in page) == (False, True, True)
    assert ",=cmd" not in Path("t.csv").read_text("utf-8")

    command("review", "copy.egn", "--annotate", "again.egn", "-n", 200, "--seed", 1)
    assert Path("again.egn").read_bytes() == Path("copy.egn").read_bytes()
    bidding, play = json.loads(Path("copy.egn").read_text())["deals"][0]["phases"]
    assert [note.lstrip("[?!]")[:10] for note in bidding["callAnnotations"]["1"]] == [
        "Bold!",
        "euchre-sim",
    ]
    assert "euchre-sim: Play Qh" in play["playAnnotations"]["7"][0]
    assert command("review", "game.egn", "--annotate", "./game.egn").exit_code == 2
    assert Path("game.egn").read_bytes() == before


@pytest.mark.slow
def test_a_toss_up_for_the_game_does_not_move_the_points_lost():
    """At 9-9 a sure call and a sure loner both win, though they are two points apart."""
    passed = {"hand": "Jh Jd Ah Kh Qh", "up": "9h", "seat": 1, "bids": "p p p p", "score": "9-9"}
    totals = [review(**passed, seed=seed).games[0].total(0) for seed in range(6)]
    assert 0 < np.ptp([total.mean for total in totals]) < 3 * totals[0].margin < 0.2


@pytest.mark.slow
@needs_shared
def test_a_game_of_a_hundred_hands_is_reviewed():
    rules, path = "stick,target=0,hands=100", SHARED / "comeback.egn"
    (game,) = review(path, who="South", rules=rules, by_points=True, deals=200, seed=1).games
    assert len(game.chances) == 10
    assert game.total(game.players.index("South")).mean > 0


@needs_shared
def test_the_winners_score_comes_first():
    assert "won: 10-8 after" in str(review(SHARED / "left-of-loner.egn", replay_only=True))
