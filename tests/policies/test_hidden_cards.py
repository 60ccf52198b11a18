"""Changing cards that a seat cannot see never changes its move."""

import contextlib

import numpy as np
import pytest

from sim.engine.game import auction, claims, exchange, play
from sim.engine.game.block import LANES
from sim.engine.game.order import (
    DEFEND,
    DISCARD,
    GIVE,
    OPENING_TURNS,
    PLAY,
    RETURN,
    TURNS,
    opening_phase,
)
from sim.engine.game.stakes import state_of
from sim.policies.builtin import BIDDERS
from sim.policies.lineup import Lineup
from sim.policies.view import bid_view, claim_view, play_view, shared_of
from tests import lanes

CARDS = ("stick,joker=spades,partners-best", "stick,no-trump,partners-best=blind")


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
        name: block[name].copy()
        for name in ("dealt", "hands", "discard", "passed", "returned", "call", "bid", "trump")
    }
    lanes.redeal_hidden(block, seats, np.random.default_rng(0))
    assert (block.dealt != saved["dealt"]).any()
    shuffled = decide()
    for name, values in saved.items():
        block[name][...] = values
    return shuffled, decide()


@pytest.mark.parametrize(
    ("rules", "in_game"), [("stick", False), ("stick", True), *((rules, True) for rules in CARDS)]
)
@pytest.mark.parametrize("bidder", BIDDERS)
def test_bidders(bidder, rules, in_game):
    with dealt(rules, bidder, "basic", in_game) as block:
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


def moves_changed(player, in_game=False, rules="stick", bidder="bold"):
    changed = 0
    with dealt(rules, bidder, player, in_game) as block:
        lanes.bid(block)
        face_down = [DISCARD, *[GIVE, RETURN] * bool(block.best_rule)]
        for step, question in enumerate([*face_down, *[PLAY] * 16], -len(face_down)):
            if question == PLAY:
                play.prompt(block, step)
            elif question != DISCARD:
                (exchange.offer_give if question == GIVE else exchange.offer_return)(block)

            def decide(question=question):
                play.choose(block, question)
                return block.card.copy(), [play_view(block, shared_of(block), i) for i in range(8)]

            shuffled, real = twice(block, block.seat, decide)
            assert shuffled[1] == real[1]
            changed += (shuffled[0] != real[0]).sum()
            play.lay_card(block, step) if step >= 0 else exchange.lay_face_down(block, question)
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


@pytest.mark.parametrize("rules", CARDS)
@pytest.mark.parametrize(
    "player",
    ["basic", "learned", "club"]
    + [pytest.param(name, marks=pytest.mark.slow) for name in ("sampler:3", "expert:64")],
)
def test_only_those_who_saw_a_passed_card_know_it(player, rules):
    assert moves_changed(player, rules=rules, bidder="random") == 0


def test_the_same_check_catches_the_open_player():
    assert moves_changed("open") > 50
