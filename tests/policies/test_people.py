from pathlib import Path

import numpy as np
import pytest

from sim import PolicyError, match, simulate
from sim.engine.game.auction import take_turn
from sim.engine.game.block import LANES
from sim.engine.game.laws import CALL
from sim.engine.game.odds import bid_place, card_place
from sim.engine.game.order import BID, NOBODY, PLAY
from sim.engine.game.play import choose, name_trump, prompt
from sim.engine.game.rng import LUCK_BITS
from sim.policies.lineup import Lineup
from sim.policies.people.model import PEOPLE_KEYS, People
from tests import lanes


def test_casual_calls_at_each_turn_as_online_tables_do():
    run = simulate(200_000, bidder="casual", player="basic", rules="stick", seed=9)
    shares = run.by("turn").query("measure == 'share'")["mean"].tolist()
    assert shares[:6] == pytest.approx([0.05, 0.17, 0.05, 0.30, 0.18, 0.11], abs=0.01)


@pytest.mark.parametrize("name", ["club", "casual"])
def test_people_know_whether_the_dealer_is_stuck(name):
    """A pass is worth more to the third seat where the dealer must then call, so it calls less."""

    def third_seat_calls(rules):
        run = simulate(300_000, bidder=name, player="basic", rules=rules, seed=1)
        assert bool(run.redeals) == (rules == "redeal")
        late = [c for c in run.counts if c["round"] == 2 and c["seat"] >= 3]
        reached = run.redeals + sum(c["hands"] for c in late)
        return sum(c["hands"] for c in late if c["seat"] == 3) / reached

    assert third_seat_calls("stick") < third_seat_calls("redeal") - 0.03


def test_club_lies_between_casual_and_the_bots():
    for stronger, weaker in (("solved", "club"), ("club", "casual"), ("casual", "casual+random")):
        assert match(stronger, weaker, deals=20_000, seed=1).points.low > 0.05


@pytest.mark.parametrize("question", [BID, PLAY])
def test_moves_are_made_as_often_as_their_chances_say(question):
    """The same hand sits in every lane, and the luck is spread evenly."""
    with Lineup.read("stick", "club", "club").block(1) as block:
        lanes.deal_block(block)
        block.dealt[:], block.up[:] = block.dealt[:, :1], block.up[0]
        block.luck[:] = (2 * np.arange(LANES) + 1 << LUCK_BITS) // (2 * LANES)
        block.call[:] = NOBODY
        if question == BID:
            take_turn(block, 7)
            made = [
                bid_place((t ^ int(block.up[0]).bit_length() - 1) & 3, b)
                for t, b in zip(block.trump, block.bid, strict=True)
            ]
        else:
            block.call[:], block.trump[:], block.bid[:] = (
                4,
                block.up[0].item().bit_length() & 3,
                CALL,
            )
            name_trump(block)
            prompt(block, 0)
            choose(block, PLAY)
            made = [card_place(block.legal[0], card) for card in block.card]
    chances = block.chances[:, 0]
    assert (chances.sum(), (chances > 0).sum()) == (pytest.approx(1), 6 if question == BID else 5)
    assert np.bincount(made, minlength=len(chances)) / LANES == pytest.approx(
        chances, abs=1 / LANES
    )


def test_a_printed_preset_plays_as_its_name_does(command):
    Path("Ours.TOML").write_text(command("policies", "club").stdout, encoding="utf-16")
    named, copied = (simulate(3000, bidder=n, player=n, seed=1) for n in ("club", "Ours.TOML"))
    assert named.counts == copied.counts


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("bid.slip = 2", "from 0 to 1"),
        ("play.habit.lowset = 1", "lowest"),
        ("bid.next = 'x'", "number"),
    ],
)
def test_a_bad_file_of_people_is_refused(text, cause, tmp_path):
    (path := tmp_path / "ours.toml").write_text(f"kind = 'people'\n{text}")
    with pytest.raises(PolicyError, match=cause):
        simulate(10, player=path)


def test_the_largest_numbers_still_give_legal_moves():
    for size in (-100, 100):
        people = People("wild", {key: size for key in PEOPLE_KEYS if "slip" not in key})
        run = simulate(3000, bidder=people.bidder(), player=people.player(), rules="stick", seed=1)
        assert run.redeals == 0


@pytest.mark.slow
def test_expert_beats_learned_and_repeats_on_any_number_of_threads():
    assert match("expert:512", "learned", deals=3000, seed=1).points.low > 0.015
    runs = [simulate(200, player="expert:128,club", seed=1, threads=n).counts for n in (1, 2)]
    assert runs[0] == runs[1]


def test_a_file_of_people_needs_no_kind(tmp_path):
    (path := tmp_path / "ours.toml").write_text("[bid]\nvalue = 3\n[play]\nslip = 0.1")
    assert simulate(10, table=path).players == ("ours.toml",) * 4
