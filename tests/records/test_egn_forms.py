"""Matches, the packed forms, and records with gaps."""

import base64
import json
import random
import re

import pytest

from sim import review
from sim.records.reading import read_records
from tests.records.test_egn import HANDS, SHARED, TRICKS, needs_shared, record


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def message(*fields):
    data = (
        (number, value.encode() if isinstance(value, str) else value) for number, value in fields
    )
    return b"".join(varint(number << 3 | 2) + varint(len(value)) + value for number, value in data)


def packed(version, with_a_line=False):
    """The deal of `record`, bit by bit."""
    deck = [rank + suit for rank in "9TJQKA" for suit in "shcd"]

    def cards(played, left):
        return "".join(
            f"{left.index(c):0{(len(left) - 1).bit_length()}b}" + left.pop(left.index(c))[:0]
            for c in played
        )

    hands = "".join(
        "0101" + "".join(f"{deck.index(c):05b}" for c in hand.split()) for hand in HANDS
    )
    bits = f"{version:04b}" + ("00" if version == 1 else "000" + "011" + "00") + "00001"
    bits += ("1" + hands) * (version == 3) + "010" + "0" + "01" + "0"
    bits += f"1{deck.index('9d'):05b}" * (version == 3)
    bits += f"1{1:08b}{1:08b}{1:08b}{2:016b}{ord('o'):08b}{ord('k'):08b}"
    bits += "1" + "101" + cards(" ".join(TRICKS).split(), [*deck]) + "0"
    line = (
        f"1{1:08b}{3:016b}{1:04b}"
        + "1"
        + "001"
        + cards(["Jh", "Kc", "Qc"], [c for c in deck if c != "Tc"])
        + "0"
    )
    bits += (line if with_a_line else "0") + "1010"
    bits += "0" * (-len(bits) % 8)
    return base64.urlsafe_b64encode(int(bits, 2).to_bytes(len(bits) // 8)).decode().rstrip("=")


def game_in(content, path):
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    found = read_records(path)
    assert found.errors == []
    return found.records[0]


@needs_shared
@pytest.mark.parametrize("name", ["version-1.6.egn", "comeback.egnb", "comeback.expanded.egnb"])
def test_every_form_of_a_real_game_is_the_same_game(name):
    (one,), (other,) = (read_records(SHARED / each).records for each in (name, "comeback.egn"))
    assert one.game == other.game


@needs_shared
def test_a_match_seats_its_own_people():
    assert review(SHARED / "seats-overridden.emn", replay_only=True).games[0].players == (*"CADB",)


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_packed_deal_is_the_plain_one_with_its_remarks_and_lines(version, tmp_path):
    plain = record(hands=HANDS) if version == 3 else record(discard=None)
    found = game_in(record() | {"deals": [packed(version, True)]}, tmp_path / "packed.egn")
    assert found.game == game_in(plain, tmp_path / "plain.egn").game
    (deal,) = found.data["deals"]
    assert deal["phases"][0]["callAnnotations"] == {"1": ["ok"]}
    assert deal["alternativeLines"][0]["phases"][0]["tricks"] == [["Jh", "Kc", "Qc"]]


def packed_match():
    people = message(*((4, message((1, f"id{name}"), (2, name))) for name in "ABCD"))
    game = message(
        *((2, f"id{name}") for name in "BDAC"), (3, json.dumps(record() | {"deals": [packed(3)]}))
    )
    return b"\2" + message((1, "Euchre Match Notation"), (2, "1.2"), (3, people), (4, game))


def test_a_packed_match(tmp_path):
    game = game_in(packed_match(), tmp_path / "night.emnb").game
    assert (game.names, game.final_score) == ((*"BDAC",), (1, 0))


def test_a_damaged_packed_file_is_read_or_refused_and_nothing_else(tmp_path):
    luck, refused = random.Random(1), 0
    whole = [packed_match(), b"\1" + message((1, "Euchre Game Notation"), (4, packed(3, True)))]
    whole += [(SHARED / "comeback.expanded.egnb").read_bytes()] if SHARED.exists() else []
    for _ in range(300):
        data = bytearray(luck.choice(whole))
        data[luck.randrange(len(data))] = luck.choice([luck.randrange(256), luck.randrange(65, 91)])
        (tmp_path / "game.egnb").write_bytes(data[: luck.choice([None, luck.randrange(len(data))])])
        refused += bool(read_records(tmp_path / "game.egnb").errors)
    assert 100 < refused < 300


def with_upcard(up, **changes):
    data = record(**{"discard": None} | changes)
    data["deals"][0]["initialState"]["upCard"] = up
    return data


@pytest.mark.parametrize(
    ("data", "warning", "score", "up"),
    [
        (with_upcard("Xh"), "the upcard is not known", (1, 0), "Xh"),
        (with_upcard("Xx", tricks=TRICKS[:1]), "the upcard is not known", (0, 0), "Xx"),
        (record(calls=["?", "Order"]), "call 1 is '?'", (1, 0), "9h"),
        (record(calls=["Pass", "Dunno"]), "call 2 is 'Dunno'", (1, 0), "9h"),
        (record(calls=["Pass"] * 4 + ["x"]), "call 5 is 'x'", (0, 0), "9h"),
    ],
)
def test_a_gap_costs_that_deals_grades_and_not_the_game(data, warning, score, up, tmp_path):
    data["deals"].append(record()["deals"][0] | {"dealNumber": 1})
    game_in(data, tmp_path / "game.egn")
    (game,) = review(tmp_path / "game.egn", deals=20, seed=1).games
    first = game.to_dict()["deals"][0]
    assert warning in game.warnings[0]
    assert (tuple(first["points"]), first["upcard"]) == (score, up)
    assert {decision.deal for decision in game.decisions} == {2}


@pytest.mark.parametrize(
    ("version", "calls", "plays"),
    [
        ("1.6", "callAnnotations", "playAnnotations"),
        ("1.0.0", "calls_annotations", "tricks_annotations"),
    ],
)
def test_remarks_are_where_viewers_look_for_them(version, calls, plays, tmp_path):
    data = record(["Tc Ac Jc", "Td Ts Ad"], HANDS, calls=["p", "p", "p", "o"], isAlone=True)
    game_in(data | {"version": version}, tmp_path / "game.egn")
    review(tmp_path / "game.egn", deals=500, seed=1).annotate(tmp_path / "copy.egn")
    copy_ = json.loads((tmp_path / "copy.egn").read_text())
    bidding, play = copy_["deals"][0]["phases"]
    assert (copy_["version"], [*bidding[calls]]) == (version, ["0", "1", "2", "3", "16"])
    assert bidding[calls]["3"][0].startswith("[??]euchre-sim: Picking it up alone was a blunder")
    assert re.search("Discard(ing)? 9d", bidding[calls]["16"][0])
    assert re.search("Lead(ing)? Td", play[plays]["4"][0])
