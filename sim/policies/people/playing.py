"""How people play: by what `learned` thinks of each card, and by habit."""

import numpy as np

from ...compiling.bits import (
    as_float,
    bit_count,
    low_bit,
    select,
    several,
    some,
    top_bit,
    when,
    word,
)
from ...compiling.calls import Numbers
from ...compiling.decorators import inline, kernel
from ...compiling.vectors import ROW_WIDTH
from ...engine.game.block import LANES, WORKSPACE, Block
from ...engine.game.cardsets import distinct, suit_of
from ...engine.game.order import PLAY
from ..kernels import discard_basic, play_basic
from ..learning.choices import CHOICES, SCORES, SPARE_ROWS
from ..learning.features import ROWS
from ..learning.network import SCORE_UNIT, play_learned
from ..scores import BARRED_SCORE, choose_by_scores
from ..view import moment_of, play_view
from .habits import HABITS, LEADING, NOT_LEADING, note_any_turn, note_later_card, note_lead

STAGES = ("lead", "follow", "discard")  # each has its own weight on the value
CARD_TRAITS = (*(f"value.{stage}" for stage in STAGES), *(f"habit.{habit}" for habit in HABITS))
_HABIT_COUNT = len(HABITS)
# Workspace rows: the cards that suit each habit, and each legal card with its score.
HABIT_ROWS = SPARE_ROWS
CARD_ROWS = HABIT_ROWS + _HABIT_COUNT
VALUE_ROWS = CARD_ROWS + 6
_LEFT, _EQUALS = VALUE_ROWS + 6, VALUE_ROWS + 7
_WASTE = round(8 / SCORE_UNIT)
# The numbers are the bytes of `learned`, and then as floats the traits' weights and the slip.
_VALUES = ROWS * ROW_WIDTH // 4
_HABITS, _SLIP = _VALUES + len(STAGES), _VALUES + len(CARD_TRAITS)
assert _EQUALS < WORKSPACE


@inline
def _note_values(block: Block) -> None:
    """A card takes the score of the choice that it touches: the highest at or below it.

    One that `learned` would not think of throwing away has less.
    """
    now, notes = moment_of(block), block.workspace
    for i in range(LANES):
        view = play_view(block, now, i)
        notes[_LEFT, i] = view.legal
        notes[_EQUALS, i] = distinct(view.legal, view.unseen | view.best)
    for place in range(6):
        for i in range(LANES):
            card, choices = low_bit(notes[_LEFT, i]), notes[CHOICES, i]
            below = word(suit_of(card) & (word(card - 1) | card))
            touched = top_bit(choices & below)
            number, worth = bit_count(choices & touched - 1), word(0)
            for choice in range(6):
                touches = some(touched) & several(choices) & (choice == number)
                worth = select(touches, notes[SCORES + choice, i], worth)
            worth -= when(some(notes[_EQUALS, i] & below & ~(word(touched - 1) | touched)), _WASTE)
            notes[_LEFT, i] ^= card
            notes[CARD_ROWS + place, i], notes[VALUE_ROWS + place, i] = card, worth


@kernel
def note_traits(block: Block, numbers: Numbers) -> None:
    """The rows of habits that do not apply at this turn are left as they were."""
    now, notes = moment_of(block), block.workspace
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
        note_any_turn(play_view(block, now, i), notes[_EQUALS, i], notes, HABIT_ROWS, i)
    if now.leading:
        for i in range(LANES):
            note_lead(play_view(block, now, i), notes, HABIT_ROWS, i)
    else:
        for i in range(LANES):
            note_later_card(play_view(block, now, i), notes, HABIT_ROWS, i)


@inline
def applies(habit: int, stage: int) -> bool:
    return habit < LEADING or (habit < NOT_LEADING) == (stage == 0)


@inline
def stage_of(block: Block) -> int:
    return 2 if block.question != PLAY else min(block.step & 3, 1)


@kernel
def play_as_people(block: Block, numbers: Numbers) -> None:
    note_traits(block, numbers)
    notes, barred = block.workspace, np.float32(BARRED_SCORE)
    value = as_float(numbers[_VALUES + stage_of(block)]) * np.float32(SCORE_UNIT)
    for place in range(6):
        for i in range(LANES):
            worth = np.float32(notes[VALUE_ROWS + place, i]) * value
            block.chances[place, i] = worth if some(notes[CARD_ROWS + place, i]) else barred
    for habit in range(_HABIT_COUNT):
        weight = as_float(numbers[_HABITS + habit])
        if applies(habit, stage_of(block)):
            for i in range(LANES):
                for place in range(6):
                    suits = some(notes[CARD_ROWS + place, i] & notes[HABIT_ROWS + habit, i])
                    block.chances[place, i] += weight if suits else np.float32(0)
    for i in range(LANES):
        block.chances[6, i] = barred
    choose_by_scores(block, as_float(numbers[_SLIP]))
    for i in range(LANES):
        card = word(0)
        for place in range(6):
            card = select(block.choice[i] == place, notes[CARD_ROWS + place, i], card)
        block.answer[i] = card
