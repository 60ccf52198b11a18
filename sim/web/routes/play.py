"""Play, alone or with friends.

A seat's secret comes as `X-Seat-Secret`, which leaves `Authorization` to a proxy.
"""

import asyncio
import contextlib
import functools
from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from ...model.errors import EuchreError, unknown
from ...model.parse.rules import read_rule_words
from ..keywords import rule_words
from ..limits import POLL_SECONDS, RefusedError
from ..opponents import OPPONENTS
from ..replies import reply
from ..services import Served
from ..tables.room import Room
from ..tables.seating import Knock
from ..tables.views import room_record, room_shown, room_tag
from ..work.coaching import hint_task

router = APIRouter(prefix="/tables")
_Chair = Annotated[int, Field(ge=0, le=3)]


def _secret(request: Request) -> str:
    return request.headers.get("x-seat-secret", "")


async def _seated(table: str, request: Request, served: Served) -> tuple[Room, int]:
    room = await served.registry.room(table)
    return room, room.chair_of(_secret(request))


@contextlib.asynccontextmanager
async def _acting(
    table: str, request: Request, served: Served, step: int | None = None
) -> AsyncIterator[tuple[Room, int]]:
    async with served.registry.changing(table) as room:
        chair = room.chair_of(_secret(request))
        if step is not None:
            room.check_step(chair, step)
        yield room, chair


def _welcome(room: Room, chair: int, secret: str) -> Response:
    return reply(room_shown(room, chair) | {"secret": secret}, 201)


def _asking(knock: Knock | None) -> dict[str, Any]:
    return {"asking": {"chair": knock.chair, "code": knock.code}} if knock else {}


class _NewTable(BaseModel):
    name: str = "Player"
    rules: str = ""
    opponents: str = "casual"
    friends: bool = False


@router.post("")
async def _open(asked: _NewTable, served: Served) -> Response:
    """Start a table, and sit in chair 0. One for friends waits for its first deal."""
    if asked.opponents not in OPPONENTS:
        raise EuchreError(unknown("opponents", asked.opponents, OPPONENTS))
    rules = read_rule_words(rule_words(asked.rules))
    async with served.registry.opening(rules, asked.opponents, asked.friends) as room:
        secret = room.sit(0, asked.name)
        if not asked.friends:
            room.deal()
    return _welcome(room, 0, secret)


@router.get("/{table}")
async def _look(table: str, request: Request, served: Served, after: str = "") -> Response:
    """The table as this seat may see it. If its `tag` is still `after`, wait for a change."""
    await request.body()  # so that the next thing heard is the page's leaving
    loop, secret = asyncio.get_running_loop(), _secret(request)
    until = loop.time() + POLL_SECONDS
    while True:
        room = await served.registry.room(table)
        knock = room.knock_of(secret)
        chair = room.chair_of(secret) if secret and not knock else None
        served.registry.tend(room)
        served.registry.check_not_stalled(table)
        if room_tag(room, chair) != after or loop.time() >= until or served.registry.closing:
            return reply(room_shown(room, chair) | _asking(knock))
        idling = loop.time() + room.seconds_to_idle
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout_at(min(until, idling) if idling > loop.time() else until):
                await served.registry.changed(table, chair)
        if await request.is_disconnected():
            return reply({})


class _Newcomer(BaseModel):
    name: str
    chair: _Chair


@router.post("/{table}/seats")
async def _sit(table: str, asked: _Newcomer, served: Served) -> Response:
    """Take a chair from the computer, from the next deal."""
    async with served.registry.changing(table) as room:
        secret = room.sit(asked.chair, asked.name)
    return _welcome(room, asked.chair, secret)


class _Wishes(BaseModel):
    agrees: bool | None = None
    left: bool | None = None
    deletes: bool | None = None
    name: str | None = None
    chair: _Chair | None = None


@router.patch("/{table}/seat")
async def _wish(table: str, asked: _Wishes, request: Request, served: Served) -> Response:
    """Agree to hints, leave the seat to the computer, or ask to delete the game; or take that back.

    It is deleted once all who have a seat have asked. Before the deal, change a name or a chair.
    """
    async with _acting(table, request, served) as (room, chair):
        if asked.name is not None:
            room.rename(chair, asked.name)
        if asked.chair is not None:
            room.change_chairs(chair, chair := asked.chair)
        vars(room.sitters[chair]).update(
            asked.model_dump(exclude={"name", "chair"}, exclude_none=True)
        )
    return reply(room_shown(room, chair))


class _Taking(BaseModel):
    chair: _Chair
    free: bool = False


@router.post("/{table}/stand-in")
async def _stand_in(table: str, asked: _Taking, request: Request, served: Served) -> Response:
    """Hand the seat of one who is idle or gone to the computer, or `free` it for anyone."""
    async with _acting(table, request, served) as (room, chair):
        if asked.chair == chair:
            raise RefusedError(409, "That seat is your own.")
        room.take_from(asked.chair, asked.free)
    return reply(room_shown(room, chair))


class _Knocking(BaseModel):
    chair: _Chair


@router.post("/{table}/knocks")
async def _knock(table: str, asked: _Knocking, served: Served) -> Response:
    """Ask for a seat back. The `secret` opens it once those who are at the table agree."""
    async with served.registry.changing(table) as room:
        secret = room.knock(asked.chair)
    return reply(room_shown(room, None) | _asking(room.knock_of(secret)) | {"secret": secret}, 201)


class _Answer(BaseModel):
    code: str
    agrees: bool


@router.patch("/{table}/knocks")
async def _answer(table: str, asked: _Answer, request: Request, served: Served) -> Response:
    """Let in, or turn away, one who has asked for a seat back."""
    async with _acting(table, request, served) as (room, chair):
        room.answer_knock(chair, asked.code, asked.agrees)
    return reply(room_shown(room, chair))


@router.post("/{table}/again")
async def _again(table: str, request: Request, served: Served) -> Response:
    """Set the `next` table, for the same people and rules. Their secrets open it too."""
    async with _acting(table, request, served) as (room, chair):
        if not room.game.over:
            raise RefusedError(409, "This game is not over yet.")
        if not (room.next and await served.registry.exists(room.next)):
            async with served.registry.opening(room.rules, room.opponents, room.friends) as fresh:
                room.carry_to(fresh)
            room.next = fresh.name
    return reply(room_shown(room, chair))


class _Step(BaseModel):
    step: int


class _Move(_Step):
    move: str


@router.post("/{table}/moves")
async def _move(table: str, asked: _Move, request: Request, served: Served) -> Response:
    """Make a move. `step` is the table's, as last seen."""
    async with _acting(table, request, served, asked.step) as (room, chair):
        if not room.holds_cards(chair):
            raise RefusedError(409, "Your seat is yours from the next deal.")
        room.play(chair, asked.move)
    return reply(room_shown(room, chair))


@router.post("/{table}/deal")
async def _deal(table: str, asked: _Step, request: Request, served: Served) -> Response:
    """Deal the first hand, or be ready for the next. That is dealt once all who are here are."""
    async with _acting(table, request, served, asked.step) as (room, chair):
        room.be_ready(chair)
    return reply(room_shown(room, chair))


@router.post("/{table}/undo")
async def _undo(table: str, asked: _Step, request: Request, served: Served) -> Response:
    """Go back to just before this seat's last move in the hand."""
    async with _acting(table, request, served, asked.step) as (room, chair):
        room.undo(chair)
    return reply(room_shown(room, chair))


@router.post("/{table}/hint")
async def _hint(table: str, request: Request, served: Served) -> Response:
    """Advice for the seat on turn, from what it knows."""
    room, chair = await _seated(table, request, served)
    room.check_aids()
    if chair != (game := room.game).turn or not room.holds_cards(chair):
        raise RefusedError(409, "It is not your turn.")
    asked = room.opponents, room.people, game.view(chair).position, game.deal
    return await served.done(
        request, served.quick, functools.partial(hint_task, *asked, game.score)
    )


@router.get("/{table}/record")
async def _record(table: str, request: Request, served: Served) -> Response:
    """The hands that are over, as EGN."""
    room, _ = await _seated(table, request, served)
    return reply(room_record(room))
