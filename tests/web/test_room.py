"""A table's own rules, with no server."""

import json
import random
import re
import sqlite3
import time

import pytest

from sim import EuchreError
from sim.model.cards import PACK
from sim.web import limits
from sim.web.tables.hall import _secret_seed
from sim.web.tables.ledger import Ledger
from sim.web.tables.room import Room
from sim.web.tables.showing import room_record, room_shown

SEED = 987654321987654321
SPELLINGS = {name: str(card) for card in PACK for name in (str(card), card.symbol)}


def seated(rules="stick", people=4, name="here"):
    state = {"rules": rules, "seed": SEED, "step": 0, "opponents": "casual", "friends": True}
    room = Room(name, 0, state | {"sitters": [None] * 4}, [])
    for chair in range(people):
        room.sit(chair, f"Person {chair}")
    room.deal()
    return room


def move(room):
    room.play(room.game.turn, next(iter(room.game.legal)))


def cards_in(message):
    text = json.dumps(message, ensure_ascii=False)
    return {SPELLINGS[name] for name in re.findall(r"\b(?:10|[9TJQKA])(?:[cdhs]\b|[♣♠♦♥])", text)}


@pytest.mark.parametrize(
    "rules", ["redeal", "stick,defend-alone=any,go-under,misdeal=ace-no-face,hands=12"]
)
def test_no_message_holds_a_card_that_the_seat_may_not_see_or_the_seed(rules):
    room, draw = seated(rules), random.Random(1)
    while not room.game.over:
        if room.game.turn is None:
            assert len(cards_in(room_shown(room, 0))) >= 21
            room.deal()
        deal = room.game.deal
        story, record = deal.story, room_record(room)
        for chair in range(4):
            position, shown = story.position(deal.seat(chair)), room_shown(room, chair)
            known = {*position.hand, *position.swap.given, story.up, *story.played}
            assert {*map(str, position.held)} <= cards_in(shown) <= {*map(str, known)}
            assert str(SEED) not in json.dumps([shown, record])
            assert story.opening.turns == 8 or shown["felt"]["turn"] in (None, position.seat)
        assert len(record["deals"]) == room.game.hands - 1
        assert not cards_in(room_shown(room, None))
        legal = [*room.game.legal]
        room.play(
            room.game.turn,
            "pass" if "pass" in legal and draw.random() < 0.6 else draw.choice(legal),
        )
    assert room_shown(room, 0)["seed"] == str(SEED)


def test_a_tables_seed_is_too_large_to_guess():
    assert min(_secret_seed() for _ in range(5)) > 1 << 32


def test_one_who_comes_late_sees_no_card_of_the_hand_in_play():
    room = seated(people=1)
    room.sit(1, "Late")
    move(room)
    assert (room_shown(room, 1)["felt"], room.game.turn, room.computers_turn) == (None, 1, True)


def test_the_computer_stands_in_for_one_who_has_gone_until_they_are_back():
    room = seated(people=1)
    secret = room.sit(2, "Friend")
    room.sitters[2].since = 0
    move(room), move(room)
    assert not room.computers_turn
    room.seen[2] -= limits.GONE_SECONDS + 1
    assert room.computers_turn
    assert (room.chair_of(secret), room.computers_turn) == (2, False)


def test_undo_needs_everyone_and_stays_in_the_hand():
    room = seated()
    move(room), move(room)
    for sitter in room.sitters:
        with pytest.raises(EuchreError, match="everyone"):
            room.undo(0)
        sitter.agrees = True
    room.undo(0)
    assert (room.game.turn, room.game.deal.story.bids, room.step) == (0, (), 4)
    with pytest.raises(EuchreError, match="no move"):
        room.undo(0)


@pytest.mark.parametrize("name", ["", " ", "x" * 21, "a\x1b[2Jb", "\ud800", "person 0", "east"])
def test_a_name_must_be_printable_and_its_own(name):
    with pytest.raises(EuchreError, match="name"):
        seated(people=1).sit(1, name)


def test_a_table_is_read_back_as_it_was_kept_and_a_second_server_cannot_overwrite_it(tmp_path):
    ledger, room = Ledger(tmp_path / "t.sqlite"), seated()
    for sitter in room.sitters:
        sitter.agrees = True
    for _ in range(12):
        move(room)
        ledger.save(room)
    room.undo(1)
    ledger.save(room)
    other = Ledger(tmp_path / "t.sqlite")
    twin = other.room("here")
    assert room_shown(twin, 2) == room_shown(room, 2)
    move(room), move(twin)
    ledger.save(room)
    with pytest.raises(EuchreError, match="moved on"):
        other.save(twin)


def test_tables_are_limited_in_number_and_age(tmp_path, monkeypatch):
    monkeypatch.setattr("sim.web.tables.ledger.MOST_ROOMS", 1)
    ledger = Ledger(tmp_path / "t.sqlite")
    ledger.save(seated())
    with pytest.raises(EuchreError, match="1 tables"):
        ledger.save(seated(name="more"))
    assert ledger.clear_old() == []
    later = time.time() + (limits.ROOM_DAYS + 1) * 86400
    monkeypatch.setattr(time, "time", lambda: later)
    assert ledger.clear_old() == ["here"]
    ledger.save(seated())


def test_a_damaged_or_later_file_is_refused_and_left_alone(tmp_path):
    (tmp_path / "damaged").write_text("not a database, " * 50)
    sqlite3.connect(tmp_path / "later").executescript("PRAGMA user_version = 99").connection.close()
    for name, told in {"damaged": "Cannot keep games", "later": "later release"}.items():
        before = (tmp_path / name).read_bytes()
        with pytest.raises(EuchreError, match=told):
            Ledger(tmp_path / name)
        assert (tmp_path / name).read_bytes() == before
