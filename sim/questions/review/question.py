"""The function behind `review`."""

import contextlib
import dataclasses
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from ...model.errors import EuchreError, unknown
from ...model.game import GameRecord
from ...model.parse.cards import CardsLike
from ...model.parse.numbers import read_seed, read_threads
from ...model.parse.rules import RulesLike, read_rules
from ...model.parse.texts import PathLike
from ...policies.lineup import Lineup
from ...policies.parse import Policies, read_bidders, read_players
from ...policies.sides import TableLike
from ...policies.table import Table
from ...records.reading import read_records, record_files
from ...records.recorded import Record, Records
from ...records.titles import OWN, company_at
from ...results.result import finished
from ...run.chunks import Runner
from ...run.progress import Meter, Watcher
from ...run.stopping import Signal
from ..advise.advisor import Advisor
from ..advise.effort import Effort, Judging
from .games import ReviewedGame, is_called
from .gradebook import Gradebook
from .grading import REVIEW_EFFORT, REVIEW_WIN_PRECISION
from .marking import Marker
from .recalled import recalled_hand
from .result import Review


def _table_at(game: GameRecord, usual: Table) -> Table:
    """Whoever was really there, if it was a game against the computer's built-in policies."""
    if (company := company_at(game)) and OWN not in company:
        with contextlib.suppress(EuchreError):  # a title can be edited
            bidders, players = read_bidders(company.bidder), read_players(company.player)
            there = Table.of_game(Lineup(game.rules, bidders, players, company.people))
            return dataclasses.replace(usual, sides=there.sides)
    return usual


def _check_who(who: str, records: Sequence[Record]) -> None:
    names = [name for record in records for name in record.game.names]
    if not any(is_called(name, who) for name in names):
        raise EuchreError(unknown("player", who, dict.fromkeys(names)))


def review(
    *files: PathLike | Sequence[PathLike],
    hand: CardsLike | None = None,
    up: str | None = None,
    seat: int | str | None = None,
    bids: str | Iterable[str] | None = None,
    discard: str | None = None,
    played: CardsLike | None = None,
    score: str | tuple[int, int] | None = None,
    hands_left: int | str | None = None,
    who: str | None = None,
    table: TableLike = None,
    reading: str | None = None,
    replay_only: bool = False,
    by_score: bool = False,
    by_points: bool = False,
    deals: float | str | None = None,
    precision: float | str | None = None,
    bidder: Policies = None,
    player: Policies = None,
    rules: RulesLike = None,
    seed: int | str | None = None,
    threads: int | str | None = None,
    progress: Watcher = True,
    stop: Signal | None = None,
) -> Review:
    """Check, score and grade the games in files and folders. `rules` overrides what they say.

    A move is judged by the chance of winning the game, unless `by_points`. Its `cost` is in points,
    at what a point is worth at that score, or with `by_score` in chances of winning. A file that
    cannot be read is listed in `errors`; if none can, that is raised. `who` keeps one player's
    decisions. `table` is as for `advise`, and a game against the computer has its own.
    `people` has each name's record over all the games. Grades are kept, and not made again.

    In place of files, `hand` and the keywords after it give one hand from memory, as for `advise`.
    """
    given: dict[str, Any] = {"hand": hand, "up": up, "seat": seat, "bids": bids, "discard": discard}
    given |= {"played": played, "score": score, "hands_left": hands_left}
    recalled = any(value is not None for value in given.values())
    if recalled == bool(paths := record_files(files)):
        raise EuchreError(
            "Give .egn, .emn or .ptn files to review, or a folder, or else one hand with --hand."
        )
    house, seated = read_rules(rules), Table.read(table, bidder, player, reading)
    effort, seed_used = Effort.read(deals, precision), read_seed(seed)
    if effort == Effort():
        finer = dataclasses.replace(REVIEW_EFFORT, precision=REVIEW_WIN_PRECISION)
        effort = finer if by_score else REVIEW_EFFORT
    judging = Judging(
        ("points", "win") if by_points else ("win", "points"), "win" if by_score else "points"
    )
    runner = Runner(read_threads(threads), progress, stop)
    read = {Path(path): read_records(path, rules) for path in paths}
    if recalled:
        record, asker = recalled_hand(house, given)
        read, who = {Path(): Records({}, [record], [])}, who or asker
    records = [record for file in read.values() for record in file.records]
    if not records:
        raise EuchreError("\n".join(error for file in read.values() for error in file.errors))
    if who is not None:
        _check_who(who := str(who), records)
    games = [
        ReviewedGame(each, seated if table else _table_at(each.game, seated), not replay_only, who)
        for each in records
    ]
    if replay_only:
        return Review(games, seed_used, read, judging)
    with contextlib.closing(Gradebook()) as book:
        if seed is None and not recalled:
            seed_used = book.first_seed(seed_used)
        result, markers = Review(games, seed_used, read, judging), dict[object, Marker]()
        result.partial, counted = True, range(sum(len(game._counted) for game in games))
        with runner.until_stopped(), Meter(counted, "deals", progress) as meter:
            for game in games:
                if (there := (game._table.name, game.rules)) not in markers:
                    how = seed_used, effort, runner.quiet(), judging
                    markers[there] = Marker(Advisor(game._table, game.rules, *how), book)
                for _ in markers[there].mark(game):
                    meter.advance(1, lambda: result)
            result.partial = False
    return finished(result, runner)
