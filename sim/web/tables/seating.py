"""Who sits where at a table, whether they are there, and how they prove it."""

import dataclasses
import hashlib
import secrets
import time
from typing import Any

from ...model.errors import EuchreError, quoted
from ..limits import (
    GONE_SECONDS,
    KNOCK_SECONDS,
    LONGEST_NAME,
    MOST_KNOCKS,
    MOST_SECRETS,
    RefusedError,
)

COMPASS = ("South", "West", "North", "East")  # the computer's names, by chair


@dataclasses.dataclass
class Person:
    name: str
    key: str  # the hash of the seat's secret
    since: int  # the hands dealt before they sat down, whose cards are not theirs
    agrees: bool = False  # to hints and undo
    ready: bool = False  # for the next hand
    left: bool = False
    deletes: bool = False  # asks for the game to be deleted
    later_keys: list[str] = dataclasses.field(default_factory=list)  # that the table let in
    wins: int = 0  # of the games that led to this one


@dataclasses.dataclass
class Knock:
    """Someone who says that a seat is theirs. They are told the `code`, to say aloud."""

    chair: int
    key: str
    code: str
    made: float
    agreed: list[int] = dataclasses.field(default_factory=list)


def _key(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def _new_secret() -> str:
    return secrets.token_urlsafe(24)


class Seating:
    def __init__(self, state: dict[str, Any]) -> None:
        self.sitters = [each and Person(**each) for each in state["sitters"]]
        self._knocks = [Knock(**each) for each in state.get("knocks", [])]
        self.seen = [time.monotonic()] * 4

    @property
    def seating(self) -> dict[str, Any]:
        sitters = [each and {**vars(each)} for each in self.sitters]
        return {"sitters": sitters, "knocks": [{**vars(each)} for each in self._knocks]}

    @property
    def names(self) -> list[str]:
        return [
            each.name if each else name for each, name in zip(self.sitters, COMPASS, strict=True)
        ]

    @property
    def people(self) -> frozenset[int]:
        return frozenset(chair for chair, sitter in enumerate(self.sitters) if sitter)

    @property
    def watching(self) -> list[int]:
        """Those whose page is open, though the computer may be playing for them."""
        lately = time.monotonic() - GONE_SECONDS
        return [chair for chair in sorted(self.people) if self.seen[chair] > lately]

    @property
    def present(self) -> list[int]:
        return [chair for chair in self.watching if not self.sitters[chair].left]

    @property
    def aids(self) -> bool:
        return all(self.sitters[chair].agrees for chair in self.present or self.people)

    @property
    def is_unwanted(self) -> bool:
        return all(sitter.deletes for sitter in self.sitters if sitter)

    def chair_of(self, secret: str) -> int:
        given = _key(secret)
        for chair, sitter in enumerate(self.sitters):
            if sitter and any(
                secrets.compare_digest(key, given) for key in (sitter.key, *sitter.later_keys)
            ):
                self.seen[chair] = time.monotonic()
                return chair
        raise RefusedError(403, "That needs a seat at this table: sit down first.")

    def checked_name(self, chair: int, given: str) -> str:
        name, others = " ".join(given.split()), self.names[:chair] + self.names[chair + 1 :]
        if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
            raise EuchreError(f"Give a name of 1 to {LONGEST_NAME} letters.")
        if name.casefold() in map(str.casefold, (*others, *COMPASS)):
            raise EuchreError(f"{quoted(name)} is at this table already: give another name.")
        return name

    def _seat(self, chair: int, name: str, since: int, agrees: bool) -> str:
        secret = _new_secret()
        self.sitters[chair] = Person(self.checked_name(chair, name), _key(secret), since, agrees)
        self.seen[chair] = time.monotonic()
        return secret

    def _swap(self, one: int, other: int) -> None:
        self.sitters[one], self.sitters[other] = self.sitters[other], self.sitters[one]
        self.seen[one], self.seen[other] = self.seen[other], self.seen[one]
        self._knocks = []

    def _free(self, chair: int) -> None:
        self.sitters[chair] = None
        self._knocks = [knock for knock in self._knocks if knock.chair != chair]

    @property
    def knocks(self) -> list[Knock]:
        return [knock for knock in self._knocks if knock.made > time.time() - KNOCK_SECONDS]

    def knock_of(self, secret: str) -> Knock | None:
        return next((k for k in self.knocks if secrets.compare_digest(k.key, _key(secret))), None)

    def knock(self, chair: int) -> str:
        """Gives a secret that opens the seat once the table agrees."""
        if not self.sitters[chair]:
            raise RefusedError(409, "Nobody has that seat, so you may just sit there.")
        if len(self.knocks) >= MOST_KNOCKS:
            raise RefusedError(
                429, "Several people are asking already: try again in a few minutes."
            )
        codes = {f"{code:04}" for code in range(10_000)} - {knock.code for knock in self.knocks}
        secret = _new_secret()
        self._knocks = [
            *self.knocks,
            Knock(chair, _key(secret), secrets.choice([*codes]), time.time()),
        ]
        return secret

    def answer_knock(self, chair: int, code: str, agrees: bool) -> None:
        if (knock := next((each for each in self.knocks if each.code == code), None)) is None:
            raise RefusedError(409, "They are no longer asking.")
        knock.agreed = sorted({*knock.agreed, chair})
        if not agrees:
            self._knocks.remove(knock)

    @property
    def knocks_agreed(self) -> list[Knock]:
        """By the seat's owner, or else by someone and by all whose page is open, the owner too."""
        return [
            k
            for k in self.knocks
            if k.chair in k.agreed or k.agreed and {*self.watching} <= {*k.agreed}
        ]

    def let_in(self) -> None:
        for knock in self.knocks_agreed:
            sitter = self.sitters[knock.chair]
            sitter.later_keys, sitter.left = [*sitter.later_keys, knock.key][-MOST_SECRETS:], False
            self._knocks.remove(knock)
