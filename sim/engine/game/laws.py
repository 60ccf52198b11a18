"""The rules of play, for one hand. Everything that plays, checks or scores a card uses these.

Seats are 0 to 3 and bidding turns 0 to 7 inside the engine.
"""

from ...compiling.bits import either, select, some, word
from ...compiling.decorators import inline
from .cardsets import TRUMP, Cards

PASS, CALL, ALONE = 0, 1, 2
DEALER = 3
TURNS = 8
LAST_TURN = TURNS - 1
NOBODY = TURNS  # the turn of a call that never came, and the seat that sits out when none does
TRICKS = 5
STEPS = 4 * TRICKS  # a seat that sits out has its step too, and plays nothing
TO_MAKE = 3


@inline
def candidates(turn: int) -> range:
    """The suits that may be called at a turn, each as `suit ^ the upcard's suit`."""
    first, stop = (0, 1) if turn <= DEALER else (1, 4)
    return range(first, stop)


@inline
def is_stuck(turn: int, stick_the_dealer: bool) -> bool:
    """Whether a pass is barred."""
    return stick_the_dealer & (turn == LAST_TURN)


@inline
def must_go_alone(turn: int, canadian_loner: bool) -> bool:
    """Whether a call with partner is barred."""
    return canadian_loner & (turn == 1)


@inline
def sitting_out(turn: int, alone: bool) -> int:
    """The seat that takes no part after a call at this turn."""
    return select(alone, (turn & 3) ^ 2, NOBODY)


@inline
def picks_up(turn: int, sitter: int) -> bool:
    """Whether the dealer takes the upcard after a call at this turn."""
    return (turn <= DEALER) & (sitter != DEALER)


@inline
def first_leader(sitter: int, left_of_loner: bool) -> int:
    left_of_dealer = select(sitter == 0, 1, 0)
    return select(left_of_loner & (sitter != NOBODY), (sitter + 3) & 3, left_of_dealer)


@inline
def playable(hand: Cards, led: Cards) -> Cards:
    """The cards of the suit led, or the whole hand if it has none."""
    return either(hand & led, hand)


@inline
def beating(cards: Cards, led: Cards, best: Cards) -> Cards:
    """Those of the cards that would take the trick from its best card so far."""
    return word(cards & (led | TRUMP) & word(-best) & ~best)


@inline
def makers_points(tricks: int, alone: bool, lone_euchre: int) -> int:
    """What the makers score, or as a negative number what the defenders do."""
    made = select(tricks == TRICKS, select(alone, 4, 2), 1)
    return select(tricks >= TO_MAKE, made, select(alone, -lone_euchre, -2))


@inline
def same_team(seat: int, other: int) -> bool:
    return not some((seat ^ other) & 1)
