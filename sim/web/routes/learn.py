"""Learn. The browser keeps the progress, and says how far it has got."""

import functools
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from ...model.drills import DRILLS
from ...model.errors import EuchreError, unknown
from ...model.parse.numbers import read_count, read_seed
from ...table.learner import Marksheet
from ...table.lesson import Attempt
from ...table.syllabus import Lesson, read_lessons
from ...table.words import read_words
from ..felt import felt_for
from ..house_rules import rules_offered
from ..replies import reply
from ..services import Served
from ..work.coaching import drill_task

router = APIRouter()
_lessons = functools.cache(read_lessons)


def _length(lesson: Lesson) -> int:
    return sum(len(hand.questions) for hand in lesson.hands)


@router.get("/lessons")
async def _list_lessons() -> Response:
    """The lessons, in order."""
    told = ("number", "name", "title", "text")
    return reply(
        [
            {key: getattr(each, key) for key in told} | {"questions": _length(each)}
            for each in _lessons()
        ]
    )


@router.get("/words")
async def _list_words() -> Response:
    """Euchre's `words`, each with a pattern for its `forms`; and the names of the house rules."""
    return reply({"words": [word._asdict() for word in read_words()], **rules_offered()})


class _Progress(BaseModel):
    answered: Annotated[int, Field(ge=0)] = 0
    move: str | None = None


@router.post("/lessons/{number}")
async def _lesson(number: str, progress: _Progress) -> Response:
    """The lesson after so many right answers, and then after a `move` if one is given."""
    lesson, marks = _lessons()[read_count(number, "the lesson", len(_lessons())) - 1], Marksheet()
    marks.note("lessons", lesson.name, {"answered": min(progress.answered, _length(lesson) - 1)})
    sitting = Attempt(lesson, marks)
    feedback = None if progress.move is None else sitting.answer(progress.move)._asdict()
    told = {"hand": sitting.place + 1, "hands": len(lesson.hands), "intro": sitting.intro}
    told |= {"asked": sitting.asked, "feedback": feedback, "felt": felt_for(sitting.view)}
    told["first"] = sitting.asked == next(iter(lesson.hands[sitting.place].questions.values())).ask
    told["hint"] = sitting.asked and sitting.hint
    answered = marks.of("lessons", lesson.name)["answered"]
    return reply(told | {"answered": answered})


class _Answer(BaseModel):
    seed: int | None = None
    missed: dict[str, Annotated[int, Field(ge=0)]] = {}
    about: str | None = None
    move: str | None = None


@router.post("/drills/{kind}")
async def _drill(kind: str, answer: _Answer, request: Request, served: Served) -> Response:
    """A fresh decision, or with its `seed`, the same `missed` and a `move`, what that costs."""
    if kind not in DRILLS:
        raise EuchreError(unknown("drill", kind, DRILLS))
    task = functools.partial(
        drill_task, kind, read_seed(answer.seed), answer.missed, answer.about, answer.move
    )
    return await served.done(request, served.quick, task)
