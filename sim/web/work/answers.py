"""The questions, as tasks. A page is told of each as it sharpens, and a program at the end."""

import base64
import dataclasses
import io
import re
from collections.abc import Callable
from typing import Any

from ...questions.advise.question import advise
from ...questions.advise.result import Advice
from ...questions.advise.verdict import distinct_options, verdict
from ...questions.chart.question import chart
from ...questions.compare.question import compare
from ...questions.review.result import Review
from ...questions.simulate.question import simulate
from ...questions.study.question import study
from ...results.result import Result, sheet_of
from ...run.progress import Progress
from ...run.stopping import Stopped
from ..wording import sheet_in_page_words
from .replays import game_replayed
from .worker import Channel

_FOR_A_PAGE = re.compile("Refused|±")  # of a review's notes, as each game has its own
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
        told["sheet"]["notes"] = [
            note for note in told["sheet"]["notes"] if _FOR_A_PAGE.match(note)
        ]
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


def asked_with_news(
    question: Callable[..., Result], line: Channel, live: bool, **keywords: Any
) -> Result:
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


def last_answer(result: Result, live: bool) -> dict[str, Any]:
    if not live:
        return result.to_dict()
    plain = isinstance(result, Advice | Review)
    return for_the_page(result) | {"finished": True} | ({} if plain else _files(result))


def answer_task(name: str, keywords: dict[str, Any], live: bool, line: Channel) -> dict[str, Any]:
    return last_answer(asked_with_news(WEB_QUESTIONS[name], line, live, **keywords), live)
