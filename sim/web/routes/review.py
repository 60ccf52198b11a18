"""Review: records in, and their grades out."""

import functools
import re
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Base64Bytes, BaseModel, Field

from ...model.errors import printable
from ...model.parse.numbers import read_switch
from ...questions.review.question import review
from ..keywords import POSITION_KEYWORDS, checked_keywords, keywords_of
from ..limits import MOST_SHELVED
from ..services import LINES, Served
from ..work.records import Sent, games_task, review_task

router = APIRouter()
_LONGEST_NAME = 100
_OF_A_RECORD = {name: False for name in keywords_of(review) if name not in POSITION_KEYWORDS}


@router.post("/review")
async def _review(request: Request, served: Served) -> Response:
    """The body is a record. The query may hold `review`'s keywords, `packed` and `name`."""
    given = dict(request.query_params)
    packed = read_switch(given.pop("packed", False), "packed")
    shown = printable(given.pop("name", "record.egn"))[:_LONGEST_NAME]
    keywords = checked_keywords(given, _OF_A_RECORD, served.offered)
    live = LINES in request.headers.get("accept", "")
    task = functools.partial(review_task, Sent(shown, await request.body(), packed), keywords, live)
    return await served.done(request, served.long, task)


class _File(BaseModel):
    name: str
    data: Base64Bytes

    def sent(self) -> Sent:
        packed = bool(re.search(r"(?i)\.e[gm]nb\b", self.name))
        return Sent(printable(self.name[:_LONGEST_NAME]), self.data, packed)


class _Games(BaseModel):
    files: Annotated[list[_File], Field(min_length=1, max_length=MOST_SHELVED)]


@router.post("/games")
async def _games(games: _Games, request: Request, served: Served) -> Response:
    """A review of several `files`, each a `name` and its `data` in base64."""
    live = LINES in request.headers.get("accept", "")
    task = functools.partial(games_task, [file.sent() for file in games.files], live)
    return await served.done(request, served.long, task)
