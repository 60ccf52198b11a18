"""The order of a hand: what kind of move is due, whose turn it is, and who sits out.

Inside the engine, seats are 0 to 3 and bidding turns 0 to 7. The kernels, the solver and
`model/order.py` all follow a hand with these.
"""

from typing import TypeAlias

from ...compiling.bits import bit_count, shift_down, shift_up, some, when, word
from ...compiling.decorators import inline

Seats: TypeAlias = int  # a set, with one bit for each seat

OVER, BID, DISCARD, PLAY, DEFEND, UNDER, MISDEAL, GIVE, RETURN = range(-1, 8)  # the phases
CLAIMS = (DEFEND, UNDER, MISDEAL)
# Before the auction each seat has a turn to claim a misdeal, and then one to go under.
OPENING_TURNS = 8
DEFENCES = 2  # after a call, the turns to defend alone
EXCHANGES = 2  # under partner's best: the partner gives a card, and the loner returns one

DEALER = 3
TURNS = 8
LAST_TURN = TURNS - 1
NOBODY = TURNS  # the turn of a call that never came
TRICKS = 5
STEPS = 4 * TRICKS  # a seat that sits out has its step too, and plays nothing
EVERY_SEAT = 0b1111


@inline
def round_of(turn: int) -> int:
    return word((turn >> 2) + 1)


@inline
def opening_phase(turn: int) -> int:
    return MISDEAL if turn <= DEALER else UNDER


@inline
def defender_at(call: int, turn: int) -> int:
    """Who is asked to defend alone at this turn after a call."""
    return word((call + 1 + 2 * turn) & 3)


@inline
def sitting_out(call: int, alone: bool, defender: int) -> Seats:
    """Who takes no part after a call at this turn. It is never both seats of a team.

    Where a seat may be nobody, as the lone `defender` may, it is counted from 1.
    """
    return when(alone, shift_up(1, (call & 3) ^ 2)) | when(
        some(defender), shift_up(1, (defender - 1) ^ 2)
    )


@inline
def sits_out(out: Seats, seat: int) -> bool:
    return some(shift_down(out, seat & 3) & 1)


@inline
def picks_up(call: int, out: Seats) -> bool:
    """Whether the dealer takes the upcard after a call at this turn."""
    return (call <= DEALER) & (not sits_out(out, DEALER))


@inline
def first_playing(seat: int, out: Seats) -> int:
    """This seat, or else the next one clockwise that is in the play."""
    from_here = shift_down(out | out << 4, seat & 3)
    return word(seat + (from_here & 1) + (from_here & from_here >> 1 & 1) & 3)


@inline
def first_leader(call: int, alone: bool, out: Seats, left_of_loner: bool) -> int:
    return first_playing(when(alone & left_of_loner, call + 1), out)


@inline
def seat_at(leader: int, step: int) -> int:
    """Whose step it is, in a trick with this leader."""
    return word((leader + step) & 3)


@inline
def trick_size(out: Seats) -> int:
    return 4 - bit_count(out)


@inline
def playing_after(seat: int, step: int, out: Seats) -> Seats:
    """Who is still to play to the trick after this seat, from the seat on its left."""
    playing = word(~out & EVERY_SEAT)
    return word(shift_down(playing | playing << 4, seat + 1) & shift_down(0b111, step & 3))


@inline
def phase_of(turns: int, call: int, out: Seats, discarded: bool, to_pass: int, step: int) -> int:
    """What is due after so many turns of the auction and steps of the play, claims aside.

    `to_pass` is how many of the `EXCHANGES` are still to be made.
    """
    if call == NOBODY:
        return BID if turns < TURNS else OVER
    if picks_up(call, out) and not discarded:
        return DISCARD
    if to_pass:
        return GIVE if to_pass == EXCHANGES else RETURN
    return PLAY if step < STEPS else OVER
