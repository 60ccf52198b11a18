"""Ask and Explore: the questions, and the steps that build one."""

import functools
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from ...model.parse.rules import read_rule_words
from ..asking.view import draft_shown
from ..keywords import POSITION_KEYWORDS, checked_keywords, json_object, keywords_of, rule_words
from ..replies import reply
from ..services import LINES, Served
from ..work.answers import WEB_QUESTIONS, answer_task
from ..work.coaching import cell_task

router = APIRouter()


def _body_of(known: dict[str, bool]) -> dict[str, Any]:
    schema = {"type": "object", "properties": {name: {} for name in known}}
    return {"requestBody": {"content": {"application/json": {"schema": schema}}}}


def _add_question(name: str) -> None:
    known, told = keywords_of(WEB_QUESTIONS[name]), WEB_QUESTIONS[name].__doc__

    @router.post(f"/{name}", name=name, description=told, openapi_extra=_body_of(known))
    async def question(request: Request, served: Served) -> Response:
        keywords = checked_keywords(json_object(await request.body()), known, served.offered)
        usual_size = name == "advise" and not keywords.get("robust")
        usual_size &= keywords.get("deals", 0) <= 200_000 and keywords.get("precision", 1) >= 0.002
        task = functools.partial(
            answer_task, name, keywords, LINES in request.headers.get("accept", "")
        )
        return await served.done(request, served.quick if usual_size else served.long, task)


for _name in WEB_QUESTIONS:
    _add_question(_name)
_OF_A_POSITION = dict.fromkeys((*POSITION_KEYWORDS, "rules", "at"), False)


@router.post("/position", openapi_extra=_body_of(_OF_A_POSITION))
async def _position(request: Request, served: Served) -> Response:
    """The moves entered so far, as far as they are legal, and the ways to go on or change one."""
    given = checked_keywords(json_object(await request.body()), _OF_A_POSITION, served.offered)
    rules = read_rule_words(given.pop("rules", ""))
    return reply(await run_in_threadpool(draft_shown, rules, given))


class _Cell(BaseModel):
    seat: Annotated[int, Field(ge=1, le=4)]
    round: Annotated[int, Field(ge=1, le=2)]
    up: str
    suit: str | None = None
    rules: str = ""
    trump: str
    side_aces: int
    suits: int


@router.post("/cell")
async def _cell(cell: _Cell, request: Request, served: Served) -> Response:
    """List the hands in one cell of a chart."""
    turn = cell.seat, cell.round, cell.up, cell.suit, rule_words(cell.rules)
    task = functools.partial(cell_task, *turn, (cell.trump, cell.side_aces, cell.suits))
    return await served.done(request, served.quick, task)


@router.delete("/runs/{run}")
async def _stop(run: str, served: Served) -> Response:
    """Stop the question that was sent with this `X-Run` header. It answers with what it has."""
    served.stop_run(run)
    return reply({})
