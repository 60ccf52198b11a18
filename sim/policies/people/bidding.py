"""How people bid: by each call's value and a rough count of the hand, with leanings.

A pass scores 0.
"""

import numpy as np

from ...compiling.bits import as_float, some, top_place, when, word
from ...compiling.calls import Numbers
from ...compiling.decorators import inline, kernel
from ...compiling.vectors import fetch_row, weights_from
from ...engine.game.asking import list_asked
from ...engine.game.auction import candidate_suit, candidate_trump
from ...engine.game.block import LANES, Block, jokers_in, whole_vectors
from ...engine.game.cardsets import NO_TRUMP, TRUMP, count, renumbered, under_suit, under_trump
from ...engine.game.laws import (
    ALONE,
    CALL,
    PASS,
    candidates,
    holds_suit,
    is_blind,
    is_stuck,
    must_go_alone,
    needs_the_suit,
    offers,
)
from ...engine.game.odds import bid_place
from ...engine.game.order import DEALER, TURNS
from ...engine.game.softmax import BARRED_SCORE, choose_by_scores
from ...engine.game.stakes import LONER_WINS, MAY_DONATE, TWO_WILL_DO, is_so
from ...engine.search.loose import EVEN_CALL, EVEN_LONER, bare_count, rough_count
from ..bidding.features import (
    CALL_FEATURES,
    CALL_WIDTH,
    Rows,
    no_trump_rows,
    output_row,
    rows_used,
    suit_rows,
)
from ..bidding.network import forward_in_bytes

TURN_NAMES = tuple(f"round_{round}.{seat}" for round in ("one", "two") for seat in range(1, 5))
_PLAIN_TRAITS = ("value", "loner_value", "count", "loner_count", "loner", "next", "three_trumps")
SCORE_TRAITS = ("score.needless_loner", "score.winning_loner", "score.donation")
BID_TRAITS = (*_PLAIN_TRAITS, *(f"lean.{name}" for name in TURN_NAMES), *SCORE_TRAITS)
# The numbers are the network's bytes, and then as floats the traits' weights and these two.
_VALUE, _LONER_VALUE, _COUNT, _LONER_COUNT, _LONER, _NEXT, _THREE, _LEAN = range(8)
_NEEDLESS, _WINNING, _DONATION, _SLIP, _UNIT = range(_LEAN + TURNS, _LEAN + TURNS + 5)
# Rows of the block's notes, by place among the lanes that are asked: the features, and then these.
_DEALT, _UP = CALL_FEATURES, CALL_FEATURES + 1
_AHEAD = 3


@inline
def _after_the_network(block: Block, numbers: Numbers) -> Numbers:
    return weights_from(numbers, rows_used(block.no_trump) * CALL_WIDTH)


@inline
def _note_counts(block: Block, turn: int, candidate: int) -> None:
    place = bid_place(candidate, CALL)
    for i in range(LANES):
        six = word(block.dealt[turn & 3, i] | when(turn == DEALER, block.up[i]))
        cards = under_suit(six, candidate_suit(block.up[i], candidate))
        block.workspace[place, i] = rough_count(cards)
        block.workspace[place + 1, i] = count(cards & TRUMP)


@inline
def _keep_rows(block: Block, j: int, rows: Rows) -> None:
    notes = block.notes
    notes[0, j], notes[1, j], notes[2, j], notes[3, j], notes[4, j] = rows[:5]
    notes[5, j], notes[6, j], notes[7, j], notes[8, j], notes[9, j] = rows[5:]


@inline
def _note_no_trump(block: Block, turn: int, asked: int) -> None:
    place, notes = bid_place(NO_TRUMP, CALL), block.notes
    for i in range(LANES):
        cards = under_trump(block.dealt[turn & 3, i], candidate_trump(block.up[i], NO_TRUMP))
        block.workspace[place, i], block.workspace[place + 1, i] = bare_count(cards), 0
    for j in whole_vectors(asked):
        up = top_place(notes[_UP, j])
        _keep_rows(block, j, no_trump_rows(renumbered(notes[_DEALT, j], up & 3), up >> 2, turn))


@inline
def _note_rows(block: Block, turn: int, candidate: int, asked: int) -> None:
    notes, joker = block.notes, jokers_in(block)
    for j in whole_vectors(asked):
        up = top_place(notes[_UP, j])
        hand = renumbered(notes[_DEALT, j], up & 3)
        _keep_rows(block, j, suit_rows(hand, word(up >> 2), turn, candidate, joker))


@inline
def _list_hands(block: Block, turn: int) -> int:
    asked = list_asked(block)
    for j in range(np.uint64(asked)):
        i = np.uint32(block.listed[j])
        block.notes[_DEALT, j], block.notes[_UP, j] = block.dealt[turn & 3, i], block.up[i]
    return asked


@inline
def _note_values(block: Block, numbers: Numbers, turn: int, candidate: int, asked: int) -> None:
    unit = as_float(_after_the_network(block, numbers)[_UNIT])
    place, output = np.uint32(bid_place(candidate, CALL)), output_row(turn, candidate)
    for j in range(np.uint64(asked)):
        for feature in range(CALL_FEATURES):
            fetch_row(numbers, CALL_WIDTH * block.notes[feature, j + np.uint64(_AHEAD)])
        call, alone, _, _ = forward_in_bytes(numbers, numbers, block.notes[:, j], output)
        i = np.uint32(block.listed[j])
        block.chances[place, i] = np.float32(call) * unit
        block.chances[place + np.uint32(1), i] = np.float32(alone) * unit


@kernel
def note_call_values(block: Block, numbers: Numbers) -> None:
    """By `bid_place`, in `chances`: a call's lead over a pass, and a loner's over the call.

    In the workspace, the call's row has the hand's `rough_count`, and the loner's its trumps.
    """
    turn = word(block.turn)
    asked = _list_hands(block, turn)
    for candidate in candidates(turn):
        _note_counts(block, turn, word(candidate))
        _note_rows(block, turn, word(candidate), asked)
        _note_values(block, numbers, turn, candidate, asked)


@kernel
def _note_no_trump_values(block: Block, numbers: Numbers) -> None:
    """A kernel of its own, so that other games never compile it."""
    turn = word(block.turn)
    if turn > DEALER:
        asked = _list_hands(block, turn)
        _note_no_trump(block, turn, asked)
        _note_values(block, numbers, turn, NO_TRUMP, asked)


@kernel
def note_values_with_no_trump(block: Block, numbers: Numbers) -> None:
    _note_no_trump_values(block, numbers)
    note_call_values(block, numbers)


@inline
def score_traits(stakes: int, turn: int) -> tuple[bool, bool, bool]:
    """Whether each of the `SCORE_TRAITS` applies: the first two to a loner, the last to a call."""
    donation = is_so(stakes, MAY_DONATE, turn) & (turn == 0)
    return is_so(stakes, TWO_WILL_DO, turn), is_so(stakes, LONER_WINS, turn), donation


@inline
def _calls_open(block: Block) -> int:
    return len(offers(block.turn, block.no_trump)) & 7


@inline
def _score_bids(block: Block, numbers: Numbers) -> None:
    turn, barred = block.turn, np.float32(BARRED_SCORE)
    value, loner_value = as_float(numbers[_VALUE]), as_float(numbers[_LONER_VALUE])
    loner, alone_only = as_float(numbers[_LONER]), must_go_alone(turn, block.canadian_loner)
    heed, loner_heed = as_float(numbers[_COUNT]), as_float(numbers[_LONER_COUNT])
    needs_suit = needs_the_suit(turn, block.must_hold_trump, block.stick_the_dealer)
    needless, winning, donation = numbers[_NEEDLESS], numbers[_WINNING], numbers[_DONATION]
    three = numbers[_THREE]
    stuck, joker = is_stuck(turn, block.stick_the_dealer), when(turn == DEALER, block.joker_rule)
    for i in range(LANES):
        block.chances[0, i] = barred if stuck | is_blind(block.up[i], joker) else np.float32(0)
    for suit in range(_calls_open(block)):
        lean = as_float(numbers[_LEAN + turn])
        lean += as_float(when(turn > DEALER and suit == 0, numbers[_NEXT]))
        candidate, place = suit + (turn > DEALER), 2 * suit + CALL
        for i in range(LANES):
            held = holds_suit(block.dealt[turn & 3, i], candidate_trump(block.up[i], candidate))
            open_ = some(block.asked[i]) & (held | (not needs_suit) | is_blind(block.up[i], joker))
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
        traits = _after_the_network(block, numbers)
        _score_bids(block, traits)
        choose_by_scores(block, 1 + 2 * _calls_open(block), as_float(traits[_SLIP]))
    passing = bid_place(block.candidate, PASS)
    for i in range(LANES):
        bid = word(block.choice[i] - passing)
        block.answer[i], block.preference[i] = when((bid >= CALL) & (bid <= ALONE), bid), 0


@kernel
def bid_with_no_trump(block: Block, numbers: Numbers) -> None:
    if block.candidate <= 1:
        _note_no_trump_values(block, numbers)
    bid_as_people(block, numbers)
