"""A game against the computer, with a coach, that is kept in a file."""

import contextlib
import dataclasses
import os
from collections.abc import Collection, Iterator, Sequence
from typing import Any, TypeAlias

from ..model.errors import EuchreError
from ..model.game import GameRecord, ours_first
from ..model.parse.numbers import read_seat, read_seed, read_threads
from ..model.parse.rules import read_rules
from ..model.parse.texts import PathLike, named
from ..model.rules import Rules
from ..policies.lineup import Lineup
from ..policies.sides import STRONG
from ..policies.table import Table, reading_named
from ..questions.advise.result import Advice
from ..records.egn.writing import game_data, write_document
from ..records.locks import locked, unused_name
from ..records.output import check_output
from ..records.titles import OWN, names_for, people_named, title_for
from ..run.chunks import Runner
from .coach import Coach
from .computer import Computer
from .game_with_computer import GameWithComputer
from .saving import read_saved

_Named: TypeAlias = tuple[str | None, str | None, str | None]  # the table, bidder and player


class Practice(GameWithComputer):
    def __init__(
        self, record: GameRecord, computer: Computer, coach: Coach, path: PathLike
    ) -> None:
        super().__init__(record, computer, people_named(record.names))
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
        told |= {"reading": self._coach.table.reading}
        score = [*ours_first(self.score, min(self.people))]
        return self.computer.lineup.described(self.computer.seed) | told | {"score": score}


def _seated(rules: Rules, people: Collection[int], given: _Named) -> Lineup:
    table, bidder, player = given
    return Table.read(table or STRONG, bidder, player).in_full(rules, min(people))


def _resumed(path: PathLike, in_place: bool, given: _Named) -> tuple[GameRecord, Computer]:
    (game, title, has_remarks), (table, bidder, player) = read_saved(path), given
    if has_remarks and in_place:
        raise EuchreError(f"{named(path)} has remarks, which would be lost: give a new --out too.")
    if table is None:
        bidder, player = bidder or title.company.bidder, player or title.company.player
    for flag, name in (("bidder", bidder), ("player", player)):
        if name == OWN:
            raise EuchreError(
                f"{named(path)} was played with your own {flag}: give --{flag} again, or --table."
            )
    rules = read_rules("redeal-by=same" if title.same_dealer_redeals else None, game.rules)
    lineup = _seated(rules, title.company.people, (table, bidder, player))
    return game.under(rules), Computer(lineup, read_seed(title.seed))


@contextlib.contextmanager
def sit_down(
    *,
    out: PathLike | None = None,
    resume: PathLike | None = None,
    seats: Sequence[int | str] = (),
    table: str | None = None,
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
            people = {read_seat(seat) - 1 for seat in seats or [1]}
            lineup = _seated(read_rules(rules), people, (table, bidder, player))
            computer = Computer(lineup, read_seed(seed))
            game = GameRecord(names_for(people), lineup.rules)
        elif seats or rules or seed:
            raise EuchreError("A saved game keeps its seat, rules and seed: leave those flags out.")
        else:
            game, computer = _resumed(resume, path == resume, (table, bidder, player))
        game = dataclasses.replace(game, title=title_for(computer.lineup, computer.seed))
        seated, seed = computer.lineup, computer.seed
        seated = Lineup(seated.rules, seated.bidders, seated.players, people_named(game.names))
        coach = Coach(Table.of_game(seated, name), seated.rules, seed, Runner(count))
        yield Practice(game, Computer(seated, seed), coach, path)
