"""People's steady habits with the cards. Each is the set of legal cards that would suit it."""

from ...compiling.bits import some, when
from ...compiling.decorators import inline
from ...compiling.structs import Array
from ...engine.game.cardsets import ACES, SIDE, TRUMP, Cards, distinct, lowest, singletons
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
LEADING, NOT_LEADING = HABITS.index("lead_side_ace"), HABITS.index("take_the_trick")


@inline
def note_any_turn(view: PlayView, equals: Cards, notes: Array, row: int, i: int) -> None:
    notes[row + 2, i], notes[row + 3, i] = lowest(view.legal), view.legal & ~equals
    notes[row + 4, i] = view.upcard


@inline
def note_lead(view: PlayView, notes: Array, row: int, i: int) -> None:
    trump, row = view.legal & TRUMP, row + LEADING
    for_partner = view.making & (view.seat != view.maker) & (not some(view.played & TRUMP))
    notes[row, i] = view.legal & ACES & SIDE
    notes[row + 1, i], notes[row + 2, i] = when(view.making, trump), when(not view.making, trump)
    notes[row + 3, i], notes[row + 4, i] = trump & view.boss, when(for_partner, trump)
    notes[row + 5, i] = singletons(view.hand)
    notes[row + 6, i] = when(view.making & view.alone, view.boss)


@inline
def note_later_card(view: PlayView, notes: Array, row: int, i: int) -> None:
    """A discard is a card that cannot win."""
    winners, row = when(some(view.led), view.winners), row + NOT_LEADING
    taking = when(not view.partner_winning, winners)
    thrown = view.legal & ~taking
    notes[row, i], notes[row + 1, i] = taking, lowest(taking)
    notes[row + 2, i], notes[row + 3, i] = winners & ~taking, thrown & view.boss
    notes[row + 4, i] = thrown & TRUMP & ~view.led
    notes[row + 5, i] = distinct(thrown, 0)
    notes[row + 6, i] = when(some(view.hand & TRUMP), thrown & singletons(view.hand))
