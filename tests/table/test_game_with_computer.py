"""Games, lessons and drills driven as a face drives them, with no terminal."""

import collections
import contextlib
import re
import shutil
import sys
from unittest.mock import Mock

import pytest

from sim import EuchreError, review
from sim.model.bids import Bid
from sim.model.cards import Card
from sim.model.order import Phase
from sim.policies.lineup import Lineup
from sim.policies.table import Table
from sim.run.chunks import Runner
from sim.table.coach import Coach
from sim.table.computer import Computer
from sim.table.drill import Drill
from sim.table.learner import Learner, progress_file
from sim.table.lesson import Attempt, is_done
from sim.table.practice import sit_down
from sim.table.syllabus import read_lessons

QUICK = {"bidder": "points", "player": "basic", "seed": 3}


@pytest.fixture(autouse=True)
def no_terminal(monkeypatch):
    for stream in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, stream, Mock(spec=[]))  # any use of one is an error


@pytest.fixture
def seated(tmp_path):
    with contextlib.ExitStack() as games:
        yield lambda seats: games.enter_context(
            sit_down(out=tmp_path / "a.egn", seats=seats, **QUICK)
        )


def coached(rules=None):
    computer = Computer(Lineup.read(rules, "points", "basic"), 1)
    return (
        computer,
        Coach(Table.of_game(computer.lineup), computer.lineup.rules, 1, Runner(1)),
        Learner(pytest.fail),
    )


def play_out(game, choose):
    while not game.over:
        if game.turn is None:
            game.deal_next()
        game.advance()
        if game.waiting:
            game.play(game.turn, choose(game.view(game.turn)))


@pytest.mark.parametrize("seats", [[1], [2], [3], [4], [1, 3], [2, 3], [1, 2, 3, 4]])
def test_any_chairs_may_be_people_and_are_again_when_the_game_goes_on(seats, seated, tmp_path):
    game, asked = seated(seats), set()

    def choose(view):
        asked.add(game.turn + 1)
        return str(view.legal[-1])

    play_out(game, choose)
    game.save()
    assert asked == set(seats)
    assert max(game.score) >= 10
    assert review(game.path, replay_only=True).games[0].final_score == game.score
    with sit_down(resume=shutil.copy(game.path, tmp_path / "b.egn")) as again:
        assert again.people == game.people


def test_a_view_holds_no_card_that_its_seat_has_not_seen(seated):
    game, discards = seated([1, 2, 3, 4]), set()

    def choose(view):
        story = game.record.deals[-1].story
        for seen in map(game.view, range(4)):
            cards = {
                Card(*map(int, pair)) for pair in re.findall(r"rank=(\d), suit=(\d)", repr(seen))
            }
            assert cards == {*story.hands[seen.seat - 1], story.up, *story.played}
            assert bool(seen.legal) == (seen.seat == view.seat)
        discards.add(story.discard)
        return game.usual()

    play_out(game, choose)
    assert len(discards) > 3


def test_a_move_out_of_turn_or_against_the_rules_changes_nothing(seated):
    game = seated([1, 2])
    game.deal_next()
    before, up = game.record, game.view(0).position.up
    for chair, move, cause in [
        (1, "pass", "turn"),
        (0, up, "bid is due"),
        (0, Bid(up.suit ^ 1), "Only"),
    ]:
        with pytest.raises(EuchreError, match=cause):
            game.play(chair, move)
    with pytest.raises(EuchreError, match="not over"):
        game.deal_next()
    assert (game.undo(0), game.record) == (False, before)
    game.play(0, game.hint(0).best.option)
    assert (game.undo(0), game.record) == (True, before)


def test_a_lesson_is_taken_and_remembered():
    *_, learner = coached()
    lesson, verdicts = read_lessons()[1], collections.Counter()
    sitting = Attempt(lesson, learner)
    while not sitting.done:
        while sitting.asked:
            for move in sitting.view.legal:
                verdicts[verdict := sitting.answer(move).verdict] += 1
                if verdict != "wrong":
                    break
        assert sitting.view.order.phase is Phase.ENDED
        sitting.next_hand()
    assert verdicts["right"] + verdicts["fine"] == sum(len(hand.questions) for hand in lesson.hands)
    assert sitting.slips == verdicts["wrong"] > 0
    assert is_done(lesson, Learner(pytest.fail))


def test_a_drill_marks_each_answer():
    drill, costs = Drill("call", 3, *coached()), []
    while not drill.done:
        costs.append(drill.answer(drill.next_decision().legal[-1]).cost.mean)
    assert drill.today == drill.ever == {"asked": 3, "right": costs.count(0), "lost": sum(costs)}


def test_progress_that_the_first_release_kept_on_a_mac_is_still_found(tmp_path, monkeypatch):
    monkeypatch.delenv("EUCHRE_SIM_DATA")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr("platformdirs.user_data_dir", lambda *_, **__: str(tmp_path / "Library"))
    assert progress_file() == tmp_path / "Library" / "progress.json"
    (earlier := tmp_path / "euchre-sim" / "progress.json").parent.mkdir()
    earlier.touch()
    assert progress_file() == earlier
