"""Changing cards that a seat cannot see never changes its move."""

import numpy as np
import pytest

from sim.engine.game import auction, play
from sim.engine.game.block import LANES
from sim.engine.game.order import DISCARD, PLAY, TURNS
from sim.policies.builtin import BIDDERS
from sim.policies.lineup import Lineup
from sim.policies.view import bid_view, play_view, shared_of
from tests import lanes


def twice(block, seats, decide):
    """A decision with the hidden cards shuffled, and then as they are."""
    saved = {
        name: block[name].copy() for name in ("dealt", "hands", "discard", "call", "bid", "trump")
    }
    lanes.redeal_hidden(block, seats, np.random.default_rng(0))
    assert (block.dealt != saved["dealt"]).any()
    shuffled = decide()
    for name, values in saved.items():
        block[name][...] = values
    return shuffled, decide()


@pytest.mark.parametrize("bidder", BIDDERS)
def test_bidders(bidder):
    with Lineup.read("stick", bidder, "basic").block(1) as block:
        lanes.deal_block(block)
        for turn in range(TURNS):
            block.call[:] = TURNS

            def decide(turn=turn):
                auction.take_turn(block, turn)
                views = [bid_view(block, shared_of(block), i) for i in range(8)]
                return block.call.tolist(), block.trump.tolist(), block.bid.tolist(), views

            shuffled, real = twice(block, [turn % 4] * LANES, decide)
            assert shuffled == real


def moves_changed(player):
    changed = 0
    with Lineup.read("stick", "bold", player).block(1) as block:
        lanes.deal_block(block)
        lanes.bid(block)
        for step in range(-1, 16):
            if step >= 0:
                play.prompt(block, step)

            def decide(step=step):
                play.choose(block, PLAY if step >= 0 else DISCARD)
                return block.card.copy(), [play_view(block, shared_of(block), i) for i in range(8)]

            shuffled, real = twice(block, block.seat, decide)
            assert shuffled[1] == real[1]
            changed += (shuffled[0] != real[0]).sum()
            play.lay_card(block, step) if step >= 0 else play.bury(block)
    return changed


@pytest.mark.parametrize(
    "player",
    [
        "random",
        "basic",
        "learned",
        "club",
        "sampler:3",
        pytest.param("expert:64", marks=pytest.mark.slow),
    ],
)
def test_players(player):
    assert moves_changed(player) == 0


def test_the_same_check_catches_the_open_player():
    assert moves_changed("open") > 50
