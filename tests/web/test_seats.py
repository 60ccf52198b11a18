"""Getting a seat back, standing in for one, and playing again."""

import json
from unittest import mock

import pytest

from sim import EuchreError, review
from sim.web import limits, server
from sim.web.tables.room import Room
from sim.web.tables.views import room_record, room_shown


def table(rules="stick", friends=True):
    state = {"rules": rules, "seed": 5, "step": 0, "opponents": "casual", "friends": friends}
    return Room("here", 0, state | {"sitters": [None] * 4}, [])


def play_out(room, by_computer=lambda chair: False):
    while (chair := room.game.turn) is not None:
        room.play(chair, next(iter(room.game.legal)), by_computer(chair))


def away(room, chair):
    room.seen[chair] -= limits.GONE_SECONDS + 1


def test_nobody_gets_a_seat_unless_all_who_are_there_agree():
    room = table()
    first, *_ = [room.sit(chair, name) for chair, name in enumerate(("Ann", "Bob", "Cy"))]
    secret = room.knock(0)
    code = room.knock_of(secret).code
    assert room_shown(room, None)["knocks"] == []
    for chair in range(3):
        away(room, chair)
    room.let_in()
    room.seen[1:3] = [room.seen[3]] * 2
    for chair in (1, 2):
        with pytest.raises(EuchreError, match="needs a seat"):
            room.chair_of(secret)
        room.answer_knock(chair, code, True), room.let_in()
    assert room.chair_of(secret) == room.chair_of(first) == 0

    secret = room.knock(0)
    code = room.knock_of(secret).code
    room.answer_knock(1, code, True), room.answer_knock(2, code, True), room.let_in()
    room.answer_knock(0, code, False)
    with pytest.raises(EuchreError, match="needs a seat"):
        room.chair_of(secret)


def test_only_a_seat_that_is_idle_or_gone_can_be_taken(monkeypatch):
    room = table()
    for chair, name in enumerate(("Ann", "Bob", "Cy")):
        room.sit(chair, name)
    room.sitters[1].agrees = True
    room.deal()
    with pytest.raises(EuchreError, match="Ann is here"):
        room.take_from(0, False)
    monkeypatch.setattr(limits, "IDLE_SECONDS", 0)
    with pytest.raises(EuchreError, match="Cy is here"):
        room.take_from(2, True)
    room.take_from(0, False)
    assert (room.computers_turn, room.aids) == (True, False)
    away(room, 2)
    assert room.aids


def test_moves_that_the_computer_made_are_charged_to_nobody(tmp_path):
    room = table("stick,target=50")
    room.sit(0, "Ann"), room.sit(2, "Cy"), room.deal()
    room.sit(1, "Late")
    play_out(room, lambda chair: chair != 0), room.deal()
    play_out(room, lambda chair: chair in (0, 3))
    (tmp_path / "a.egn").write_text(json.dumps(room_record(room)))
    (game,) = review(tmp_path / "a.egn", deals=10, player="basic", by_points=True).games
    graded = {(decision.deal, decision.chair) for decision in game.decisions}
    assert (graded, game.ungraded) == ({(1, 0), (1, 3), (2, 1), (2, 2), (2, 3)}, 0)


@pytest.mark.parametrize("friends", [False, True])
def test_a_finished_game_is_reopened_only_by_one_who_plays_alone(friends):
    room = table("stick,target=1", friends)
    room.sit(0, "Ann"), room.deal(), play_out(room)
    assert (room.last_move(0) is None) == friends


def test_another_game_keeps_the_people_and_the_tally():
    room, fresh = table("stick,target=1"), table()
    secrets = room.sit(0, "Ann"), room.sit(1, "Bob")
    room.deal(), play_out(room), room.carry_to(fresh)
    fresh.change_chairs(1, 2), fresh.be_ready(0)
    assert ([*map(fresh.chair_of, secrets)], fresh.waiting_for, fresh.game.hands) == (
        [0, 2],
        [2],
        0,
    )
    assert [fresh.wins_of(0), fresh.wins_of(2)] == [points > 0 for points in room.game.score]


def test_the_invitation_has_the_machines_own_address(monkeypatch):
    probe = mock.MagicMock()
    probe.__enter__().getsockname.return_value = ("192.168.1.20", 5)
    monkeypatch.setattr(server.socket, "socket", lambda **_: probe)
    assert server._on_the_network() == "192.168.1.20"
