"""How people bid: by each call's value and a rough count of the hand, with leanings.

A pass scores 0.
"""

import numpy as np

from ...compiling.bits import as_float, some, top_place, when, word
from ...compiling.calls import Numbers
from ...compiling.decorators import inline, kernel
from ...compiling.vectors import fetch_row
from ...engine.game.asking import list_asked
from ...engine.game.auction import candidate_suit
from ...engine.game.block import LANES, Block, whole_vectors
from ...engine.game.cardsets import TRUMP, count, renumbered, under_trump
from ...engine.game.laws import (
    ALONE,
    CALL,
    PASS,
    candidates,
    holds_suit,
    is_stuck,
    must_go_alone,
    needs_the_suit,
)
from ...engine.game.odds import bid_place
from ...engine.game.order import DEALER, TURNS
from ...engine.game.softmax import BARRED_SCORE, choose_by_scores
from ...engine.game.stakes import LONER_WINS, MAY_DONATE, TWO_WILL_DO, is_so
from ...engine.search.loose import EVEN_CALL, EVEN_LONER, rough_count
from ..bidding.features import CALL_FEATURES, CALL_ROWS, CALL_WIDTH, call_rows, output_row
from ..bidding.network import forward_in_bytes

TURN_NAMES = tuple(f"round_{round}.{seat}" for round in ("one", "two") for seat in range(1, 5))
_PLAIN_TRAITS = ("value", "loner_value", "count", "loner_count", "loner", "next", "three_trumps")
SCORE_TRAITS = ("score.needless_loner", "score.winning_loner", "score.donation")
BID_TRAITS = (*_PLAIN_TRAITS, *(f"lean.{name}" for name in TURN_NAMES), *SCORE_TRAITS)
# The numbers are the network's bytes, and then as floats the traits' weights and these two.
_VALUE, _LONER_VALUE, _COUNT, _LONER_COUNT, _LONER, _NEXT, _THREE, _LEAN = (
    CALL_ROWS * CALL_WIDTH // 4 + place for place in range(len(_PLAIN_TRAITS) + 1)
)
_NEEDLESS, _WINNING, _DONATION, _SLIP, _UNIT = range(_LEAN + TURNS, _LEAN + TURNS + 5)
# Rows of the block's notes, by place among the lanes that are asked: the features, and then these.
_DEALT, _UP = CALL_FEATURES, CALL_FEATURES + 1
_AHEAD = 3


@inline
def _note_counts(block: Block, turn: int, candidate: int) -> None:
    place = bid_place(candidate, CALL)
    for i in range(LANES):
        six = word(block.dealt[turn & 3, i] | when(turn == DEALER, block.up[i]))
        cards = under_trump(six, candidate_suit(block.up[i], candidate))
        block.workspace[place, i] = rough_count(cards)
        block.workspace[place + 1, i] = count(cards & TRUMP)


@inline
def _note_rows(block: Block, turn: int, candidate: int, asked: int) -> None:
    notes = block.notes
    for j in whole_vectors(asked):
        up = top_place(notes[_UP, j])
        rows = call_rows(renumbered(notes[_DEALT, j], up & 3), word(up >> 2), turn, candidate)
        notes[0, j], notes[1, j], notes[2, j], notes[3, j], notes[4, j] = rows[:5]
        notes[5, j], notes[6, j], notes[7, j], notes[8, j], notes[9, j] = rows[5:]


@kernel
def note_call_values(block: Block, numbers: Numbers) -> None:
    """By `bid_place`, in `chances`: a call's lead over a pass, and a loner's over the call.

    In the workspace, the call's row has the hand's `rough_count`, and the loner's its trumps.
    """
    turn, unit, asked = word(block.turn), as_float(numbers[_UNIT]), list_asked(block)
    for j in range(np.uint64(asked)):
        i = np.uint32(block.listed[j])
        block.notes[_DEALT, j], block.notes[_UP, j] = block.dealt[turn & 3, i], block.up[i]
    for candidate in candidates(turn):
        _note_counts(block, turn, word(candidate))
        _note_rows(block, turn, word(candidate), asked)
        place, output = np.uint32(bid_place(candidate, CALL)), output_row(turn, candidate)
        for j in range(np.uint64(asked)):
            for feature in range(CALL_FEATURES):
                fetch_row(numbers, CALL_WIDTH * block.notes[feature, j + np.uint64(_AHEAD)])
            call, alone, _, _ = forward_in_bytes(numbers, numbers, block.notes[:, j], output)
            i = np.uint32(block.listed[j])
            block.chances[place, i] = np.float32(call) * unit
            block.chances[place + np.uint32(1), i] = np.float32(alone) * unit


@inline
def score_traits(stakes: int, turn: int) -> tuple[bool, bool, bool]:
    """Whether each of the `SCORE_TRAITS` applies: the first two to a loner, the last to a call."""
    donation = is_so(stakes, MAY_DONATE, turn) & (turn == 0)
    return is_so(stakes, TWO_WILL_DO, turn), is_so(stakes, LONER_WINS, turn), donation


@inline
def _suits_open(turn: int) -> int:
    return 3 if turn > DEALER else 1


@inline
def _score_bids(block: Block, numbers: Numbers) -> None:
    turn, barred = block.turn, np.float32(BARRED_SCORE)
    value, loner_value = as_float(numbers[_VALUE]), as_float(numbers[_LONER_VALUE])
    loner, alone_only = as_float(numbers[_LONER]), must_go_alone(turn, block.canadian_loner)
    heed, loner_heed = as_float(numbers[_COUNT]), as_float(numbers[_LONER_COUNT])
    needs_suit = needs_the_suit(turn, block.must_hold_trump, block.stick_the_dealer)
    needless, winning, donation = numbers[_NEEDLESS], numbers[_WINNING], numbers[_DONATION]
    three = numbers[_THREE]
    passing = barred if is_stuck(turn, block.stick_the_dealer) else np.float32(0)
    for i in range(LANES):
        block.chances[0, i] = passing
    for suit in range(_suits_open(turn)):
        lean = as_float(numbers[_LEAN + turn])
        lean += as_float(when(turn > DEALER and suit == 0, numbers[_NEXT]))
        candidate, place = suit + (turn > DEALER), 2 * suit + CALL
        for i in range(LANES):
            held = holds_suit(block.dealt[turn & 3, i], candidate_suit(block.up[i], candidate))
            open_ = some(block.asked[i]) & (held | (not needs_suit))
            counted = np.float32(block.workspace[place, i])
            call = block.chances[place, i] * value + (counted - np.float32(EVEN_CALL)) * heed + lean
            call += as_float(when(block.workspace[place + 1, i] >= 3, three))
            alone = call + block.chances[place + 1, i] * loner_value + loner
            alone += (counted - np.float32(EVEN_LONER)) * loner_heed
            two_will_do, loner_wins, may_donate = score_traits(block.stakes[i], turn)
            alone += as_float(when(two_will_do, needless) | when(loner_wins, winning))
            call += as_float(when(may_donate, donation))
            block.chances[place, i] = call if open_ & (not alone_only) else barred
            block.chances[place + 1, i] = alone if open_ else barred


@kernel
def bid_as_people(block: Block, numbers: Numbers) -> None:
    """It chooses among all the suits when the first is offered."""
    if block.candidate <= 1:
        note_call_values(block, numbers)
        _score_bids(block, numbers)
        choose_by_scores(block, 1 + 2 * _suits_open(block.turn), as_float(numbers[_SLIP]))
    passing = bid_place(block.candidate, PASS)
    for i in range(LANES):
        bid = word(block.choice[i] - passing)
        block.answer[i], block.preference[i] = when((bid >= CALL) & (bid <= ALONE), bid), 0
