"""The questions, as tasks. A page is told of each as it sharpens, and a program at the end."""

import base64
import contextlib
import dataclasses
import functools
import io
import re
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ...model.errors import EuchreError
from ...questions.advise.question import advise
from ...questions.advise.result import Advice
from ...questions.advise.verdict import distinct_options, verdict
from ...questions.chart.question import chart
from ...questions.compare.question import compare
from ...questions.review.question import review
from ...questions.review.result import Review
from ...questions.simulate.question import simulate
from ...questions.study.question import study
from ...results.result import Result, sheet_of
from ...run.progress import Progress
from ...run.stopping import Stopped
from ..limits import MOST_REVIEWED_DEALS
from ..wording import sheet_in_page_words
from .replays import game_replayed
from .worker import Channel

_NO_RECORD = (
    "is not an EGN record of a game. Choose a file whose name ends in .egn or .emn, such as one "
    "that was downloaded from a table."
)
WEB_QUESTIONS: dict[str, Callable[..., Any]] = {
    each.__name__: each for each in (advise, study, chart, simulate, compare)
}


def for_the_page(result: Result) -> dict[str, Any]:
    """`data` is the command's JSON, and the rest is the same in words."""
    sheet = dataclasses.replace(sheet_of(result, True), picture="")
    told = {"sheet": dataclasses.asdict(sheet), "people": result._people}
    told = sheet_in_page_words(told) | {"data": result.to_dict()}
    if isinstance(result, Advice) and result.deals:
        valued = result._valued
        named = [[name, option.option] for name, option in distinct_options(valued, True)]
        return told | {
            "named": named,
            "verdict": verdict(valued, True),
            "telling": [*map(str, valued.telling_cards)],
        }
    if isinstance(result, Review):
        return told | {"games": [*map(game_replayed, result.games)]}
    return told


def _files(result: Result) -> dict[str, str]:
    from ...records.frames import csv_text

    result.plot().savefig(picture := io.BytesIO(), format="png")
    return {"csv": csv_text(result.frame), "png": base64.b64encode(picture.getvalue()).decode()}


def so_far_if_stopped(question: Callable[[], Result]) -> Result:
    """A run that is stopped, by its asker or its time limit, gives what it has."""
    try:
        return question()
    except Stopped as stopped:
        if stopped.result is None:
            raise
        return stopped.result


def _asked(question: Callable[..., Result], line: Channel, live: bool, **keywords: Any) -> Result:
    shown = False

    def watch(progress: Progress) -> None:
        nonlocal shown
        so_far = progress.result if line.is_due or not shown else None
        so_far = None if isinstance(so_far, Review) else so_far
        if so_far is not None or line.is_due:
            told = {"done": progress.done, "total": progress.total, "unit": progress.unit}
            line.tell({"progress": told} | ({} if so_far is None else for_the_page(so_far)))
            shown = shown or so_far is not None

    keywords |= {"threads": line.threads, "progress": live and watch, "stop": line}
    return so_far_if_stopped(lambda: question(**keywords))


def _ending(result: Result, live: bool) -> dict[str, Any]:
    if not live:
        return result.to_dict()
    plain = isinstance(result, Advice | Review)
    return for_the_page(result) | {"finished": True} | ({} if plain else _files(result))


def answer_task(name: str, keywords: dict[str, Any], live: bool, line: Channel) -> dict[str, Any]:
    return _ending(_asked(WEB_QUESTIONS[name], line, live, **keywords), live)


def review_task(
    record: bytes, shown: str, packed: bool, keywords: dict[str, Any], live: bool, line: Channel
) -> dict[str, Any]:
    """`shown` is the file's name, which is only ever told."""
    name = "record.egnb" if packed else "record.egn"
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path(name).write_bytes(record)
        try:
            games = review(name, replay_only=True, rules=keywords.get("rules")).games
        except EuchreError as error:
            is_other = re.search("not a text file|not an EGN record|fileType", str(error))
            raise EuchreError(
                f"{shown} {_NO_RECORD}" if is_other else str(error).replace(name, shown)
            ) from None
        deals = sum(len(game._counted) for game in games)
        if deals > MOST_REVIEWED_DEALS and not keywords.get("replay_only"):
            raise EuchreError(
                f"{shown} has {deals:,} deals, and a server grades {MOST_REVIEWED_DEALS} at most: "
                "choose a file of one game, or a few."
            )
        result = _asked(functools.partial(review, name), line, live, **keywords)
    assert isinstance(result, Review)
    result.errors = [told.replace(name, shown, 1) for told in result.errors]
    for game in result.games:
        game.source = game.source.replace(name, shown, 1)
        game.warnings = [told.replace(name, shown, 1) for told in game.warnings]
    return _ending(result, live)
