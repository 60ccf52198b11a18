"""The rules of play, for one hand. Everything that plays, checks or scores a card uses these."""

from typing import NamedTuple

from ...compiling.bits import bit_count, either, low_bit, select, shift_up, some, when, word
from ...compiling.decorators import inline
from .cardsets import COLUMN, DEALT_JOKER, NO_TRUMP, TRUMP, Cards
from .order import DEALER, LAST_TURN, TRICKS

PASS, CALL, ALONE = 0, 1, 2
TO_MAKE = 3
# The choices of some house rules, each of which is 0 when it is not played.
AGAINST_LONERS, AGAINST_ANY = 1, 2
FARMER, SAME, THREE = 1, 2, 3
ACE_NO_FACE = 2
BLIND, OFFERS_SPADES = 1, 2  # of the joker; the first is of partner's best too
_SPADES, _HEARTS = 1, 3
_NINES, _TENS, _ACES = 0xF, 0xF0, 0xF00000  # as dealt
LOW_CARDS = _NINES | _TENS
SWAPPED = 3  # how many cards go under


class Scoring(NamedTuple):
    lone_euchre: int
    lone_march: int
    shutout: int  # for defenders who take all five
    lone_needs: int  # the tricks that save a loner from a euchre


@inline
def may_claim_misdeal(dealt: Cards, rule: int) -> bool:
    aces = when(rule == ACE_NO_FACE, low_bit(dealt & _ACES))
    return (rule != 0) & (not some(dealt & ~(LOW_CARDS | aces)))


@inline
def swappable(dealt: Cards, rule: int) -> Cards:
    """The cards of which three may go under; none if the hand does not qualify."""
    same = select(bit_count(dealt & _NINES) >= SWAPPED, _NINES, _TENS)
    cards = word(dealt & select(rule == SAME, same, LOW_CARDS))
    return when((rule != 0) & (bit_count(cards) >= select(rule == FARMER, 5, SWAPPED)), cards)


@inline
def may_defend_alone(rule: int, alone: bool) -> bool:
    return rule >= select(alone, AGAINST_LONERS, AGAINST_ANY)


@inline
def needs_the_suit(turn: int, must_hold_trump: bool, stick_the_dealer: bool) -> bool:
    return must_hold_trump & (not is_stuck(turn, stick_the_dealer))


@inline
def holds_suit(dealt: Cards, suit: int) -> bool:
    """As printed, so that the left bower and the joker do not count. No-trump needs no card."""
    return some(dealt & shift_up(COLUMN, suit)) | (suit >= NO_TRUMP)


@inline
def candidates(turn: int) -> range:
    """The suits that may be called at a turn, each as `suit ^ the upcard's suit`."""
    first, stop = (0, 1) if turn <= DEALER else (1, 4)
    return range(first, stop)


@inline
def offers(turn: int, no_trump: bool) -> range:
    """The `candidates`, and then no-trump where it may be called."""
    first, stop = (0, 1) if turn <= DEALER else (1, NO_TRUMP + (1 if no_trump else 0))
    return range(first, stop)


@inline
def joker_suit(rule: int, named: int) -> int:
    """The suit that a turned-up joker offers, where the dealer would have `named` this one."""
    return select(rule == BLIND, named, select(rule == OFFERS_SPADES, _SPADES, _HEARTS))


@inline
def is_blind(up: Cards, joker_rule: int) -> bool:
    """Whether nobody bids: the dealer is the maker, and chooses only whether to go alone."""
    return (joker_rule == BLIND) & (word(up) >= word(DEALT_JOKER))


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
def is_euchred(tricks: int, alone: bool, scoring: Scoring) -> bool:
    return tricks < select(alone, scoring.lone_needs, TO_MAKE)


@inline
def makers_points(tricks: int, alone: bool, lone_defence: bool, scoring: Scoring) -> int:
    """What the makers score, or as a negative number what the defenders do."""
    made = select(tricks == TRICKS, select(alone, scoring.lone_march, 2), 1)
    lost = max(select(alone, scoring.lone_euchre, 2), when(tricks == 0, scoring.shutout))
    return select(is_euchred(tricks, alone, scoring), -max(lost, when(lone_defence, 4)), made)


@inline
def same_team(seat: int, other: int) -> bool:
    return not some((seat ^ other) & 1)


@inline
def is_game_over(top_score: int, played: int, target: int, most_hands: int) -> bool:
    """`played` leaves out the hands that were thrown in."""
    return 0 < target <= top_score or 0 < most_hands <= played
