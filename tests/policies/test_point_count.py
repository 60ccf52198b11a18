import pytest

from sim import PolicyError, simulate
from sim.engine.game import auction
from sim.engine.game.laws import CALL
from sim.engine.game.order import NOBODY
from sim.model.cards import SUITS, bits
from sim.model.parse.cards import read_cards
from sim.policies.bidding.point_count import PointCount, read_point_count
from sim.policies.builtin import preset_text
from sim.policies.lineup import Lineup

# The two published counts that a file must be able to state.
STRATEGY_INFO = """
trump = { right = 4, left = 3, ace = 3, king = 2, queen = 2, ten = 1, nine = 1 }
side.ace = 2
suits.two = 1
upcard.partner = { jack = 4, ace = 3, king = 2, queen = 2, ten = 1, nine = 1 }
upcard.opponents = { jack = -4, ace = -3, king = -2, queen = -2, ten = -1, nine = -1 }
call = { round_one = 8, round_two = 8 }
"""
UNIVERSE = """
trump = { right = 10, left = 7, ace = 6, king = 5, queen = 4, ten = 4, nine = 3 }
side = { king = 1, green.ace = 5, next.ace = 4 }
bonus.round_one = [0, 10, 0, 5]
call = { round_one = 21, round_two = 16 }
alone = { round_one = 24, round_two = 24 }
"""


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "count.toml").write_bytes(text.encode(encoding))
        return tmp_path / "count.toml"

    return save


def bid_of(count, hand, up, turn):
    with Lineup.read(None, count.bidder(), "basic").block(0) as block:
        block.dealt[turn % 4, 0], block.up[0] = bits(read_cards(hand)), bits(read_cards(up))
        block.live[0], block.call[0] = 1, NOBODY
        auction.take_turn(block, turn)
        return None if block.call[0] == NOBODY else (SUITS[block.trump[0]], block.bid[0])


@pytest.mark.parametrize(
    ("text", "hand", "up", "turn", "suit", "total"),
    [
        (STRATEGY_INFO, "Qc Jd Ac Qh Kd", "9h", 0, "h", 6),
        (STRATEGY_INFO, "Qc Jd Ac Qh Kd", "9h", 4, "d", 8),
        (STRATEGY_INFO, "Qc Jd Ac Qh Kh", "Ah", 1, "h", 3 + 2 + 2 + 2 + 1 + 3),
        (UNIVERSE, "Jh Ad Ac Ks 9s", "Th", 1, "h", 10 + 4 + 5 + 1 + 10),
        (UNIVERSE, "Jh Ad Kc 9s Ts", "Qh", 3, "h", 10 + 4 + 4 + 5),  # the lone king is discarded
    ],
)
def test_published_counts_add_up(saved, text, hand, up, turn, suit, total):
    values = {k: v for k, v in read_point_count(saved(text)).values.items() if "alone" not in k}

    def calling_at(mark):
        marks = {"call.round_one": mark, "call.round_two": mark}
        return bid_of(PointCount("count", values | marks), hand, up, turn)

    assert (calling_at(total), calling_at(total + 0.001)) == ((suit, CALL), None)


def test_marks_by_seat_round_and_colour(saved):
    text = "length.three = 1\n[call]\nround_one = [9, 9, 1, 9]\nround_two = 9\nnext = [1, 9, 9, 9]"
    groups = simulate(20_000, bidder=saved(text), seed=1).by("turn", "suit", "trumps")
    assert set(zip(groups.turn, groups.suit, groups.trumps, strict=True)) == {
        (3, "ordered", 3),
        (5, "next", 3),
    }


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("case", [str.upper, str.title])
def test_a_file_from_windows_or_in_other_case_reads_the_same(saved, encoding, case):
    text = preset_text("points")
    expected = read_point_count(saved(text)).values
    assert read_point_count(saved(case(text).replace("\n", "\r\n"), encoding)).values == expected


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("right =", "rihgt =", "Did you mean 'trump.right'"),
        ("[suits]", "[suites]", "Did you mean 'suits'"),
        ("right = 7", "right = 'seven'", "trump.right must be a number"),
        ("right = 7", "right = nan", "trump.right must be a number"),
        ("next = 14", "next = [1, 2]", "one, or four by seat"),
        ("next = 14", "", "No mark is set for call.next"),
    ],
)
def test_faults_name_the_file_and_the_key(saved, old, new, message):
    with pytest.raises(PolicyError, match=f"count.toml.*{message}"):
        read_point_count(saved(preset_text("points").replace(old, new)))
