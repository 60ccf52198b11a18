"""Hands that `learned` plays for practice, and what each of its choices was worth.

At each choice the card that it likes best, and others as often as they have hope, are played out in
the true layout. The play-outs see the true cards; the features never do.
"""

import math

import numpy as np

from ..compiling.bits import bit_count, low_bit, select, several, some, when
from ..compiling.calls import numbers_at
from ..compiling.decorators import inline, kernel
from ..compiling.structs import Array
from ..engine.game.asking import defend_from, draw_luck, exchange, is_seated
from ..engine.game.auction import bid_from
from ..engine.game.block import LANES, MEMORY, NOTES, Block, scratch_of
from ..engine.game.cardsets import NO_TRUMP, Cards
from ..engine.game.deal import deal, number_lanes
from ..engine.game.exchange import (
    has_a_loner,
    lay_face_down,
    offer_give,
    offer_return,
    take_the_pass,
)
from ..engine.game.order import DISCARD, EVERY_SEAT, GIVE, NOBODY, PLAY, RETURN, STEPS
from ..engine.game.play import bury, choose, lay_card, name_trump, play_from, prompt
from ..engine.game.rng import (
    FOR_DISCARD,
    FOR_GIVE,
    FOR_PLAYS,
    FOR_RETURN,
    SELF_PLAY_STREAM,
    fraction,
    hash64,
)
from ..engine.game.stakes import worth_to
from ..policies.play.learned.choices import CHOICES, LANE, MOST_CHOICES, SCORES
from ..policies.play.learned.network import SCORE_UNIT, play_learned

STRAY = 0.02  # how often a card is played at random, so that odd positions are learned too
_HOPE, _LEAST_TRIED = 20, 0.06  # a card is tried this many times as often as it is played
_TIES_KEPT = 8  # one in so many, of the choices that made no difference
_FOR_THE_GAME = 0.3  # the share of deals that are played with another urge than that of points
_UNKNOWN = -1
MOST_EXAMPLES = STEPS - 1  # in a deal


# One choice, which stands for `weight` like it.
EXAMPLE = np.dtype(
    [
        ("notes", np.uint16, NOTES),
        ("choices", np.uint16),
        ("weight", np.uint16),
        ("gains", np.float32, MOST_CHOICES),  # over the card that it likes best
    ]
)


@inline
def _copy_lane(block: Block, source: int, trial: Block, target: int) -> None:
    i, j = np.uint32(source), np.uint32(target)
    for seat in range(4):
        trial.hands[seat, j], trial.dealt[seat, j] = block.hands[seat, i], block.dealt[seat, i]
    for row in range(MEMORY):
        trial.memory[row, j] = block.memory[row, i]
    trial.leaders[block.step >> 2, j] = block.leaders[block.step >> 2, i]
    trial.key[j], trial.salt[j], trial.eldest[j] = block.key[i], block.salt[i], block.eldest[i]
    trial.call[j], trial.bid[j], trial.out[j] = block.call[i], block.bid[i], block.out[i]
    trial.defender[j], trial.stakes[j] = block.defender[i], block.stakes[i]
    trial.trump[j], trial.deck[j] = block.trump[i], block.deck[i]
    trial.passed[j], trial.returned[j] = block.passed[i], block.returned[i]
    trial.upcard[j], trial.discard[j] = block.upcard[i], block.discard[i]
    trial.seat[j], trial.legal[j], trial.tricks[j] = block.seat[i], block.legal[i], block.tricks[i]
    trial.led[j], trial.best[j], trial.winner[j] = block.led[i], block.best[i], block.winner[i]
    trial.played[j], trial.voids[j], trial.shed[j] = block.played[i], block.voids[i], block.shed[i]


@inline
def _card_at(cards: Cards, choice: int) -> Cards:
    for skipped in range(MOST_CHOICES - 1):
        cards = select(skipped < choice, cards & cards - 1, cards)
    return low_bit(cards)


@kernel
def _play_out(block: Block, tries: Array, tricks: Array) -> None:
    """Fill `tricks[lane, choice]` with the makers', for each row of a lane and a choice."""
    trial = scratch_of(block)
    for start in range(0, len(tries), LANES):
        lanes = min(LANES, len(tries) - start)
        number_lanes(trial, 0, lanes)
        trial.remembered = block.remembered
        for j in range(lanes):
            i = tries[start + j, 0]
            _copy_lane(block, i, trial, j)
            trial.card[j] = _card_at(block.workspace[CHOICES, i], tries[start + j, 1])
        if block.question == PLAY:
            lay_card(trial, block.step)
        else:
            lay_face_down(trial, block.question)
            exchange(trial)
        play_from(trial, block.step + 1 if block.question == PLAY else 0)
        for j in range(lanes):
            tricks[tries[start + j, 0], tries[start + j, 1]] = trial.tricks[j]


@inline
def _draw(block: Block, i: int, luck: int, tried: Array) -> tuple[int, int]:
    """The best choice, and the one to play. `tried` gets the inverse of each chance to be tried."""
    choices, scores, best = bit_count(block.workspace[CHOICES, i]), block.workspace, 0
    for choice in range(1, choices):
        best = choice if scores[SCORES + choice, i] > scores[SCORES + best, i] else best
    total, picked, mark = 0.0, 0, fraction(luck, 0)
    for choice in range(choices):
        behind = scores[SCORES + choice, i] - scores[SCORES + best, i]
        tried[choice] = math.exp(np.float32(behind * SCORE_UNIT))
        total += tried[choice]
    for choice in range(choices):
        chance, picked = tried[choice] / total, choice if mark >= 0 else picked
        mark -= (1 - STRAY) * chance + STRAY / choices
        hope = min(_HOPE * chance + _LEAST_TRIED, 1.0)
        tried[choice] = 1 / hope if fraction(luck, 1 + choice) < hope else 0
    return best, picked


@inline
def _choice_number(block: Block) -> int:
    return 4 * (block.step + when(block.question >= GIVE, STEPS)) + block.question


@inline
def _is_practised(block: Block, i: int) -> bool:
    """Weights for a house rule's hands are for nothing else."""
    if block.no_trump:
        return block.trump[i] >= NO_TRUMP
    return (
        has_a_loner(block, i)
        if block.best_rule
        else not block.defence_rule or block.defender[i] != 0
    )


@kernel
def _try_choices(block: Block, usual: Array, examples: Array, found: int) -> int:
    """Add the examples, and put in `block.card` a card drawn from the policy.

    `usual` has the makers' tricks in each lane if nobody strays from here on, once that is known.
    """
    stream = hash64(hash64(block.seed, SELF_PLAY_STREAM), _choice_number(block))
    tries, waiting = np.empty((MOST_CHOICES * LANES, 2), np.int64), 0
    tried, tricks = np.empty((LANES, MOST_CHOICES)), np.empty((LANES, MOST_CHOICES), np.int64)
    drawn = np.empty((LANES, 2), np.int64)
    for j in range(block.choosers[0]):
        i = block.workspace[LANE, j]
        best, picked = _draw(block, i, hash64(stream, block.number[i]), tried[i])
        drawn[i, 0], drawn[i, 1] = best, picked
        for choice in range(bit_count(block.workspace[CHOICES, i])):
            tries[waiting, 0], tries[waiting, 1], tricks[i, choice] = i, choice, usual[i]
            wanted = tried[i, choice] > 0 or choice == picked
            waiting += usual[i] == _UNKNOWN if choice == best else wanted
    _play_out(block, tries[:waiting], tricks)
    for j in range(block.choosers[0]):
        i, example, matters = block.workspace[LANE, j], examples[found], False
        best, picked, choices = drawn[i, 0], drawn[i, 1], bit_count(block.workspace[CHOICES, i])
        for choice in range(choices):
            gain = worth_to(block, i, block.seat[i], tricks[i, choice])
            gain -= worth_to(block, i, block.seat[i], tricks[i, best])
            example.gains[choice] = gain * tried[i, choice]
            matters |= example.gains[choice] != 0
        if matters or fraction(hash64(stream, block.number[i]), 8) * _TIES_KEPT < 1:
            example.choices, example.weight = choices, 1 if matters else _TIES_KEPT
            for row in range(NOTES):
                example.notes[row] = block.notes[row, j]
            found += 1
        usual[i], block.card[i] = tricks[i, picked], _card_at(block.workspace[CHOICES, i], picked)
    return found


@inline
def _ask_everyone(block: Block, question: int, purpose: int, learners: int, weights: int) -> None:
    if learners != EVERY_SEAT:
        draw_luck(block, question, purpose)
        choose(block, question)
    block.question = question
    for i in range(LANES):
        learns = is_seated(learners, block.eldest[i], block.seat[i])
        block.asked[i] = when(learns & several(block.legal[i]), block.live[i])
    play_learned(block, numbers_at(weights))
    for i in range(LANES):
        block.card[i] = select(some(block.asked[i]), block.answer[i], block.card[i])


@kernel
def practise(block: Block, first: int, learners: int, weights: int, examples: Array) -> int:
    """Play a block of deals from number `first`, and say how many examples that gave.

    `learners` has a bit for each person who plays by the weights at that address.
    """
    number_lanes(block, first, LANES)
    stream, usual = hash64(hash64(block.seed, SELF_PLAY_STREAM), -1), np.full(LANES, _UNKNOWN)
    for i in range(LANES):
        block.eldest[i], block.stakes[i] = i & 3, 0
    deal(block)
    bid_from(block, 0)
    defend_from(block, 0)
    for i in range(LANES):
        if not _is_practised(block, i):
            block.call[i] = NOBODY
        luck = fraction(stream, block.number[i]) / _FOR_THE_GAME
        block.stakes[i] = when(luck < 1, (1 + int(3 * luck)) * 0b01010101)
    name_trump(block)
    _ask_everyone(block, DISCARD, FOR_DISCARD, learners, weights)
    found = _try_choices(block, usual, examples, 0)
    bury(block)
    if block.best_rule:
        offer_give(block)
        _ask_everyone(block, GIVE, FOR_GIVE, learners, weights)
        found = _try_choices(block, usual, examples, found)
        lay_face_down(block, GIVE)
        offer_return(block)
        _ask_everyone(block, RETURN, FOR_RETURN, learners, weights)
        found = _try_choices(block, usual, examples, found)
        take_the_pass(block)
    for step in range(STEPS - 4):
        prompt(block, step)
        _ask_everyone(block, PLAY, FOR_PLAYS + step, learners, weights)
        found = _try_choices(block, usual, examples, found)
        lay_card(block, step)
    return found
