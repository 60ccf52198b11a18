"""The real choices in a recorded deal."""

from collections.abc import Collection
from typing import NamedTuple

from ...engine.game.order import OPENING_TURNS, TRICKS
from ...model.cards import Card
from ...model.game import GameDeal
from ...model.order import Move, Phase
from ...model.position import Position
from ...model.seats import DEALER_SEAT, SEATS
from ...model.story import Story


class Choice(NamedTuple):
    """A dealer whose discard is missing has a position for each card that it could have been."""

    seat: int
    move: Move
    positions: dict[Story, Position]


def _is_clear(position: Position) -> bool:
    """Whether the seat's cards and what it had to follow are known, whatever was forgotten."""
    if not position.forgotten:
        return True
    play = position.play
    own = any(card.forgotten for card in play.played_by(position.seat))
    return not own and bool(play.led or not play.trick) and all(position.forgotten.values())


def choices_in(deal: GameDeal, seats: Collection[int] = SEATS) -> tuple[list[Choice], int]:
    """These seats' choices that can be graded, and how many moves cannot, for want of the hand.

    What the computer chose for a person is neither.
    """
    known, unknown = [], deal.later_moves * len(seats) // 4
    unknown += deal.story.discarded and deal.story.discard is None and DEALER_SEAT in seats
    if contract := deal.story.contract:
        passed = zip((contract.partner, contract.maker), deal.story.exchange, strict=True)
        unknown += sum(s in seats and not card for s, card in [*passed][: deal.story.exchanged])
    whole = {
        story: [turn for turn in story.turns() if turn.before.order.phase is not Phase.DISCARDING]
        for story in deal.if_discarded
    }
    own_turns = [
        (number, turn)
        for number, turn in enumerate(deal.story.turns())
        if not whole or turn.before.order.phase is not Phase.DISCARDING
    ]
    for place, (number, turn) in enumerate(own_turns):
        if turn.seat not in seats or deal.stood_in >> number & 1:
            continue
        positions = {deal.story: turn.position} if turn.position else {}
        if (
            not positions
            and turn.seat == DEALER_SEAT
            and turn.before.opening.turns == OPENING_TURNS
        ):
            later = place - len(own_turns)  # counted from the end, as only a known hand has claims
            positions = {s: turns[later].before.position(turn.seat) for s, turns in whole.items()}
        forgotten = isinstance(turn.move, Card) and turn.move.forgotten
        if not positions or forgotten or not all(map(_is_clear, positions.values())):
            unknown += len(turn.before.takers) < TRICKS - 1
        elif any(len(position.equals()) > 1 for position in positions.values()):
            known.append(Choice(turn.seat, turn.move, positions))
    return known, unknown
