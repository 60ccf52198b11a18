"""Driving a block by hand, for tests of what happens inside the engine."""

import numpy as np

from sim.engine.game import auction, deal, play
from sim.engine.game.block import LANES
from sim.engine.game.cardsets import as_dealt, under_trump
from sim.engine.game.laws import BLIND, PASS
from sim.engine.game.order import DISCARD, NOBODY, PLAY, TURNS
from sim.model.cards import FULL_PACK, JOKER, PACK, SUITS, bits
from sim.model.parse.cards import read_cards

NAMES = {(trump, under_trump(card.bit, trump)): str(card) for card in PACK for trump in range(4)}


def cardset(text, trump):
    return under_trump(bits(read_cards(text)), SUITS.index(trump))


def names(cards, trump):
    return {NAMES[trump, 1 << place] for place in range(31) if cards >> place & 1}


def dealt_names(cards):
    return {str(card) for card in FULL_PACK if card.bit & cards}


def deal_block(block, first=0):
    block.number[:] = np.arange(first, first + LANES)
    block.live[:] = 1
    deal.deal(block)
    block.call[:], block.bid[:] = NOBODY, PASS
    block.luck[:] = np.random.default_rng(first).integers(1 << 24, size=LANES)


def bid(block):
    for turn in range(TURNS):
        auction.take_turn(block, turn)
    play.name_trump(block)


def discard(block):
    play.choose(block, DISCARD)
    play.bury(block)


def play_step(block, step):
    play.prompt(block, step)
    play.choose(block, PLAY)
    play.lay_card(block, step)


def redeal_hidden(block, seats, rng):
    """Shuffle every card that each lane's seat has not seen, the buried ones and a discard too."""
    for i, seat in enumerate(map(int, seats)):
        trump, up, called = int(block.trump[i]), int(block.up[i]), block.call[i] != NOBODY
        played = as_dealt(int(block.played[i]), trump) if called else 0
        known = int(block.dealt[seat, i]) | min(up, JOKER.bit) | played
        if called and seat == block.call[i] & 3 and (block.best_rule != BLIND or block.returned[i]):
            known |= as_dealt(int(block.passed[i]), trump)
        hidden = [c.bit for c in (FULL_PACK if block.joker_rule else PACK) if not c.bit & known]
        moved = dict(zip(hidden, map(int, rng.permutation(hidden)), strict=True))

        def shuffled(cards, moved=moved):
            return sum(moved.get(card.bit, card.bit) for card in FULL_PACK if card.bit & cards)

        for other in {0, 1, 2, 3} - {seat}:
            block.dealt[other, i] = shuffled(int(block.dealt[other, i]))
            if called:
                held = as_dealt(int(block.hands[other, i]), trump)
                block.hands[other, i] = under_trump(shuffled(held), trump)
        for cards in (block.discard, block.passed, block.returned) if called else ():
            cards[i] = under_trump(shuffled(as_dealt(int(cards[i]), trump)), trump)
