"""One table stands behind every answer."""

import json
import threading
from pathlib import Path

import pytest

from sim import EuchreError, Stopped, advise, chart, compare, equity, match, review, simulate, study
from sim.results.estimate import difference
from sim.table.practice import sit_down

BID = {"hand": "Jh Qh Ac 9c Ts", "up": "9h", "seat": 2}
CARD = {"hand": "Js Kd Jd Th 9h", "up": "Td", "seat": 3, "bids": "p p p d", "played": "Ah Jh"}
SMALL = {"deals": 400, "seed": 1}


def outright(seat, *others):
    sides = [("solved", "learned"), *((name, name) for name in others)]
    bidders, players = zip(*(sides[(place - seat + 1) % 4] for place in range(4)), strict=True)
    return {"bidder": [*bidders], "player": [*players]}


@pytest.mark.parametrize("asked", [BID, CARD, BID | {"score": "8-9"}])
def test_the_default_is_club_in_the_three_other_seats(asked):
    usual = advise(**asked, **SMALL)
    named = advise(**asked, **SMALL, **outright(asked["seat"], "club", "club", "club"))
    assert usual.options == named.options != advise(**asked, **SMALL, table="strong").options
    assert usual.table == usual.to_dict()["table"] == named.table == "club"
    assert "The others are club players." in str(usual)


def test_three_names_go_round_from_the_left():
    advice = advise(**BID, **SMALL, table="casual, club,strong")
    assert advice.bidders == ("solved", "solved", "casual", "club")
    assert advice.table == "casual,club,strong"
    assert "casual on the left, club as partner and strong on the right" in str(advice)
    assert "--table casual,club,strong" in advice.markdown()


def test_what_is_not_named_outright_is_the_tables():
    advice = advise(**BID, **SMALL, table="casual", bidder="points")
    assert advice.bidders == ("points",) * 4
    assert advice.players == ("casual", "learned", "casual", "casual")
    assert advise(**BID, **SMALL, reading="exact").table == "strong"
    assert advise(**BID, **SMALL, reading="exact", table="casual").table == "casual"


def test_a_softened_seat_plays_on_as_club():
    odd = {"hand": "9c Tc Kh Qh 9d", "up": "Ah", "seat": 1, "bids": "p p p p p s alone"}
    softened = advise(**odd, **SMALL, table="never+basic")
    assert softened.softened == [2]
    assert softened.options == advise(**odd, **SMALL, table="club,never+basic,never+basic").options


def test_a_searcher_at_the_table_has_a_stand_in_and_says_so():
    advice = advise(**CARD, **SMALL, table="expert")
    assert advice.table == "solved+expert:4096"
    assert any("stands in" in caveat for caveat in advice.caveats)


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"table": "clubb"}, "Did you mean 'club'"),
        ({"table": "club,casual"}, "one name, or three"),
        ({"table": ""}, "A side is"),
        ({"reading": "bids"}, "--table strong"),
    ],
)
def test_a_bad_table_is_refused(asked, cause):
    with pytest.raises(EuchreError, match=cause):
        advise(**BID, **asked)


def test_the_verdict_is_checked_at_the_other_tables():
    donation = advise("Qc Tc Kd 9d Ts", "Jh", 1, score="9-6", seed=1, deals=4000)
    assert [check.table for check in donation.robust] == ["strong", "club", "casual"]
    assert [check["bidder"] for check in donation.to_dict()["robust"]] == [
        "solved",
        "club",
        "casual",
    ]
    sure = advise("Jh Jd Ah Kh Qh", "9h", 1, **SMALL)
    assert "That holds against strong and casual players too." in str(sure)
    assert len(advise(**BID, **SMALL, robust=True).robust) == 5


@pytest.mark.slow
def test_a_verdict_that_changes_elsewhere_says_what_to_do_there():
    asked = {"hand": "Ac Js 9s Kd Ah", "up": "Qd", "seat": 2, "rules": "go-under,stick", "seed": 1}
    asked |= {"bids": "4 under p p p p p p h", "played": "9h Ah Qh Jd 9d Qs Kd Td"}
    advice = advise(**asked)
    (check,) = (check for check in advice.robust if check.table == "casual")
    assert check.changes
    assert check.best == advise(**asked, table="casual").best.option == "Ac"
    assert "casual players, lead Ac." in str(advice)


def test_a_table_seats_all_four_where_nobody_asks():
    named = {"bidder": "casual", "player": "casual", "seed": 1}
    assert simulate(500, table="casual", seed=1).to_dict() == simulate(500, **named).to_dict()
    assert simulate(9).table == "strong"
    assert compare("stick", "redeal", 9, table="club").table == "club"
    assert equity(9, table="guide+basic").table == "guide+basic"
    assert match("strong", "points", deals=9, table="casual").to_dict()["sides"] == [
        "solved+learned",
        "points+casual",
    ]


@pytest.mark.slow
def test_a_study_of_one_hand_and_a_chart_are_at_the_advisors_table():
    advice = advise("Jh Jd Ah 9c 9s", "Kh", 1, deals=20_000, seed=1)
    where = "dealt == RIGHT | LEFT | ACES & TRUMP | NINES & GREEN"
    studied = study(1, "Kh", where=where, deals=20_000, seed=2)
    points = {option.option: option.points for option in advice.options}
    for option in studied.options:
        same = points[{"call": "h", "alone": "h alone"}.get(option.option, "pass")]
        assert abs((gap := difference(option.points, same)).mean) < 4 * gap.stderr
    charted = chart(3, "K", deals=1000, seed=1)
    assert (studied.table, charted.table, charted.bidders[2]) == ("club", "club", "solved")


@pytest.mark.slow
def test_a_hint_and_the_review_of_that_move_are_one_answer(command):
    hints = {}
    with sit_down(out="game.egn", table="casual", rules="target=2", seed=3) as game:
        while not game.over:
            if game.turn is None:
                game.deal_next()
            elif not game.step():
                hint = game.hint(0)
                hints[repr(hint.to_dict()["position"])] = hint
                game.play(0, hint.best.option)
        game.save()
    reviewed = review("game.egn", who="You", seed=3)
    assert reviewed.table == "casual"
    assert reviewed.games[0].decisions
    for decision in (each.to_dict() for each in reviewed.games[0].decisions):
        assert decision["best"] == decision["move"] == hints[repr(decision["position"])].best.option
    assert review("game.egn", table="strong", replay_only=True).table == "strong"
    record = json.loads(Path("game.egn").read_text())
    record["metadata"]["title"] = record["metadata"]["title"].replace("casual", "sampler:x")
    Path("game.egn").write_text(json.dumps(record))
    assert review("game.egn", replay_only=True).table == "club"


def test_a_stop_while_the_chances_are_refined_gives_the_answer_so_far():
    stop, units = threading.Event(), []

    def watch(progress):
        units.append(progress.unit)
        if progress.unit == "hands" and "deals" in units:
            stop.set()

    asked = {"table": "guide+basic", "bidder": "bold", "player": "basic", "rules": "target=97"}
    with pytest.raises(Stopped) as stopped:
        advise(**BID, score="96-95", precision=0.0005, progress=watch, stop=stop, seed=1, **asked)
    assert stopped.value.result.partial
    assert 0 < stopped.value.result.best.win.mean < 1
