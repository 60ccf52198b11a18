"""One table: its people, its game, and what each of them may do. It does no input or output."""

import dataclasses
import hashlib
import secrets
import time
from typing import Any

from ...engine.game.order import OPENING_TURNS
from ...model.claims import DECLINE
from ...model.errors import EuchreError, quoted
from ...model.game import GameRecord
from ...model.parse.rules import read_rule_words
from ...model.rules import claims_under
from ...table.game_in_play import GameInPlay
from ..limits import GONE_SECONDS, LONGEST_NAME, MOST_MOVES, RefusedError

COMPASS = ("South", "West", "North", "East")  # the computer's names, by chair
_DEAL = (-1, "deal")


@dataclasses.dataclass
class Person:
    name: str
    key: str  # the hash of the seat's secret
    since: int  # the hands dealt before they sat down, whose cards are not theirs
    agrees: bool = False  # to hints and undo
    ready: bool = False  # for the next hand
    left: bool = False
    deletes: bool = False  # asks for the game to be deleted


def _key(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


class Room:
    """`log` has each move with its chair, and `kept` of them are on disk.

    A seat's step counts every change to the game that it may know of, so a move that names an
    earlier one is stale. To keep a hand that might have been claimed is known to that seat alone:
    such changes are counted by chair. `reseatings` counts the changes to the sitters.
    """

    def __init__(self, name: str, version: int, state: dict[str, Any], log: list[Any]) -> None:
        self.name, self.version, self.log, self.kept = name, version, log, len(log)
        self.rules, self.seed = read_rule_words(state["rules"]), state["seed"]
        self.opponents, self.friends = state["opponents"], state["friends"]
        self.step: int = state["step"]
        self.own_steps: list[int] = state.get("own_steps", [0] * 4)
        self.reseatings: int = state.get("reseatings", version)
        self.sitters = [each and Person(**each) for each in state["sitters"]]
        self.seen = [time.monotonic()] * 4
        self._replay()

    @property
    def state(self) -> dict[str, Any]:
        names = "seed", "opponents", "friends", "step", "own_steps", "reseatings"
        told = {name: getattr(self, name) for name in names}
        told |= {"moves": len(self.log), "over": self.game.over}
        sitters = [each and vars(each) for each in self.sitters]
        return told | {"rules": str(self.rules), "sitters": sitters}

    def _replay(self) -> None:
        self.game = GameInPlay(GameRecord(COMPASS, self.rules), self.seed)
        self._spoken: list[bool] = []
        for chair, move in self.log:
            self._make(chair, move)

    @property
    def is_opening(self) -> bool:
        """Whether the seat on turn has a claim to think of, before the auction."""
        return self.game.turn is not None and self.game.deal.story.opening.turns < OPENING_TURNS

    def _make(self, chair: int, move: str) -> None:
        opening = claims_under(self.rules) and self.is_opening
        self.game.deal_next() if (chair, move) == _DEAL else self.game.play(chair, move)
        self._spoken.append(not (opening and self.game.latest == DECLINE))

    def step_for(self, chair: int | None) -> int:
        return self.step + (0 if chair is None else self.own_steps[chair])

    def _count(self, chair: int, spoken: bool) -> None:
        if spoken:
            self.step += 1
        else:
            self.own_steps[chair] += 1

    @property
    def names(self) -> list[str]:
        return [
            each.name if each else name for each, name in zip(self.sitters, COMPASS, strict=True)
        ]

    @property
    def people(self) -> frozenset[int]:
        return frozenset(chair for chair, sitter in enumerate(self.sitters) if sitter)

    @property
    def present(self) -> list[int]:
        lately = time.monotonic() - GONE_SECONDS
        return [c for c, s in enumerate(self.sitters) if s and not s.left and self.seen[c] > lately]

    @property
    def aids(self) -> bool:
        return all(sitter.agrees for sitter in self.sitters if sitter)

    @property
    def is_unwanted(self) -> bool:
        return all(sitter.deletes for sitter in self.sitters if sitter)

    def holds_cards(self, chair: int) -> bool:
        sitter = self.sitters[chair]
        return sitter is not None and sitter.since < self.game.hands

    def chair_of(self, secret: str) -> int:
        for chair, sitter in enumerate(self.sitters):
            if sitter and secrets.compare_digest(sitter.key, _key(secret)):
                self.seen[chair] = time.monotonic()
                return chair
        raise RefusedError(403, "That needs a seat at this table: sit down first.")

    def sit(self, chair: int, given: str) -> str:
        """Gives the seat's secret."""
        name, others = " ".join(given.split()), self.names[:chair] + self.names[chair + 1 :]
        if self.sitters[chair] or self.people and not self.friends or self.game.over:
            raise RefusedError(409, "That seat is not free: choose another, or start a table.")
        if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
            raise EuchreError(f"Give a name of 1 to {LONGEST_NAME} letters.")
        if name.casefold() in map(str.casefold, others):
            raise EuchreError(f"{quoted(name)} is at this table already: give another name.")
        secret = secrets.token_urlsafe(24)
        self.sitters[chair] = Person(name, _key(secret), self.game.hands, agrees=not self.friends)
        self.seen[chair] = time.monotonic()
        return secret

    def check_step(self, chair: int, step: int) -> None:
        if step != self.step_for(chair):
            raise RefusedError(409, "The game has moved on, so that changed nothing.")

    def play(self, chair: int, move: str) -> None:
        if chair != self.game.turn:
            raise RefusedError(409, "It is not your turn.")
        if len(self.log) >= MOST_MOVES:
            raise RefusedError(429, f"A table takes {MOST_MOVES:,} moves at most: start another.")
        self._make(chair, move)
        self.log.append((chair, str(self.game.latest)))
        self._count(chair, self._spoken[-1])

    def deal(self) -> None:
        self._make(*_DEAL)
        self.log.append(_DEAL)
        self.step += 1
        for sitter in filter(None, self.sitters):
            sitter.ready = False

    @property
    def all_ready(self) -> bool:
        between = self.game.hands and self.game.turn is None and not self.game.over
        ready = [self.sitters[chair].ready for chair in self.present]
        return bool(between and ready and all(ready))

    @property
    def computers_turn(self) -> bool:
        """It also plays a person's last card, and plays for nobody in an empty room."""
        chair, present = self.game.turn, self.present
        if chair is None or not present or len(self.log) >= MOST_MOVES:
            return False
        return chair not in present or not self.holds_cards(chair) or self.game.at_last_trick

    def last_move(self, chair: int) -> int | None:
        """Its place in the log, if it is in the hand in play: one that is over has been shown."""
        if self.game.turn is not None and self.holds_cards(chair) and not self.game.at_last_trick:
            for place in reversed(range(len(self.log))):
                if self.log[place][0] in (chair, _DEAL[0]):
                    return None if self.log[place] == _DEAL else place
        return None

    def check_aids(self) -> None:
        if not self.aids:
            raise RefusedError(403, "Hints and undo are off until everyone at the table agrees.")

    def undo(self, chair: int) -> None:
        self.check_aids()
        if (place := self.last_move(chair)) is None:
            raise RefusedError(409, "You have no move in this hand to take back.")
        self._count(chair, any(self._spoken[place:]))
        del self.log[place:]
        self.kept = min(self.kept, place)
        self._replay()
