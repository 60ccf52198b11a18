"""A game against the computer, with a coach, that is kept in a file."""

import contextlib
import dataclasses
import os
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from ..model.errors import EuchreError
from ..model.game import GameRecord, ours_first
from ..model.numbers import read_seat, read_seed, read_threads
from ..model.rules import read_rules
from ..model.seats import AROUND
from ..model.texts import PathLike, named
from ..policies.lineup import Lineup
from ..questions.advise.reading import Reading, reading_named
from ..questions.advise.result import Advice
from ..records.egn.writing import game_data, write_document
from ..records.locks import locked, unused_name
from ..records.output import check_output
from ..run.chunks import Runner
from .coach import Coach
from .computer import Computer
from .live import LiveGame
from .saving import OWN, read_saved, title_for


def _names_for(people: Collection[int]) -> tuple[str, ...]:
    """A saved game tells its people from the computer by these names."""
    first = min(people)
    return tuple(
        f"Person {chair + 1}" if chair in people and chair != first else AROUND[chair - first]
        for chair in range(4)
    )


def _people_named(names: Sequence[str]) -> list[int]:
    return [c for c, name in enumerate(names) if name in (AROUND[0], f"Person {c + 1}")] or [0]


class Practice(LiveGame):
    def __init__(
        self, record: GameRecord, computer: Computer, coach: Coach, path: PathLike
    ) -> None:
        super().__init__(record, computer, _people_named(record.names))
        self.path, self._coach = path, coach

    def save(self) -> None:
        write_document(game_data(self.record), self.path)

    def hint(self, chair: int) -> Advice:
        if chair != self.turn:
            raise EuchreError("It is not your turn.")
        return self._coach.hint(self.view(chair).position, self.deal, self.score)

    def costliest(self, chair: int, symbols: bool = False) -> str:
        """A word on the chair's decisions in the latest hand."""
        before = self.record.scores[-2]
        return self._coach.costliest(self.deal, self.deal.seat(chair), before, symbols)

    def to_dict(self) -> dict[str, Any]:
        told = {"out": os.fspath(self.path), "finished": self.over, "hands": self.hands}
        told |= {"reading": self._coach.reading.name}
        score = [*ours_first(self.score, min(self.people))]
        return self.computer.lineup.described(self.computer.seed) | told | {"score": score}


def _resumed(
    path: PathLike, in_place: bool, bidder: str | None, player: str | None
) -> tuple[GameRecord, Computer]:
    saved = read_saved(path)
    if saved.has_remarks and in_place:
        raise EuchreError(f"{named(path)} has remarks, which would be lost: give a new --out too.")
    for flag, given, was in (("bidder", bidder, saved.bidder), ("player", player, saved.player)):
        if given is None and was == OWN:
            raise EuchreError(
                f"{named(path)} was played with your own {flag}: give --{flag} again."
            )
    rules = read_rules("redeal-by=same" if saved.same_dealer_redeals else None, saved.game.rules)
    lineup = Lineup.read(rules, bidder or saved.bidder, player or saved.player)
    return saved.game.under(rules), Computer(lineup, read_seed(saved.seed))


@contextlib.contextmanager
def sit_down(
    *,
    out: PathLike | None = None,
    resume: PathLike | None = None,
    seats: Sequence[int | str] = (),
    bidder: str | None = None,
    player: str | None = None,
    rules: str | None = None,
    reading: str | None = None,
    seed: int | str | None = None,
    threads: int | str | None = None,
) -> Iterator[Practice]:
    """A new game with people in these seats at the first deal, or one that was saved.

    Its file is locked until the block ends.
    """
    count, path, name = read_threads(threads), out or resume, reading_named(reading, "exact")
    with contextlib.ExitStack() as held:
        if path:
            held.enter_context(locked(path))
        else:
            path = held.enter_context(unused_name("practice", ".egn"))
        if check_output(path, [".egn"]).exists() and path != resume:
            raise EuchreError(
                f"{named(path)} exists: go on with it by --resume, or give another --out."
            )
        if resume is None:
            computer = Computer(Lineup.read(rules, bidder, player), read_seed(seed))
            people = {read_seat(seat) - 1 for seat in seats or [1]}
            game = GameRecord(_names_for(people), computer.lineup.rules)
        elif seats or rules or seed:
            raise EuchreError("A saved game keeps its seat, rules and seed: leave those flags out.")
        else:
            game, computer = _resumed(resume, path == resume, bidder, player)
        game = dataclasses.replace(game, title=title_for(computer.lineup, computer.seed))
        seated, seed = computer.lineup, computer.seed
        seated = Lineup(seated.rules, seated.bidders, seated.players, _people_named(game.names))
        coach = Coach(seated, Reading.of(name, seated, bidder, player), seed, Runner(count))
        yield Practice(game, Computer(seated, seed), coach, path)
