"""The real choices in a recorded deal."""

from typing import NamedTuple

from ...engine.game.order import TRICKS
from ...model.game import GameDeal
from ...model.order import Move, Phase
from ...model.position import Position
from ...model.seats import DEALER_SEAT
from ...model.story import Story


class Choice(NamedTuple):
    """A dealer whose discard is missing has a position for each card that it could have been."""

    seat: int
    move: Move
    positions: dict[Story, Position]


def choices_in(deal: GameDeal) -> tuple[list[Choice], int]:
    """The choices that can be graded, and how many moves cannot, for want of the hand."""
    known, unknown = [], deal.later_moves
    unknown += deal.story.discarded and deal.story.discard is None
    whole = {
        story: [turn for turn in story.turns() if turn.before.order.phase is not Phase.DISCARDING]
        for story in deal.if_discarded
    }
    for place, turn in enumerate(deal.story.turns()):
        positions = {deal.story: turn.position} if turn.position else {}
        if not positions and turn.seat == DEALER_SEAT:
            positions = {s: turns[place].before.position(turn.seat) for s, turns in whole.items()}
        if not positions:
            unknown += len(turn.before.takers) < TRICKS - 1
        elif any(len(position.equals()) > 1 for position in positions.values()):
            known.append(Choice(turn.seat, turn.move, positions))
    return known, unknown
