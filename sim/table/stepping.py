"""`Game`: a game that a program steps through, a move at a time."""

import dataclasses
from typing import Any

from ..model.errors import EuchreError, listed, quoted
from ..model.game import GameRecord, Score, ours_first
from ..model.parse.numbers import read_seed
from ..model.parse.rules import RulesLike, read_rules
from ..model.parse.texts import PathLike
from ..model.rules import Rules
from ..policies.lineup import Lineup
from ..policies.parse import Policies
from ..records.egn.writing import game_data, write_document
from .computer import Computer
from .game_in_play import GameInPlay

CHAIR_NAMES = ("Chair 0", "Chair 1", "Chair 2", "Chair 3")
_MOST_KEPT = 8


class Game:
    """A whole game. Chair 3 deals first, and each hand is dealt as soon as the last is over."""

    def __init__(self, rules: RulesLike = None, seed: int | str | None = None) -> None:
        self.rules: Rules = read_rules(rules)
        self.seed = read_seed(seed)
        record = GameRecord(CHAIR_NAMES, self.rules, title=f"euchre-sim game: seed {self.seed}")
        self._game = GameInPlay(record, self.seed)
        self._computers: list[tuple[object, Computer]] = []
        self._game.deal_next()

    @property
    def over(self) -> bool:
        return self._game.over

    @property
    def turn(self) -> int | None:
        """The chair to move, 0 to 3, or None once the game is over."""
        return self._game.turn

    @property
    def legal(self) -> list[str]:
        """The moves, spelt as `advise` spells options."""
        return [*self._game.legal]

    @property
    def score(self) -> Score:
        """Of chairs 0 and 2, then of 1 and 3."""
        return self._game.score

    def _on_turn(self) -> int:
        if self._game.turn is None:
            raise EuchreError("The game is over: start another with Game().")
        return self._game.turn

    @property
    def position(self) -> dict[str, Any]:
        """All that the chair on turn knows, as the keywords of `advise`."""
        chair, deal = self._on_turn(), self._game.deal
        known = dataclasses.replace(
            deal.story.position(deal.seat(chair)),
            score=ours_first(self.score, chair),
            hands_left=deal.hands_left,
        )
        return known.keywords() | {"rules": str(self.rules)}

    def play(self, move: str) -> None:
        """Make a move for the chair on turn. One that is not legal is refused with the reason."""
        game = self._game
        if not isinstance(move, str):
            raise EuchreError(f"{quoted(move)} is not a move: give {listed(self.legal)}, as text.")
        game.play(game.turn, move)
        if game.turn is None and not game.over:
            game.deal_next()

    def usual(self, bidder: Policies = None, player: Policies = None) -> str:
        """What these policies would do in the chair on turn. A list is in chair order."""
        self._on_turn()
        asked = tuple(tuple(each) if isinstance(each, list) else each for each in (bidder, player))
        computer = next((made for given, made in self._computers if given == asked), None)
        if computer is None:
            computer = Computer(Lineup.read(self.rules, bidder, player), self.seed)
            self._computers = [(asked, computer), *self._computers[: _MOST_KEPT - 1]]
        return str(computer.move(self._game.deal, self._game.hands - 1, self.score))

    def save(self, path: PathLike) -> None:
        """Write the game so far as EGN, which `review` reads."""
        write_document(game_data(self._game.record), path)

    def __repr__(self) -> str:
        now = "over" if self.over else f"chair {self.turn} to move"
        score = "{}-{}".format(*self.score)
        return f"<Game at {score}, {now}; seed {self.seed}; rules {self.rules}>"
