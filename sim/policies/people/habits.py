"""People's steady habits with the cards. Each is the set of legal cards that would suit it."""

from ...compiling.bits import some, when, word
from ...compiling.decorators import inline
from ...engine.game.block import Block
from ...engine.game.cardsets import ACES, SIDE, TRUMP, Cards, distinct, lowest, singletons
from ..play.learned.choices import SPARE_ROWS
from ..view import PlayView

# The first two are the cards of `learned` and of `basic`.
HABITS = (
    "best_card",
    "rule_of_thumb",
    "lowest",
    "higher_of_equals",
    "upcard",
    "lead_side_ace",
    "lead_trump_making",
    "lead_trump_defending",
    "lead_top_trump",
    "lead_trump_to_partner",
    "lead_singleton",
    "lead_winner_alone",
    "take_the_trick",
    "win_cheaply",
    "overtake_partner",
    "throw_winner",
    "throw_trump",
    "throw_low",
    "make_a_void",
)
HABIT_ROWS = SPARE_ROWS  # of the workspace
LEADING, NOT_LEADING = HABITS.index("lead_side_ace"), HABITS.index("take_the_trick")


def applies(habit: int, leading: bool) -> bool:
    return habit < LEADING or (habit < NOT_LEADING) == leading


@inline
def note_any_turn(view: PlayView, equals: Cards, block: Block, i: int) -> None:
    notes, row = block.workspace, HABIT_ROWS
    notes[row + 2, i], notes[row + 3, i] = lowest(view.legal), view.legal & ~equals
    notes[row + 4, i] = view.upcard


@inline
def note_lead(view: PlayView, block: Block, i: int) -> None:
    notes, row, trump = block.workspace, HABIT_ROWS + LEADING, word(view.legal & TRUMP)
    for_partner = view.making & (view.seat != view.maker) & (not some(view.played & TRUMP))
    notes[row, i] = view.legal & ACES & SIDE
    notes[row + 1, i], notes[row + 2, i] = when(view.making, trump), when(not view.making, trump)
    notes[row + 3, i], notes[row + 4, i] = trump & view.boss, when(for_partner, trump)
    notes[row + 5, i] = singletons(view.hand)
    notes[row + 6, i] = when(view.making & view.alone, view.boss)


@inline
def note_later_card(view: PlayView, block: Block, i: int) -> None:
    """A discard is a card that cannot win."""
    notes, row = block.workspace, HABIT_ROWS + NOT_LEADING
    winners = when(some(view.led), view.winners)
    taking = when(not view.partner_winning, winners)
    thrown = word(view.legal & ~taking)
    notes[row, i], notes[row + 1, i] = taking, lowest(taking)
    notes[row + 2, i], notes[row + 3, i] = winners & ~taking, thrown & view.boss
    notes[row + 4, i] = thrown & TRUMP & ~view.led
    notes[row + 5, i] = distinct(thrown, 0)
    notes[row + 6, i] = when(some(view.hand & TRUMP), thrown & singletons(view.hand))
