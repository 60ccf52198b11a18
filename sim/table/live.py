"""A game in play. Any of the four chairs may be a person, and the computer has the rest."""

import dataclasses
from collections.abc import Iterable

from ..model.errors import EuchreError
from ..model.game import Game, GameDeal, Score, ours_first
from ..model.order import Move
from ..model.story import Story
from .computer import Computer
from .seat_view import SeatView
from .typed import checked


class LiveGame:
    """`record` is the game so far. Between hands nobody is on turn, until `deal_next`."""

    def __init__(self, record: Game, computer: Computer, people: Iterable[int]) -> None:
        self.record, self.computer, self.people = record, computer, frozenset(people)

    @property
    def _deal(self) -> GameDeal:
        return self.record.deals[-1]

    def _keep(self, number: int, dealer: int, story: Story) -> None:
        deals = (*self.record.deals[:number], GameDeal.of(dealer, story))
        self.record = dataclasses.replace(self.record, deals=deals)

    @property
    def hands(self) -> int:
        return len(self.record.deals)

    @property
    def turn(self) -> int | None:
        """The chair that is to move."""
        seat = self._deal.story.seat if self.hands else None
        return None if seat is None else self._deal.chair(seat)

    @property
    def over(self) -> bool:
        return self.turn is None and self.record.length is not None

    @property
    def score(self) -> Score:
        """Without the hand in play."""
        return self.record.scores[-1 if self.turn is None else -2]

    def _is_asked(self, story: Story, chair: int, deal: GameDeal) -> bool:
        """A person's last card plays itself."""
        seat = deal.seat(chair)
        return chair in self.people and story.seat == seat and len(story.position(seat).held) > 1

    @property
    def waiting(self) -> bool:
        """Whether the next move is a person's to make."""
        return self.turn is not None and self._is_asked(self._deal.story, self.turn, self._deal)

    def view(self, chair: int) -> SeatView:
        return SeatView.of(self._deal.story, self._deal.seat(chair), ours_first(self.score, chair))

    def deal_next(self) -> None:
        if self.turn is not None or self.over:
            raise EuchreError("The game is over." if self.over else "This hand is not over yet.")
        self._keep(self.hands, self.record.next_dealer, self.computer.deal(self.hands))

    def usual(self) -> Move:
        """What the computer would do in the chair on turn."""
        return self.computer.move(self._deal, self.hands - 1, self.score)

    def play(self, chair: int, move: Move | str) -> None:
        if chair != self.turn:
            raise EuchreError("It is not your turn.")
        story = self._deal.story
        made = checked(move, story.position(self._deal.seat(chair)))
        self._keep(self.hands - 1, self._deal.dealer, story.after(made))

    def step(self) -> bool:
        """Make the next move, if it is not a person's and the hand goes on."""
        if (chair := self.turn) is None or self.waiting:
            return False
        self.play(chair, self.usual())
        return True

    def advance(self) -> None:
        while self.step():
            pass

    def undo(self, chair: int) -> bool:
        """Go back to just before the chair's last move, if it has made one."""
        for number, deal in reversed(list(enumerate(self.record.deals))):
            own = [t.before for t in deal.story.turns() if self._is_asked(t.before, chair, deal)]
            if own:
                self._keep(number, deal.dealer, own[-1])
                return True
        return False
