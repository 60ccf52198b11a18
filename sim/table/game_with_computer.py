"""A game in which any of the four chairs may be a person, and the computer has the rest."""

import dataclasses
from collections.abc import Iterable

from ..model.game import GameDeal, GameRecord
from ..model.order import Move
from ..model.story import Story
from .computer import Computer
from .game_in_play import GameInPlay


class GameWithComputer(GameInPlay):
    def __init__(self, record: GameRecord, computer: Computer, people: Iterable[int]) -> None:
        super().__init__(record, computer.seed)
        self.computer, self.people = computer, frozenset(people)

    def _is_asked(self, story: Story, chair: int, deal: GameDeal) -> bool:
        """A person's last card plays itself."""
        seat = deal.seat(chair)
        return chair in self.people and story.seat == seat and len(story.position(seat).held) > 1

    @property
    def waiting(self) -> bool:
        """Whether the next move is a person's to make."""
        return self.turn is not None and self._is_asked(self.deal.story, self.turn, self.deal)

    def usual(self) -> Move:
        """What the computer would do in the chair on turn."""
        return self.computer.move(self.deal, self.hands - 1, self.score)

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
        record = self.record
        for number, deal in reversed(list(enumerate(record.deals))):
            own = [t.before for t in deal.story.turns() if self._is_asked(t.before, chair, deal)]
            if own:
                deals = (*record.deals[:number], GameDeal.of(deal.dealer, own[-1]))
                self._take_up(dataclasses.replace(record, deals=deals))
                return True
        return False
