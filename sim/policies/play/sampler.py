"""The players that use the solver: `open` on the true cards, `sampler` on cards that might be."""

import numpy as np

from ...compiling.bits import bit_count, low_bit, some, top_bit
from ...compiling.calls import Numbers
from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array
from ...engine.game.block import LANES, Block
from ...engine.game.cardsets import Cards, distinct, suit_of, under_trump
from ...engine.game.endings import points_with
from ...engine.game.laws import same_team
from ...engine.game.order import DEALER, DISCARD, PLAY, playing_after, sits_out
from ...engine.game.rng import hash64
from ...engine.search.layouts import DISCARD_AT, LAYOUT_WIDTH, PASSED_AT, RETURNED_AT, draw_layouts
from ...engine.search.passed import BIDS_ALONE, layouts_with_a_pass
from ...engine.search.readings import read_bids_alone
from ...engine.search.seen import hides_a_discard, look_in_play
from ...engine.search.solver import Play, after, first_lead, new_stack, scoring_tricks
from ..presets.kernels import discard_basic, play_basic


@inline
def _play_now(block: Block, i: int, live: Cards) -> Play:
    seat = block.seat[i]
    waiting = 1 + bit_count(playing_after(seat, block.step, block.out[i]))
    led, best, winner = block.led[i] + 0, block.best[i] + 0, block.winner[i] + 0
    return Play(live, seat + 0, waiting, led, best, winner, block.tricks[i] + 0)


@kernel
def _add_points(block: Block, i: int, hands: Array, totals: Array, stack: Array) -> None:
    """Add what each legal card, from the lowest up, scores with these hands in view."""
    maker, out, legal = block.call[i] & 3, block.out[i], block.legal[i]
    live = (hands[0] | hands[1] | hands[2] | hands[3]) & ~block.played[i]
    worth_solving, points = distinct(legal, live & ~legal | block.best[i]), np.zeros(6, np.int64)
    cards, place = legal + 0, 0
    while cards:
        card = low_bit(cards)
        if not some(card & worth_solving):  # it scores as the card that it touches below
            touched = top_bit(legal & suit_of(card) & card - 1)
            points[place] = points[bit_count(legal & touched - 1)]
        else:
            if block.question == DISCARD:
                play = first_lead(live & ~card, block.leaders[0, i], out, 0)
            else:
                play = after(_play_now(block, i, live), card, maker, out)
            tricks = scoring_tricks(hands, play, maker, out, block.shutout > 2, stack)
            points[place] = points_with(block, i, tricks)
        totals[place] += points[place] if same_team(block.seat[i], maker) else -points[place]
        cards, place = cards & ~card, place + 1


@inline
def _keep_the_best(block: Block, i: int, totals: Array) -> None:
    cards, place, best, most = block.legal[i] + 0, 0, 0, totals[0]
    while cards:
        if totals[place] > most:
            best, most = 0, totals[place]
        best |= low_bit(cards) if totals[place] == most else 0
        cards, place = cards & cards - 1, place + 1
    block.legal[i] = best


@inline
def _break_ties(block: Block, numbers: Numbers, legal: Array) -> None:
    """Let `basic` choose among the cards left in `block.legal`, then put the rest back."""
    if block.question != PLAY:
        discard_basic(block, numbers)
    else:
        play_basic(block, numbers)
    for i in range(LANES):
        block.legal[i] = legal[i]


@kernel
def play_open(block: Block, numbers: Numbers) -> None:
    legal, hands, stack = block.legal.copy(), np.empty(4, np.int64), new_stack()
    for i in range(LANES):
        if block.asked[i] and block.question in (DISCARD, PLAY):
            for seat in range(4):
                hands[seat] = block.hand[i] if seat == block.seat[i] else block.hands[seat, i]
            totals = np.zeros(6, np.int64)
            _add_points(block, i, hands, totals, stack)
            _keep_the_best(block, i, totals)
    _break_ties(block, numbers, legal)


@kernel
def play_sampler(block: Block, numbers: Numbers) -> None:
    """`numbers[0]` is how many layouts to draw."""
    legal, hands, stack = block.legal.copy(), np.empty(4, np.int64), new_stack()
    layouts, counted = np.empty((numbers[0], LAYOUT_WIDTH), np.int32), np.arange(numbers[0])
    for i in range(LANES):
        if not block.asked[i] or block.question not in (DISCARD, PLAY):
            continue
        me, trump, totals = block.seat[i], block.trump[i], np.zeros(6, np.int64)
        seed = hash64((block.salt[i] << 32) + block.key[i], 4 * block.step + block.question)
        if block.passed[i]:
            layouts = layouts_with_a_pass(block, i, BIDS_ALONE, seed, len(layouts))
        else:
            belief = read_bids_alone(block, i, look_in_play(block, i), len(layouts))[0]
            draw_layouts(belief, seed, counted, layouts)
        for layout in layouts:
            for seat in range(4):
                hands[seat] = (
                    0 if sits_out(block.out[i], seat) else under_trump(layout[seat], trump)
                )
            if hides_a_discard(block, i, DEALER):
                hands[DEALER] = (hands[DEALER] | block.upcard[i]) & ~layout[DISCARD_AT]
            maker = block.call[i] & 3
            hands[maker] = (hands[maker] | layout[PASSED_AT]) & ~layout[RETURNED_AT]
            hands[me] = block.hand[i]
            _add_points(block, i, hands, totals, stack)
        _keep_the_best(block, i, totals)
    _break_ties(block, numbers, legal)
