"""Review: a record in, and its grades out."""

import functools

from fastapi import APIRouter, Request, Response

from ...model.errors import printable
from ...model.parse.numbers import read_switch
from ...questions.review.question import review
from ..keywords import POSITION_KEYWORDS, checked_keywords, keywords_of
from ..services import LINES, Served
from ..work.answers import review_task

router = APIRouter()
_LONGEST_NAME = 100
_OF_A_RECORD = {name: False for name in keywords_of(review) if name not in POSITION_KEYWORDS}


@router.post("/review")
async def _review(request: Request, served: Served) -> Response:
    """The body is an EGN record. The query may hold `review`'s keywords, `packed` and `name`."""
    given = dict(request.query_params)
    packed = read_switch(given.pop("packed", False), "packed")
    shown = printable(given.pop("name", "record.egn"))[:_LONGEST_NAME]
    keywords = checked_keywords(given, _OF_A_RECORD, served.offered)
    live = LINES in request.headers.get("accept", "")
    task = functools.partial(review_task, await request.body(), shown, packed, keywords, live)
    return await served.done(request, served.long, task)
