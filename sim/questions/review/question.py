"""The function behind `review`."""

import dataclasses
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ...model.errors import EuchreError
from ...model.game import Game
from ...model.numbers import read_seed, read_threads
from ...model.rules import RulesLike, read_rules
from ...model.texts import PathLike
from ...policies.choosing import Policies, read_bidders, read_players
from ...policies.lineup import Lineup
from ...records.egn.reading import read_records
from ...results.result import finished
from ...run.chunks import Runner
from ...run.progress import Meter, Watcher
from ...run.stopping import Signal
from ..advise.advisor import Effort
from .choices import choices_in
from .games import Decision, ReviewedGame
from .grading import REVIEW_PRECISION, REVIEW_WIN_PRECISION, Grader
from .result import Review


def _grade(reviewed: ReviewedGame, grader: Grader, by_score: bool) -> Iterator[None]:
    """Yields after each deal."""
    game: Game = reviewed._game
    for number, (deal, score) in enumerate(zip(reviewed._counted, game.scores, strict=False), 1):
        for choice in choices_in(deal)[0]:
            chair, at = deal.chair(choice.seat), score if by_score and game.has_target else None
            grade = grader.grade(choice, deal, at)
            reviewed.decisions.append(Decision(number, chair, game.names[chair], grade))
        yield
    if game.has_target:
        counted = dataclasses.replace(game, deals=tuple(reviewed._counted))
        dealers = [*(deal.dealer for deal in counted.deals), counted.next_dealer]
        reviewed.chances = [*map(grader.chance, counted.scores, dealers)]


def review(
    *files: PathLike | Sequence[PathLike],
    replay_only: bool = False,
    by_score: bool = False,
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

    A cost is in points, or with `by_score` in chances of winning the game. A file that cannot be
    read is listed in `errors`; if none can, that is raised.
    """
    paths: list[Any] = [
        path for file in files for path in (file if isinstance(file, list | tuple) else [file])
    ]
    if not paths:
        raise EuchreError("Give one or more .egn or .emn files to review.")
    read_rules(rules)  # a bad word is refused once, and not for each file
    effort, seed = Effort.read(deals, precision), read_seed(seed)
    if effort == Effort():
        effort = Effort(precision=REVIEW_WIN_PRECISION if by_score else REVIEW_PRECISION)
    runner = Runner(read_threads(threads), progress, stop)
    policies = (read_bidders(bidder), read_players(player))
    read = {Path(path): read_records(path, rules) for path in paths}
    records = [record for file in read.values() for record in file.records]
    if not records:
        raise EuchreError("\n".join(error for file in read.values() for error in file.errors))
    result = Review(Lineup(records[0].game.rules, *policies), seed, read, not replay_only, by_score)
    if replay_only:
        return result
    graders = {
        game.rules: Grader(Lineup(game.rules, *policies), seed, effort, runner.quiet())
        for game in result.games
    }
    result.caveats = [
        *dict.fromkeys(c for grader in graders.values() for c in grader.lineup.caveats)
    ]
    result.partial, counted = True, range(sum(len(game._counted) for game in result.games))
    with runner.until_stopped(), Meter(counted, "deals", progress) as meter:
        for game in result.games:
            for _ in _grade(game, graders[game.rules], by_score):
                meter.advance(1, lambda: result)
        result.partial = False
    return finished(result, runner)
