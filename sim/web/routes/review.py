"""Review: a record in, and its grades out."""

import functools

from fastapi import APIRouter, Request, Response

from ...model.parse.numbers import read_switch
from ...questions.review.question import review
from ..keywords import checked_keywords, keywords_of
from ..position_builder import POSITION_KEYWORDS
from ..services import LINES, Served
from ..work.answers import review_task

router = APIRouter()
_OF_A_RECORD = {name: False for name in keywords_of(review) if name not in POSITION_KEYWORDS}


@router.post("/review")
async def _review(request: Request, served: Served) -> Response:
    """The body is an EGN record. The query may hold `review`'s keywords, and `packed=true`."""
    given = dict(request.query_params)
    packed = read_switch(given.pop("packed", False), "packed")
    keywords = checked_keywords(given, _OF_A_RECORD, served.offered)
    live = LINES in request.headers.get("accept", "")
    task = functools.partial(review_task, await request.body(), packed, keywords, live)
    return await served.done(request, served.long, task)
