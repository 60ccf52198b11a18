"""JSON out, refusals included."""

import json
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError

from ..model.errors import quoted
from .wording import in_page_words


def as_json(data: Any) -> bytes:
    return json.dumps(data, allow_nan=False, default=str, separators=(",", ":")).encode()


def reply(data: Any, status: int = 200) -> Response:
    return Response(as_json(data), status, media_type="application/json")


async def refusal_for(_: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        return reply({"error": f"Cannot read {quoted(first['loc'][-1])}: {first['msg']}."}, 400)
    status = getattr(error, "status_code", None) or getattr(error, "status", 400)
    return reply({"error": in_page_words(getattr(error, "detail", None) or str(error))}, status)
