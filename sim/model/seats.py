"""Seats as players number them: 1 to 4 clockwise, from the dealer's left."""

SEATS = (1, 2, 3, 4)
DEALER_SEAT = 4
AROUND = ("You", "Left", "Partner", "Right")  # the table, clockwise from one seat


def seat_name(seat: int) -> str:
    return "the dealer" if seat == DEALER_SEAT else f"seat {seat}"


def called_from(asker: int, seat: int) -> str:
    """What one seat calls another."""
    across = (seat - asker) % 4
    if across == 2:
        return "partner"
    return (
        "the dealer"
        if seat == DEALER_SEAT
        else f"the {'left' if across == 1 else 'right'}-hand opponent"
    )
