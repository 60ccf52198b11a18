"""Changing cards that a seat cannot see never changes its move."""

import contextlib

import numpy as np
import pytest

from sim.engine.game import auction, claims, play
from sim.engine.game.block import LANES
from sim.engine.game.order import DEFEND, DISCARD, OPENING_TURNS, PLAY, TURNS, opening_phase
from sim.engine.game.stakes import state_of
from sim.policies.builtin import BIDDERS
from sim.policies.lineup import Lineup
from sim.policies.view import bid_view, claim_view, play_view, shared_of
from tests import lanes


@contextlib.contextmanager
def dealt(rules, bidder, player, in_game):
    """In a game, each lane has a late score of its own."""
    lineup = Lineup.read(rules, bidder, player)
    with lineup.block(1, in_game=in_game) as block:
        lanes.deal_block(block)
        if in_game:
            block.score[:] = np.random.default_rng(1).integers(5, 10, (2, LANES))
            if lineup.minds_stakes:
                block.stakes[:] = [lineup.stakes[state_of(*s, 0, 10)] for s in block.score.T]
                assert block.stakes.any()
        yield block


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


@pytest.mark.parametrize("in_game", [False, True])
@pytest.mark.parametrize("bidder", BIDDERS)
def test_bidders(bidder, in_game):
    with dealt("stick", bidder, "basic", in_game) as block:
        for turn in range(TURNS):
            block.call[:] = TURNS

            def decide(turn=turn):
                auction.take_turn(block, turn)
                views = [bid_view(block, shared_of(block), i) for i in range(8)]
                return block.call.tolist(), block.trump.tolist(), block.bid.tolist(), views

            shuffled, real = twice(block, [turn % 4] * LANES, decide)
            assert shuffled == real


@pytest.mark.parametrize("in_game", [False, True])
@pytest.mark.parametrize("bidder", ["random", "solved", "club"])
def test_claims(bidder, in_game):
    claimed = {}

    def check(question, offer):
        def decide():
            offer()
            claims.ask_claim(block, question)
            return block.card.tolist(), [claim_view(block, question, i) for i in range(8)]

        offer()
        shuffled, real = twice(block, block.seat.copy(), decide)
        assert shuffled == real
        claimed[question] = claimed.get(question) or any(real[0])

    rules = "stick,misdeal=ace-no-face,go-under,defend-alone=any"
    with dealt(rules, bidder, "basic", in_game) as block:
        for first in range(0, 4 * LANES, LANES):
            lanes.deal_block(block, first)
            for turn in range(OPENING_TURNS):
                check(opening_phase(turn), lambda turn=turn: claims.offer_opening(block, turn))
            lanes.bid(block)
            for turn in range(2):
                check(DEFEND, lambda turn=turn: claims.offer_defence(block, turn))
    assert list(claimed.values()) == [True] * 3


def moves_changed(player, in_game=False):
    changed = 0
    with dealt("stick", "bold", player, in_game) as block:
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


@pytest.mark.parametrize("player", ["learned", "club"])
def test_players_late_in_a_game(player):
    assert moves_changed(player, in_game=True) == 0


def test_the_same_check_catches_the_open_player():
    assert moves_changed("open") > 50
