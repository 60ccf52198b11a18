"""One table: its people, its game, and what each of them may do. It does no input or output."""

import dataclasses
import time
from typing import Any

from ...engine.game.order import OPENING_TURNS
from ...model.claims import DECLINE
from ...model.game import GameRecord, ours_first
from ...model.parse.rules import read_rule_words
from ...model.rules import claims_under
from ...table.game_in_play import GameInPlay
from .. import limits
from ..limits import MOST_MOVES, RefusedError
from .seating import COMPASS, Seating

_DEAL = (-1, "deal")
_STANDING_IN = 4  # is added to the chair in the log, where the computer moves for a person


class Room(Seating):
    """`log` has each move with its chair, and `kept` of them are on disk.

    A seat's step counts every change to the game that it may know of, so a move that names an
    earlier one is stale. To keep a hand that might have been claimed is known to that seat alone:
    such changes are counted by chair. `reseatings` counts the changes to all else.

    `games` led to this one, and `next` names the table of the one after it.
    """

    def __init__(self, name: str, version: int, state: dict[str, Any], log: list[Any]) -> None:
        super().__init__(state)
        self.name, self.version, self.log, self.kept = name, version, log, len(log)
        self.rules, self.seed = read_rule_words(state["rules"]), state["seed"]
        self.opponents, self.friends = state["opponents"], state["friends"]
        self.step: int = state["step"]
        self.own_steps: list[int] = state.get("own_steps", [0] * 4)
        self.reseatings: int = state.get("reseatings", version)
        self.games: int = state.get("games", 0)
        self.next: str | None = state.get("next")
        self.undone_by: int | None = state.get("undone_by")
        self._moved_at = time.monotonic()
        self._replay()

    @property
    def state(self) -> dict[str, Any]:
        names = "seed opponents friends step own_steps reseatings games next undone_by"
        told = {name: getattr(self, name) for name in names.split()}
        told |= {"moves": len(self.log), "over": self.game.over}
        return told | {"rules": str(self.rules), **self.seating}

    def _replay(self) -> None:
        self.game = GameInPlay(GameRecord(COMPASS, self.rules), self.seed)
        self._spoken, self._chosen = list[bool](), list[bool]()
        for chair, move in self.log:
            self._make(chair, move)

    @property
    def is_opening(self) -> bool:
        """Whether the seat on turn has a claim to think of, before the auction."""
        return self.game.turn is not None and self.game.deal.story.opening.turns < OPENING_TURNS

    def _make(self, chair: int, move: str) -> None:
        opening = claims_under(self.rules) and self.is_opening
        forced = self.game.turn is not None and self.game.at_last_trick
        self.game.deal_next() if (chair, move) == _DEAL else self.game.play(chair % 4, move)
        self._spoken.append(not (opening and self.game.latest == DECLINE))
        self._chosen.append(not forced)

    def step_for(self, chair: int | None) -> int:
        return self.step + (0 if chair is None else self.own_steps[chair])

    def _count(self, chair: int, spoken: bool) -> None:
        self._moved_at = time.monotonic()
        if spoken:
            self.step, self.undone_by = self.step + 1, None
        else:
            self.own_steps[chair] += 1

    def holds_cards(self, chair: int) -> bool:
        sitter = self.sitters[chair]
        return sitter is not None and sitter.since < self.game.hands

    def sit(self, chair: int, name: str) -> str:
        """Gives the seat's secret."""
        if self.sitters[chair] or self.people and not self.friends or self.game.over:
            raise RefusedError(409, "That seat is not free: choose another, or start a table.")
        return self._seat(chair, name, self.game.hands, not self.friends)

    def _check_not_dealt(self) -> None:
        if self.game.hands:
            raise RefusedError(409, "The cards are dealt, so chairs and names stay as they are.")

    def rename(self, chair: int, name: str) -> None:
        self._check_not_dealt()
        self.sitters[chair].name = self.checked_name(chair, name)

    def change_chairs(self, chair: int, other: int) -> None:
        """With whoever has the other. All then say again that they are ready."""
        self._check_not_dealt()
        self._swap(chair, other)
        self._unready()

    def _unready(self) -> None:
        for sitter in filter(None, self.sitters):
            sitter.ready = False

    @property
    def waiting_for(self) -> list[int]:
        """The people whom the others are kept waiting by."""
        present, turn = self.present, self.game.turn
        if turn is not None:
            return [turn] * (turn in present and self.holds_cards(turn))
        unready = [chair for chair in present if not self.sitters[chair].ready]
        return unready * (unready != present and not self.game.over)

    @property
    def seconds_to_idle(self) -> float:
        return self._moved_at + limits.IDLE_SECONDS - time.monotonic()

    @property
    def idle(self) -> list[int]:
        return self.waiting_for if self.friends and self.seconds_to_idle <= 0 else []

    def take_from(self, chair: int, free: bool) -> None:
        """Hand a seat to the computer until its owner is back, or else `free` it for anyone."""
        if self.game.over or chair not in self.people:
            raise RefusedError(409, "Nobody is playing in that seat.")
        if chair in self.present and chair not in self.idle:
            raise RefusedError(409, f"{self.names[chair]} is here, and playing.")
        self.sitters[chair].left = True
        if free:
            self._free(chair)

    def check_step(self, chair: int, step: int) -> None:
        if step != self.step_for(chair):
            raise RefusedError(409, "The game has moved on, so that changed nothing.")

    def play(self, chair: int, move: str, by_computer: bool = False) -> None:
        if chair != self.game.turn:
            raise RefusedError(409, "It is not your turn.")
        if len(self.log) >= MOST_MOVES:
            raise RefusedError(429, f"A table takes {MOST_MOVES:,} moves at most: start another.")
        self._make(chair, move)
        stands_in = by_computer and chair in self.people and self._chosen[-1]
        self.log.append((chair + _STANDING_IN * stands_in, str(self.game.latest)))
        self._count(chair, self._spoken[-1])

    def deal(self) -> None:
        self._make(*_DEAL)
        self.log.append(_DEAL)
        self._count(0, True)
        self._unready()

    def be_ready(self, chair: int) -> None:
        """Anyone may deal the first hand, unless the others are on their way from a game before."""
        if self.game.turn is not None or self.game.over:
            raise RefusedError(409, "No hand is waiting to be dealt.")
        if not self.waiting_for:
            self._moved_at = time.monotonic()
        self.sitters[chair].ready, self.sitters[chair].left = True, False
        if not (self.game.hands or self.games):
            self.deal()

    @property
    def all_ready(self) -> bool:
        between = (self.game.hands or self.games) and self.game.turn is None and not self.game.over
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
        """Its place in the log, if it is in the latest hand.

        A game that is over has shown its seed, so only one who plays alone may go back into it.
        """
        if self.holds_cards(chair) and not (self.game.over and (self.friends or self.next)):
            for place in reversed(range(len(self.log))):
                if self.log[place] == _DEAL or self.log[place][0] == chair and self._chosen[place]:
                    return None if self.log[place] == _DEAL else place
        return None

    def check_aids(self) -> None:
        if not self.aids:
            raise RefusedError(403, "Hints and undo are off until everyone at the table agrees.")

    def undo(self, chair: int) -> None:
        self.check_aids()
        if (place := self.last_move(chair)) is None:
            raise RefusedError(409, "You have no move in this hand to take back.")
        self._count(chair, spoken := any(self._spoken[place:]))
        self.undone_by = chair if spoken else self.undone_by
        del self.log[place:]
        self.kept = min(self.kept, place)
        self._replay()
        self._unready()

    @property
    def stood_in(self) -> list[int]:
        """For each deal, a bit for each choice that the computer made in a person's chair."""
        masks, turn = list[int](), 0
        for (chair, move), chosen in zip(self.log, self._chosen, strict=True):
            if (chair, move) == _DEAL:
                masks, turn = [*masks, 0], 0
                continue
            sitter = self.sitters[chair % 4]
            if sitter and chosen and (chair >= _STANDING_IN or len(masks) <= sitter.since):
                masks[-1] |= 1 << turn
            turn += 1
        return masks

    def wins_of(self, chair: int) -> int:
        """With this game, if it is over."""
        ours, theirs = ours_first(self.game.score, chair)
        return int(self.sitters[chair].wins + (self.game.over and ours > theirs))

    def carry_to(self, fresh: "Room") -> None:
        """The same people, who keep their secrets and their tally."""
        for chair in self.people:
            changes: dict[str, Any] = dict.fromkeys(("ready", "left", "deletes"), False)
            fresh.sitters[chair] = dataclasses.replace(
                self.sitters[chair], since=0, wins=self.wins_of(chair), **changes
            )
        fresh.games, fresh.seen = self.games + 1, [time.monotonic()] * 4
        if not fresh.friends:
            fresh.deal()
