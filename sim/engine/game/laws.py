"""The rules of play, for one hand. Everything that plays, checks or scores a card uses these."""

from ...compiling.bits import either, select, some, word
from ...compiling.decorators import inline
from .cardsets import TRUMP, Cards
from .order import DEALER, LAST_TURN, TRICKS

PASS, CALL, ALONE = 0, 1, 2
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
