"""Seats as players number them: 1 to 4 clockwise, from the dealer's left."""

SEATS = (1, 2, 3, 4)
DEALER_SEAT = 4


def seat_name(seat: int) -> str:
    return "the dealer" if seat == DEALER_SEAT else f"seat {seat}"
