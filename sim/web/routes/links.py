"""Links for a phone's camera."""

from typing import Annotated

import segno
from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from ..replies import reply

router = APIRouter()


class _Link(BaseModel):
    link: Annotated[str, Field(max_length=1500, pattern=r"^[!-~]+$")]


@router.post("/qr")
def _qr(asked: _Link) -> Response:
    """A QR code, as rows of 0 and 1."""
    return reply(["".join(map(str, row)) for row in segno.make_qr(asked.link).matrix])
