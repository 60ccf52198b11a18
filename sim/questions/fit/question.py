"""The function behind `fit`."""

import functools
import itertools
import math
import os
import random
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from ...compiling.structs import Array
from ...display.sheet import plural
from ...model.errors import EuchreError
from ...model.game import GameDeal, GameRecord, ours_first
from ...model.parse.numbers import read_seed, read_threads
from ...model.parse.rules import RulesLike, read_rules
from ...model.parse.texts import PathLike, named
from ...model.seats import SEATS
from ...policies.bidding.score.stakes import stakes_at
from ...policies.builtin import named_people
from ...records.output import check_output, refuse_overlap, replacing
from ...records.reading import read_records, record_files
from ...records.recorded import Records
from ...records.titles import people_at
from ...results.estimate import NO_ESTIMATE, Estimate, normal
from ...run.chunks import Runner
from ...run.progress import Watcher
from ...run.stopping import Signal
from .each import fit_each, write_each
from .hands import RecordedDeal, club_deals, deal_mark, guesses_for
from .likelihood import Sample, as_weights
from .numbers import estimates_of, people_from
from .result import Fit
from .sheet import Summary
from .traits import note_choices

FOLDS, MOST_FIT_DEALS = 5, 20_000


def _sitters(game: GameRecord, deal: GameDeal) -> tuple[str | None, ...]:
    turns = enumerate(deal.story.turns() if deal.stood_in else ())
    away = {turn.seat for place, turn in turns if deal.stood_in >> place & 1}
    seats = {deal.seat(chair) for chair in people_at(game)} - away
    return tuple(game.names[deal.chair(seat)] if seat in seats else None for seat in SEATS)


def readable_deals(game: GameRecord) -> Iterator[RecordedDeal]:
    in_game = len(game.deals[: game.length]) * game.has_end
    for number, (deal, score) in enumerate(zip(game.deals, game.scores, strict=False)):
        if deal.story.has_bids and not deal.doubted and any(sitters := _sitters(game, deal)):
            at = ours_first(score, deal.chair(1)) if number < in_game else None
            yield RecordedDeal(deal.story, stakes_at(game.rules, at, deal.hands_left), sitters)


def distinct_games(files: Iterable[Records]) -> list[GameRecord]:
    """Those with a deal that can be read, and a game that is given twice only once."""
    games = (record.game for file in files for record in file.records)
    found = {tuple(deal.story for deal in readable_deals(game)): game for game in games}
    return [game for stories, game in found.items() if stories]


def sample_of(deals: Sequence[RecordedDeal], seed: int, runner: Runner) -> Sample:
    """Unit `4 * deal + seat - 1` is that seat's moves in that deal. A program's count for none."""
    luck = random.Random(seed)
    by_unit = [[*guesses_for(deal, seat, luck)] for deal in deals for seat in SEATS]
    units = np.repeat(np.arange(len(by_unit)), [len(guesses) for guesses in by_unit])
    bids, cards, possible = note_choices([*itertools.chain(*by_unit)], runner)
    people = np.array([name is not None for deal in deals for name in deal.sitters])
    return Sample(bids, cards, possible & people[units], units)


def _per_move(logs: Array, decisions: Array) -> Estimate:
    """The deal is the independent unit, and its number of moves is random too."""
    totals, moves = (by_unit.reshape(-1, 4).sum(axis=1) for by_unit in (logs, decisions))
    mean = totals.sum() / moves.sum()
    stderr = np.std(totals - mean * moves, ddof=1) * math.sqrt(len(moves)) / moves.sum()
    return normal(float(mean), float(stderr), round(moves.sum()))


def _judged(
    sample: Sample, games: Sequence[Sequence[RecordedDeal]], runner: Runner
) -> dict[str, Estimate]:
    groups = np.repeat(np.arange(len(games)), [len(game) for game in games])
    folds = np.repeat((groups if len(games) > 1 else np.arange(len(groups))) % FOLDS, 4)
    left_out = np.zeros(len(folds))
    for fold in np.unique(folds):
        weights, _ = runner.call(functools.partial(sample.likeliest, folds != fold))
        left_out[folds == fold] = sample.log_likelihoods(weights)[0][folds == fold]
    club, uniform = (
        sample.log_likelihoods(as_weights(values))[0]
        for values in (named_people("club").values, {})
    )
    logs = {"fitted": left_out, "club": club, "uniform": uniform}
    found = {name: _per_move(by_unit, sample.decisions) for name, by_unit in logs.items()}
    new = np.repeat([deal_mark(deal) not in club_deals() for game in games for deal in game], 4)
    gains, moves = (left_out - club)[new], sample.decisions[new]
    return found | {"gain": _per_move(gains, moves) if len(gains) > 4 else NO_ESTIMATE}


def _check_outputs(out: PathLike, each: bool, paths: Sequence[PathLike]) -> None:
    if not each:
        refuse_overlap([check_output(out, [".toml"])], paths)
    elif Path(out).suffix.lower() == ".toml" or os.path.isfile(out):  # noqa: PTH113 (never raises)
        raise EuchreError(f"With --each, --out is a folder for everyone's files, not {named(out)}.")


def fit(
    *files: PathLike | Sequence[PathLike],
    out: PathLike | None = None,
    each: bool = False,
    rules: RulesLike = None,
    seed: int | str | None = None,
    threads: int | str | None = None,
    progress: Watcher = True,
    stop: Signal | None = None,
) -> Fit:
    """Fit the model of people to recorded games, and judge it on games left out.

    The result's `.bidder` and `.player` are those people, and `out` is a file for both. A file that
    cannot be read is listed in `errors`. `rules` overrides what the files say. With `each`,
    `.people` has a model for each person too, and `out` is a folder for them.
    """
    if not (paths := record_files(files)):
        raise EuchreError("Give one or more .egn, .emn or .ptn files to fit, or a folder.")
    read_rules(rules)  # a bad word is refused once, and not for each file
    if out is not None:
        _check_outputs(out, each, paths)
    seed, runner = read_seed(seed), Runner(read_threads(threads), progress, stop)
    read = [read_records(path, rules) for path in paths]
    games = [[*readable_deals(game)] for game in distinct_games(read)]
    errors = [error for file in read for error in file.errors]
    stories = [story for game in games for story in game]
    if not 2 <= len(stories) <= MOST_FIT_DEALS:
        wanted = f"A fit needs from 2 to {MOST_FIT_DEALS:,} deals with a person in them"
        wanted += f", and these are {len(stories):,}."
        raise EuchreError("\n".join([*errors, wanted]))

    sample = sample_of(stories, seed, runner)
    weights, spreads = runner.call(lambda: sample.likeliest(np.ones(4 * len(stories), bool)))
    people = people_from(named(Path(out).name) if out and not each else "fitted", weights)
    values = estimates_of(weights, spreads, len(stories))
    sitters = [name for deal in stories for name in deal.sitters]
    found = Summary(
        values,
        _judged(sample, games, runner),
        len(games),
        len(stories),
        errors,
        os.fspath(out) if out else None,
        fit_each(sample, weights, spreads, sitters, runner) if each else (),
    )
    if out is not None and each:
        write_each(found.people, out, seed)
    elif out is not None:
        size = f"{plural(len(stories), 'deals')} of {plural(len(games), 'games')}"
        with replacing(out, [".toml"]) as draft:
            draft.write_text(
                people.as_toml(f"Made by euchre-sim fit from {size}, with seed {seed}."),
                encoding="utf-8",
            )
    return Fit(people, stories[0].story.rules, seed, found)
