"""How people play: by what `learned` thinks of each card, and by habit."""

import numpy as np

from ...compiling.bits import as_float, either, low_bit, select, several, some, top_bit, when, word
from ...compiling.calls import Numbers
from ...compiling.decorators import inline, kernel
from ...compiling.vectors import ROW_WIDTH
from ...engine.game.block import LANES, WORKSPACE, Block
from ...engine.game.cardsets import distinct, suit_of
from ...engine.game.order import PLAY, TRICKS
from ...engine.game.softmax import BARRED_SCORE, choose_by_scores
from ..play.learned.choices import CHOICES, SCORES
from ..play.learned.features import ROWS
from ..play.learned.network import SCORE_UNIT, play_learned
from ..presets.kernels import discard_basic, play_basic
from ..view import play_view, shared_of
from .habits import (
    HABIT_ROWS,
    HABITS,
    LEADING,
    NOT_LEADING,
    note_any_turn,
    note_later_card,
    note_lead,
)

STAGES = ("lead", "follow", "discard")  # each has its own weight on the value
CARD_TRAITS = (*(f"value.{stage}" for stage in STAGES), *(f"habit.{habit}" for habit in HABITS))
_HABIT_COUNT = len(HABITS)
# Workspace rows: each legal card, and its score.
CARD_ROWS = HABIT_ROWS + _HABIT_COUNT
VALUE_ROWS = CARD_ROWS + 6
_LEFT, _EQUALS = VALUE_ROWS + 6, VALUE_ROWS + 7
_TOUCHED, _UNLISTED = 6, 7  # rows of the block's notes, after one for each choice
_CARD, _VALUE = np.uint64(CARD_ROWS), np.uint64(VALUE_ROWS)
_WASTE = round(8 / SCORE_UNIT)
# The numbers are the bytes of `learned`, and then as floats the traits' weights and the slip.
_VALUES = ROWS * ROW_WIDTH // 4
_HABITS, _SLIP = _VALUES + len(STAGES), _VALUES + len(CARD_TRAITS)
assert _EQUALS < WORKSPACE


@inline
def _most_cards(block: Block) -> int:
    return TRICKS - (block.step >> 2 & 3) if block.question == PLAY else 6


@inline
def _places(block: Block) -> range:
    """Unsigned, so that no row is checked for counting from the end."""
    return range(np.uint64(_most_cards(block)))


@inline
def _note_values(block: Block) -> None:
    """A card takes the score of the choice that it touches: the highest at or below it.

    One that `learned` would not think of throwing away has less.
    """
    now, notes = shared_of(block), block.workspace
    for i in range(LANES):
        view = play_view(block, now, i)
        notes[_LEFT, i] = view.legal
        notes[_EQUALS, i] = distinct(view.legal, view.unseen | view.best)
        block.notes[_UNLISTED, i] = notes[CHOICES, i]
    for place in _places(block):
        for i in range(LANES):
            card, choices = low_bit(notes[_LEFT, i]), notes[CHOICES, i]
            below = word(suit_of(card) & (word(card - 1) | card))
            touched = top_bit(choices & below)
            wasted = some(notes[_EQUALS, i] & below & ~(word(touched - 1) | touched))
            notes[_CARD + place, i], notes[_VALUE + place, i] = card, -when(wasted, _WASTE)
            notes[_LEFT, i] ^= card
            block.notes[_TOUCHED, i] = when(several(choices), touched)
            block.notes[place, i] = either(low_bit(block.notes[_UNLISTED, i]), -1)
            block.notes[_UNLISTED, i] &= block.notes[_UNLISTED, i] - 1
        for choice in range(place + np.uint64(1)):
            for i in range(LANES):
                touches = block.notes[_TOUCHED, i] == block.notes[choice, i]
                notes[_VALUE + place, i] += when(touches, notes[np.uint64(SCORES) + choice, i])
    for place in range(_most_cards(block), 6):
        for i in range(LANES):
            notes[CARD_ROWS + place, i] = 0


@kernel
def note_traits(block: Block, numbers: Numbers) -> None:
    """The rows of habits that do not apply at this turn are left as they were."""
    now, notes = shared_of(block), block.workspace
    play_learned(block, numbers)
    _note_values(block)
    for i in range(LANES):
        notes[HABIT_ROWS, i] = block.answer[i]
    if block.question == PLAY:
        play_basic(block, numbers)
    else:
        discard_basic(block, numbers)
    for i in range(LANES):
        notes[HABIT_ROWS + 1, i] = block.answer[i]
        note_any_turn(play_view(block, now, i), notes[_EQUALS, i], block, i)
    if now.leading:
        for i in range(LANES):
            note_lead(play_view(block, now, i), block, i)
    else:
        for i in range(LANES):
            note_later_card(play_view(block, now, i), block, i)


@inline
def stage_of(block: Block) -> int:
    return 2 if block.question != PLAY else min(block.step & 3, 1)


@inline
def _add_habits(block: Block, numbers: Numbers, first: int, end: int) -> None:
    notes, weights = block.workspace, block.workspace[_LEFT]
    for habit in range(first, end):
        weights[habit] = numbers[_HABITS + habit]  # in the block, where no write can alias them
    for place in _places(block):
        for i in range(LANES):
            card, score = notes[_CARD + place, i], block.chances[place, i]
            for habit in range(first, end):
                score += as_float(when(some(card & notes[HABIT_ROWS + habit, i]), weights[habit]))
            block.chances[place, i] = score


@kernel
def play_as_people(block: Block, numbers: Numbers) -> None:
    note_traits(block, numbers)
    notes, barred = block.workspace, np.float32(BARRED_SCORE)
    value = as_float(numbers[_VALUES + stage_of(block)]) * np.float32(SCORE_UNIT)
    for place in _places(block):
        for i in range(LANES):
            worth = np.float32(notes[_VALUE + place, i]) * value
            block.chances[place, i] = worth if some(notes[_CARD + place, i]) else barred
    _add_habits(block, numbers, 0, LEADING)
    if stage_of(block):
        _add_habits(block, numbers, NOT_LEADING, _HABIT_COUNT)
    else:
        _add_habits(block, numbers, LEADING, NOT_LEADING)
    choose_by_scores(block, _most_cards(block), as_float(numbers[_SLIP]))
    for i in range(LANES):
        card = word(0)
        for place in range(6):
            card = select(block.choice[i] == place, notes[CARD_ROWS + place, i], card)
        block.answer[i] = card
