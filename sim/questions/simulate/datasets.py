"""A run that streams its rows to a dataset, and that can be resumed or loaded again."""

import bisect
import dataclasses
import functools
import itertools
import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ... import __version__
from ...engine.game.games import HANDS_AT
from ...model.errors import EuchreError, printable
from ...model.parse.numbers import read_count, read_seed
from ...model.parse.rules import read_rule_words
from ...model.parse.texts import PathLike
from ...policies.lineup import Lineup
from ...records import parquet
from ...records.dataset import KEPT_POLICIES, MANIFEST, Dataset, part_name
from ...records.output import make_folder, replacing
from ...results.stored_tally import tally_as_dict, tally_from_dict
from ...results.tally import Counts, Size, Tally
from ...run.chunks import Folded, Runner
from .kept_policies import keep_numbers
from .listing import listed_chunk, no_rows
from .resuming import check_finished, lineup_that_began, policy_names

if TYPE_CHECKING:
    import pandas as pd

_PART_HANDS, _SEARCHING_PART_HANDS, _HANDS_PER_GAME = 1 << 19, 1 << 12, 16


def _part_size(lineup: Lineup, unit: str) -> int:
    hands = _SEARCHING_PART_HANDS if any(player.guess for player in lineup.players) else _PART_HANDS
    return hands if unit == "hands" else hands // _HANDS_PER_GAME


def stored_run(dataset: Dataset) -> tuple[int, Size, Folded[Tally]]:
    """The seed, the size asked for, and the tally so far."""
    try:
        settings = dataset.settings
        size, part = Size.read(settings.get("hands"), settings.get("games"), 0), settings["part"]
        done = min(len(dataset.parts) * read_count(part, "a part"), size.count)
        tally = tally_from_dict(dataset.tally, read_rule_words(settings["rules"]), size.unit)
        if tally.cells.sum() != sum(part["rows"] for part in dataset.parts):
            raise ValueError
        return read_seed(int(settings["seed"])), size, Folded(tally, done, done < size.count)
    except (ValueError, LookupError, TypeError, ArithmeticError):
        raise dataset.damaged(MANIFEST) from None


def open_dataset(
    path: PathLike, lineup: Lineup, size: Size, seed: int, resume: bool, given: set[str]
) -> tuple[Dataset, Lineup | None]:
    """Also the lineup to go on with, or None if nothing is left to play.

    A run that is resumed keeps its size and its seed, unless they are among those `given`.
    """
    settings: dict[str, Any] = {"rules": str(lineup.rules)}
    optional: dict[str, dict[str, Any]] = {
        "size": {"hands": None, "games": None, size.unit: size.count},
        "seed": {"seed": seed},
    }
    if (dataset := Dataset.found_at(path)) is None:
        settings |= policy_names(lineup) | optional["size"] | optional["seed"]
        settings |= {"policies_sha256": lineup.digest(in_game=size.unit == "games")}
        settings |= {"version": __version__, "part": _part_size(lineup, size.unit)}
        dataset = Dataset(path, settings | {"caveats": lineup.caveats})
        dataset.tally = tally_as_dict(Tally.empty(1))
    elif resume:
        dataset.check_settings(
            settings | {k: v for name in sorted(given) for k, v in optional[name].items()}
        )
        _, size, run = stored_run(dataset)
        if not run.interrupted and not dataset.lost_parts():
            check_finished(dataset, lineup, size.unit == "games")
            return dataset, None
        lineup = lineup_that_began(dataset, lineup, size.unit == "games")
    else:
        raise EuchreError(f"{dataset.label} exists: add --resume to go on, or give another --out.")
    make_folder(dataset.folder)
    _check_no_strays(dataset, size)
    dataset.begin(parquet.part_bytes(parquet.as_arrow(no_rows(lineup.rules, size.unit)), 0))
    if not (kept := dataset.folder / KEPT_POLICIES).exists():
        with replacing(kept, [kept.suffix], "Make room or mend that, then add --resume") as draft:
            keep_numbers(draft, lineup, size.unit == "games")
    return dataset, lineup


def _check_no_strays(dataset: Dataset, size: Size) -> None:
    dataset.check_no_strays(math.ceil(size.count / int(dataset.settings["part"])))


def check_parts(dataset: Dataset, size: Size) -> None:
    _check_no_strays(dataset, size)
    if lost := dataset.lost_parts():
        raise dataset.damaged(part_name(lost[0]))


def _play_part(lineup: Lineup, unit: str, seed: int, first: int, count: int) -> tuple[Counts, Any]:
    """A part's bytes, or for games its rows: only the parts before it can number its hands."""
    counts, columns = listed_chunk(lineup, unit, seed, first, count)
    rows = parquet.as_arrow(columns)
    return counts, parquet.part_bytes(rows, first) if unit == "hands" else rows


def fill_dataset(
    dataset: Dataset, lineup: Lineup, runner: Runner, so_far: Callable[[Folded[Tally]], Any]
) -> Folded[Tally]:
    seed, size, before = stored_run(dataset)
    work = functools.partial(_play_part, lineup, size.unit, seed)
    step = int(dataset.settings["part"])

    def store(number: int, played: tuple[Counts, Any], tally: Tally) -> Tally:
        counts, content = played
        if size.unit == "games":
            content = parquet.part_bytes(
                content, sum(part["rows"] for part in dataset.parts[:number])
            )
        dataset.put(number, content, int(counts[1][0, 1 + HANDS_AT]), tally_as_dict(tally))
        return tally

    for number in dataset.lost_parts():
        start = number * step
        again = functools.partial(work, start, min(step, size.count - start))
        store(number, runner.call(again), before.total)

    def in_all(run: Folded[Tally]) -> Folded[Tally]:
        return dataclasses.replace(run, done=before.done + run.done)

    run = runner.fold(
        work,
        lambda tally, played: store(len(dataset.parts), played, tally.plus(played[0])),
        before.total,
        range(before.done, size.count),
        size.unit,
        step,
        even=True,
        so_far=lambda run: so_far(in_all(run)),
    )
    return in_all(run)


def stored_lineup(dataset: Dataset) -> Lineup:
    """A lineup that has the policies' names, and cannot play."""
    try:
        settings = dataset.settings
        names = ([str(name) for name in settings[key]] * 4 for key in ("bidders", "players"))
        return Lineup.of_names(read_rule_words(settings["rules"]), *(each[:4] for each in names))
    except (ValueError, LookupError, TypeError):
        raise dataset.damaged(MANIFEST) from None


def stored_rows(dataset: Dataset, hand: int | None = None) -> "pd.DataFrame":
    numbers = range(len(dataset.parts))
    if hand is not None:
        ends = list(itertools.accumulate(part["rows"] for part in dataset.parts))
        numbers = numbers[bisect.bisect_right(ends, hand) :][:1]
    if not numbers:
        raise EuchreError(f"{dataset.label} has no rows yet: run its command again with --resume.")
    if lost := [number for number in dataset.lost_parts() if number in numbers]:
        raise dataset.damaged(part_name(lost[0]))
    try:
        return parquet.read_parts(map(dataset.path_of, numbers), hand)
    except (OSError, ValueError) as error:
        cause = f"{dataset.label} has a damaged part ({printable(str(error))[:200]})"
        raise EuchreError(f"{cause}: delete it, and run its command again with --resume.") from None
