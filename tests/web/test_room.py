"""A table's own rules, with no server."""

import asyncio
import contextlib
import json
import mimetypes
import random
import re
import sqlite3
import threading
import time
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sim import EuchreError
from sim.model.cards import PACK
from sim.model.parse.cards import read_cards
from sim.model.parse.rules import read_rules
from sim.model.story import Story
from sim.table.hand_in_play import HandInPlay
from sim.web import limits
from sim.web.app import make_app
from sim.web.keywords import Offered
from sim.web.limits import RefusedError
from sim.web.services import ServerSettings
from sim.web.tables.clerk import Clerk
from sim.web.tables.registry import Registry, _secret_seed
from sim.web.tables.room import Room
from sim.web.tables.store import Store
from sim.web.tables.views import room_record, room_shown
from sim.web.work import worker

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
            assert story.opening.turns == 8 or shown["felt"]["turn"] in (1, position.seat)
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


def test_a_table_is_read_back_as_it_was_kept_and_a_second_server_is_refused(tmp_path):
    store, room = Store(tmp_path / "t.sqlite"), seated()
    for sitter in room.sitters:
        sitter.agrees = True
    for _ in range(12):
        move(room)
        store.save(room)
    room.undo(1)
    store.save(room)
    with pytest.raises(EuchreError, match="Another server"):
        Store(tmp_path / "t.sqlite")
    assert store._base.execute("PRAGMA synchronous").fetchone() == (2,)  # FULL
    store.close()
    assert room_shown(Store(tmp_path / "t.sqlite").room("here"), 2) == room_shown(room, 2)


def finished(name):
    room = seated("stick,target=1", name=name)
    while not room.game.over:
        move(room)
    return room


def test_only_games_in_play_count_and_none_is_deleted_for_its_age(tmp_path, monkeypatch):
    monkeypatch.setattr("sim.web.tables.store.MOST_IN_PLAY", 1)
    monkeypatch.setattr("sim.web.tables.store.MOST_STORED", 3)
    store = Store(tmp_path / "t.sqlite")
    store.save(finished("over"))
    with store._base as base:  # as the release before kept it
        base.execute("UPDATE tables SET state = json_remove(state, '$.over', '$.moves')")
    store.save(seated())
    with pytest.raises(EuchreError, match="1 games in play"):
        store.save(seated(name="more"))
    later = time.time() + 1000 * 86400
    monkeypatch.setattr(time, "time", lambda: later)
    store.save(finished("more"))
    with pytest.raises(EuchreError, match="limit of 3 games"):
        store.save(seated(name="last"))
    assert (store.room("over").game.over, store.room("here").game.hands) == (True, 1)


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM moves WHERE number = 2",
        "DELETE FROM moves WHERE number = 4",
        "UPDATE moves SET move = 'Zz' WHERE number = 2",
        "UPDATE tables SET state = '{'",
        "UPDATE tables SET state = '[]'",
    ],
)
def test_a_damaged_table_is_told_as_that(damage, tmp_path):
    store, room = Store(tmp_path / "t.sqlite"), seated()
    for _ in range(4):
        move(room)
    store.save(room)
    with store._base as base:
        base.execute(damage)
    with pytest.raises(EuchreError, match="is damaged"):
        store.room("here")


def in_a_registry(tmp_path, work):
    async def run():
        with contextlib.closing(Store(tmp_path / f"{id(work)}.sqlite")) as store:
            return await work(Registry(store, asyncio.ensure_future(asyncio.sleep(0))), store)

    return asyncio.run(run())


@settings(max_examples=25)
@given(
    rules=st.sampled_from(
        ["go-under", "farmer,misdeal=farmer", "go-under=same,misdeal=ace-no-face"]
    ),
    people=st.sets(st.integers(1, 3)),
    draw=st.randoms(use_true_random=False),
)
def test_what_a_seat_is_sent_is_the_same_whatever_the_hidden_hands(
    rules, people, draw, tmp_path_factory
):
    """Chair 0 has one hand in every deal. Nobody makes a claim, and everybody passes."""
    own, up = read_cards("Ac Kc Qd Kd Jh"), read_cards("As")[0]
    rest = [card for card in PACK if card not in (*own, up)]

    async def sent(registry, _):
        heard = []
        async with registry.opening(read_rules(rules), "casual", True) as room:
            for chair in (0, *people):
                room.sit(chair, f"Person {chair}")
            room.deal()
        while True:
            room = await registry.room(room.name)
            for chair in (0, None):
                shown = room_shown(room, chair) | {"id": ""}
                if room.is_opening and chair == 0:  # the wait itself is all that may show
                    assert (shown["felt"]["turn"], shown["felt"]["events"]) == (1, [])
                elif shown not in heard:
                    heard.append(shown)
            if not room.is_opening:
                return sorted(heard, key=str)
            async with registry.changing(room.name) as room:
                room.play(room.game.turn, "pass")

    def heard_with(cards):
        hands = (own, *(tuple(cards[at : at + 5]) for at in (0, 5, 10)))
        dealt = Story.dealt(hands, up, read_rules(rules))
        with (
            mock.patch("sim.table.dealing.Pack.deal", lambda *_: HandInPlay.of(dealt)),
            mock.patch("sim.web.tables.registry._computer_at", lambda _: lambda: "pass"),
            mock.patch("sim.web.tables.registry.is_set_up", lambda *_: True),
        ):
            return in_a_registry(tmp_path_factory.mktemp("registry"), sent)

    lows_first = sorted(rest, key=lambda card: card.rank)
    farmers = [
        *lows_first[-(at := 5 * draw.randrange(3)) or len(rest) :],
        *lows_first[: -at or None],
    ]
    assert heard_with(farmers) == heard_with(draw.sample(rest, len(rest)))


def test_a_kept_hand_moves_on_only_its_own_seats_step():
    room = seated("go-under,target=100")
    while not room.is_opening:
        while room.game.turn is not None:
            move(room)
        room.deal()
    chair, before = room.game.turn, [room.step_for(each) for each in (0, 1, 2, 3, None)]
    room.play(chair, "pass")
    moved = [
        room.step_for(each) - was for each, was in zip((0, 1, 2, 3, None), before, strict=True)
    ]
    assert moved == [each == chair for each in range(5)]


def test_a_full_disk_is_told_and_the_game_goes_on_once_there_is_room(tmp_path):
    async def stalled(registry, store):
        async with registry.opening(read_rules("stick"), "casual", False) as room:
            room.sit(1, "Ann")
            room.deal()
        with mock.patch.object(store, "save", side_effect=RefusedError(503, "full")):
            await registry.changed(room.name, 1)
            with pytest.raises(EuchreError, match="full"):
                registry.check_not_stalled(room.name)
        registry.tend(room := await registry.room(room.name))
        assert len(room.log) == 1
        await registry.changed(room.name, 1)
        registry.check_not_stalled(room.name)
        return len(store.room(room.name).log)

    assert in_a_registry(tmp_path, stalled) > 1


def test_workers_give_way_on_windows_too(monkeypatch):
    monkeypatch.setattr(worker.sys, "platform", "win32")
    monkeypatch.setattr(worker.ctypes, "windll", system := mock.Mock(), raising=False)
    worker._give_way(10), worker._give_way(19)
    assert [call.args[1] for call in system.kernel32.SetPriorityClass.mock_calls] == [0x4000, 0x40]


def test_the_pages_types_do_not_depend_on_the_system():
    mimetypes.add_type("text/plain", ".css")
    make_app(ServerSettings(Offered(), 1), None)
    assert mimetypes.guess_type("page.css")[0] == "text/css"


def test_a_damaged_or_later_file_is_refused_and_left_alone(tmp_path):
    (tmp_path / "damaged").write_text("not a database, " * 50)
    sqlite3.connect(tmp_path / "later").executescript("PRAGMA user_version = 99").connection.close()
    for name, told in {"damaged": "Cannot keep games", "later": "later release"}.items():
        before = (tmp_path / name).read_bytes()
        with pytest.raises(EuchreError, match=told):
            Store(tmp_path / name)
        assert (tmp_path / name).read_bytes() == before


def test_changes_that_wait_together_are_written_together_and_refused_apart(tmp_path):
    async def saved(store):
        registry, rooms = Registry(store, asyncio.ensure_future(asyncio.sleep(0))), []
        for _ in range(4):
            async with registry.opening(read_rules("stick"), "casual", True) as room:
                rooms.append(room)
                room.sit(1, "Ann")
        clerk, held = Clerk(store), threading.Event()

        async def together():
            clerk._thread.submit(held.wait)
            asyncio.get_running_loop().call_later(0.05, held.set)
            ends = await asyncio.gather(*map(clerk.save, rooms), return_exceptions=True)
            held.clear()
            return [getattr(end, "status", None) for end in ends]

        with mock.patch.object(store, "save", wraps=store.save) as save:
            assert (await together(), save.call_count) == ([None] * 4, 1)
        rooms[1].version += 5
        assert await together() == [None, 409, None, None]
        assert [store.room(room.name).version for room in rooms] == [3, 2, 3, 3]

    asyncio.run(saved(store := Store(tmp_path / "tables.sqlite")))
    store.close()
