"""All that one seat may see of a deal. A face shows this, and never the `Story` behind it."""

import dataclasses
from collections.abc import Sequence
from typing import NamedTuple, Self

from ..model.claims import DECLINE, Claim
from ..model.game import Score
from ..model.order import FACE_DOWN, Move, Order
from ..model.position import Position
from ..model.story import Story, Turn


class Event(NamedTuple):
    """A move as a seat saw it. Another's discard, gift or swap has no cards."""

    before: Order
    seat: int
    move: Move | None


@dataclasses.dataclass(frozen=True)
class SeatView:
    position: Position
    order: Order
    events: tuple[Event, ...]
    score: Score | None = None  # the seat's team first

    @classmethod
    def of(
        cls, story: Story, seat: int, score: Score | None = None, turns: Sequence[Turn] = ()
    ) -> Self:
        """`turns` are the story's own, where they are at hand."""

        def seen(turn: Turn) -> Event:
            if isinstance(turn.move, Claim) and turn.seat != seat:
                return Event(turn.before.order, turn.seat, turn.move._replace(cards=()))
            hidden = turn.before.order.phase in FACE_DOWN and turn.seat != seat
            return Event(turn.before.order, turn.seat, None if hidden else turn.move)

        # To keep a hand that might have been claimed is to say nothing.
        told = (
            t
            for t in turns or story.turns()
            if t.seat == seat or t.move != DECLINE or t.before.contract
        )
        return cls(story.position(seat), story.order, tuple(map(seen, told)), score)

    @property
    def seat(self) -> int:
        return self.position.seat

    @property
    def legal(self) -> list[Move]:
        """Nothing, unless the seat is on turn."""
        return self.position.moves() if self.order.seat == self.seat else []
