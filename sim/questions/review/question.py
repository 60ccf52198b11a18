"""The function behind `review`."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from ...model.cards import CardsLike
from ...model.errors import EuchreError, unknown
from ...model.game import GameRecord
from ...model.numbers import read_seed, read_threads
from ...model.rules import RulesLike, read_rules
from ...model.texts import PathLike, paths_in
from ...policies.choosing import Policies, read_bidders, read_players
from ...policies.lineup import Lineup
from ...records.egn.reading import Record, Records, read_records
from ...results.result import finished
from ...run.chunks import Runner
from ...run.progress import Meter, Watcher
from ...run.stopping import Signal
from ..advise.advisor import Effort, Judging
from ..advise.reading import NoLayoutError, Reading, reading_named
from .games import Decision, ReviewedGame, is_called
from .grading import REVIEW_PRECISION, REVIEW_WIN_PRECISION, Grader
from .recalled import recalled_hand
from .result import Review


def _grade(reviewed: ReviewedGame, grader: Grader) -> Iterator[None]:
    """Yields after each deal."""
    game: GameRecord = reviewed._game
    for number, (deal, score) in enumerate(zip(reviewed._counted, game.scores, strict=False), 1):
        for choice in reviewed._choices(deal)[0]:
            chair, at = deal.chair(choice.seat), score if game.has_end else None
            try:
                grade = grader.grade(choice, deal, at)
            except NoLayoutError:
                reviewed._ungraded[number - 1] += 1
                continue
            reviewed.decisions.append(Decision(number, chair, game.names[chair], grade))
        yield
    if game.has_end:
        counted = dataclasses.replace(game, deals=tuple(reviewed._counted))
        dealers = [*(deal.dealer for deal in counted.deals), counted.next_dealer]
        reviewed.chances = [*map(grader.chance, counted.scores, dealers, counted.hands_left)]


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
    """Check, score and grade the games in EGN files. `rules` overrides what the files say.

    A move is judged by the chance of winning the game, unless `by_points`. Its `cost` is in points,
    or with `by_score` in chances of winning. A file that cannot be read is listed in `errors`; if
    none can, that is raised. `who` keeps one player's decisions.

    In place of files, `hand` and the keywords after it give one hand from memory, as for `advise`.
    """
    given: dict[str, Any] = {"hand": hand, "up": up, "seat": seat, "bids": bids, "discard": discard}
    given |= {"played": played, "score": score, "hands_left": hands_left}
    recalled = any(value is not None for value in given.values())
    if recalled == bool(paths := paths_in(files)):
        raise EuchreError("Give .egn or .emn files to review, or else one hand with --hand.")
    house, name = read_rules(rules), reading_named(reading, "people")
    effort, seed = Effort.read(deals, precision), read_seed(seed)
    if effort == Effort():
        effort = Effort(precision=REVIEW_WIN_PRECISION if by_score else REVIEW_PRECISION)
    judging = Judging(
        ("points", "win") if by_points else ("win", "points"), "win" if by_score else "points"
    )
    runner = Runner(read_threads(threads), progress, stop)
    policies = (read_bidders(bidder), read_players(player))
    read = {Path(path): read_records(path, rules) for path in paths}
    if recalled:
        record, asker = recalled_hand(house, given)
        read, who = {Path(): Records({}, [record], [])}, who or asker
    records = [record for file in read.values() for record in file.records]
    if not records:
        raise EuchreError("\n".join(error for file in read.values() for error in file.errors))
    if who is not None:
        _check_who(who := str(who), records)
    lineups = {
        rules: Lineup(rules, *policies) for rules in dict.fromkeys(r.game.rules for r in records)
    }
    readings = {rules: Reading.of(name, each, bidder, player) for rules, each in lineups.items()}
    first = records[0].game.rules
    result = Review(lineups[first], readings[first], seed, read, not replay_only, judging, who)
    if replay_only:
        return result
    graders = {
        rules: Grader(lineup, readings[rules], seed, effort, runner.quiet(), judging)
        for rules, lineup in lineups.items()
    }
    result.caveats = [
        *dict.fromkeys(c for grader in graders.values() for c in grader.lineup.caveats)
    ]
    result.partial, counted = True, range(sum(len(game._counted) for game in result.games))
    with runner.until_stopped(), Meter(counted, "deals", progress) as meter:
        for game in result.games:
            for _ in _grade(game, graders[game.rules]):
                meter.advance(1, lambda: result)
        result.partial = False
    return finished(result, runner)
