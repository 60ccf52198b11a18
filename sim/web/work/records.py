"""Reviews of records that were sent: one file move by move, or many for people's records."""

import contextlib
import functools
import re
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ...model.errors import EuchreError
from ...model.game import ours_first
from ...questions.advise.reasons.idea import OTHER
from ...questions.review.people import Leak, Person
from ...questions.review.question import review
from ...questions.review.record_sheet import (
    MOST_LEAKS,
    example_told,
    leak_told,
    person_finding,
    standings_grid,
    trend_told,
)
from ...questions.review.result import Review
from ..limits import MOST_RECORDED_DEALS, MOST_REVIEWED_DEALS
from ..wording import in_page_words
from .answers import asked_with_news, last_answer
from .worker import Channel

_NO_RECORD = (
    "is not an EGN record of a game, or a hand from Trickster. Choose a file whose name ends in "
    ".egn, .emn or .ptn, such as one that was downloaded from a table."
)
_OURS, _MOST_SPLITS = re.compile(r"sent-(\d+)\.egnb?"), 20


class Sent(NamedTuple):
    """Its `name` is only ever told."""

    name: str
    data: bytes
    packed: bool


@contextlib.contextmanager
def _on_disk(files: Sequence[Sent]) -> Iterator[list[str]]:
    names = [f"sent-{n}.egn{'b' * file.packed}" for n, file in enumerate(files)]
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, file in zip(names, files, strict=True):
            Path(name).write_bytes(file.data)
        yield names


def _told(text: str, files: Sequence[Sent]) -> str:
    """With the sender's name for the file."""
    found = _OURS.search(text)
    if not found or int(found[1]) >= len(files):
        return text
    name = files[int(found[1])].name
    is_other = re.search("not a text file|not an EGN record|fileType", text)
    return f"{name} {_NO_RECORD}" if is_other else text.replace(found[0], name, 1)


def _reviewed(
    files: Sequence[Sent], most: int, keywords: dict[str, Any], live: bool, line: Channel
) -> Review:
    with _on_disk(files) as names:
        try:
            games = review(names, replay_only=True, rules=keywords.get("rules")).games
        except EuchreError as error:
            raise EuchreError("\n".join(_told(e, files) for e in str(error).split("\n"))) from None
        deals = sum(len(game._counted) for game in games)
        if deals > most and not keywords.get("replay_only"):
            whose = "These games have" if files[1:] else f"{files[0].name} has"
            raise EuchreError(
                f"{whose} {deals:,} deals, and a server grades {most:,} at most: give fewer games."
            )
        result = asked_with_news(functools.partial(review, names), line, live, **keywords)
    assert isinstance(result, Review)
    result.errors = [_told(error, files) for error in result.errors]
    result._matches = {_told(source, files): own for source, own in result._matches.items()}
    for game in result.games:
        game.source = _told(game.source, files)
        game.warnings = [_told(warning, files) for warning in game.warnings]
    return result


def review_task(file: Sent, keywords: dict[str, Any], live: bool, line: Channel) -> dict[str, Any]:
    return last_answer(_reviewed([file], MOST_REVIEWED_DEALS, keywords, live, line), live)


def _leak_shown(leak: Leak) -> dict[str, Any]:
    grade = leak.example.grade
    asked = {"rules": str(grade.position.rules), "table": grade.table, "against": str(grade.move)}
    told = {"told": leak_told(leak), "example": example_told(leak, True), "drill": leak.drill}
    return told | {
        "about": leak.kind * (leak.kind != OTHER),
        "ask": grade.position.keywords() | asked,
    }


def _person_shown(person: Person) -> dict[str, Any]:
    splits = [
        {"source": game.source, "score": "{}-{}".format(*ours_first(game.final_score, chair))}
        | {part: getattr(split, part) * (-1) ** chair for part in ("cards", "decisions", "rest")}
        for game, chair in person._sittings[-_MOST_SPLITS:]
        if (split := game.split)
    ]
    told = {key: getattr(person, key) for key in ("name", "bot", "too_few", "trend")}
    told |= {"finding": person_finding(person), "trend_told": trend_told(person), "splits": splits}
    return told | {"leaks": [*map(_leak_shown, person.leaks[:MOST_LEAKS])]}


def games_task(files: Sequence[Sent], live: bool, line: Channel) -> dict[str, Any]:
    result = _reviewed(files, MOST_RECORDED_DEALS, {"seed": 1}, live, line)
    if not live:
        return result.to_dict()
    people, notes = (
        result.people,
        [*result.errors, f"± marks a 95% interval. {result._assumptions()}"],
    )
    record = {"people": [*map(_person_shown, people)], "notes": [*map(in_page_words, notes)]}
    standings = {"standings": vars(standings_grid(people, "Player", True))}
    return {"record": record | standings, "data": {"partial": result.partial}, "finished": True}
