"""The tables in play: keeping each change, waking those who watch, and moving for the computer.

A table is locked from a change until that is on the disk, so nobody is told of one that is not.
"""

import asyncio
import collections
import contextlib
import secrets
import weakref
from collections.abc import AsyncIterator, Awaitable, Callable

from ...model.order import Move
from ...model.parse.numbers import SEED_LIMIT
from ...model.rules import Rules, claims_under
from ...table.computer import Computer
from ..limits import MOST_IN_PLAY, MOST_PAGES_A_SEAT, MOST_WATCHERS, RefusedError
from ..opponents import is_set_up, seated_against
from .clerk import Clerk
from .room import Room
from .store import Store

_REMEMBERED = 2 * MOST_IN_PLAY


def _secret_seed() -> int:
    return secrets.randbelow(SEED_LIMIT)


def _computer_at(room: Room) -> Callable[[], Move]:
    """It holds all that it needs, so that it can be called on another thread."""
    table, game = (room.opponents, room.rules, room.people), room.game
    asked = game.deal, game.hands - 1, game.score
    return lambda: Computer(seated_against(*table), room.seed).move_here(*asked)


def _is_quick(room: Room) -> bool:
    """A thread slows every request, so it is kept for `expert`'s cards and for setting up."""
    searches = room.opponents == "expert" and room.game.deal.story.contract is not None
    return not searches and is_set_up(room.opponents, room.rules, room.people)


def _steps(room: Room) -> int:
    return room.step + sum(room.own_steps)


def _can_go_on(room: Room) -> bool:
    return room.all_ready or room.computers_turn or bool(room.knocks_agreed)


def _move_for(room: Room, move: Move) -> None:
    room.play(room.game.turn or 0, str(move), by_computer=True)


class Registry:
    """No table is opened until the engine is `warm`."""

    def __init__(self, store: Store, warm: Awaitable[None]) -> None:
        self._clerk, self._warm, self.closing = Clerk(store), warm, False
        self._rooms = collections.OrderedDict[str, Room]()
        self._locks = weakref.WeakValueDictionary[str, asyncio.Lock]()
        self._watchers: dict[str, dict[asyncio.Event, int | None]] = {}
        self._moving: dict[str, asyncio.Task[None]] = {}
        self._stalled: dict[str, RefusedError] = {}

    def _remember(self, room: Room) -> None:
        self._rooms[room.name] = room
        self._rooms.move_to_end(room.name)
        if len(self._rooms) > _REMEMBERED:
            self._rooms.popitem(last=False)

    @contextlib.asynccontextmanager
    async def _locked(self, name: str) -> AsyncIterator[Room]:
        await asyncio.shield(self._warm)
        async with self._locks.setdefault(name, asyncio.Lock()):
            room = self._rooms.get(name) or await self._clerk.room(name)
            self._remember(room)
            yield room

    async def room(self, name: str) -> Room:
        """To be read at once, before anything else is awaited."""
        async with self._locked(name) as room:
            return room

    async def exists(self, name: str) -> bool:
        try:
            return bool(await self.room(name))
        except RefusedError as error:
            if error.status != 404:
                raise
            return False

    def _wake(self, name: str) -> None:
        for watcher in self._watchers.get(name, ()):
            watcher.set()

    async def _settle_claims(self, room: Room) -> None:
        """With the change that led to them, since a wait would tell that the computer had one."""
        if claims_under(room.rules) and not is_set_up(room.opponents, room.rules, room.people):
            await asyncio.to_thread(seated_against, room.opponents, room.rules, room.people)
        while claims_under(room.rules) and room.is_opening and room.computers_turn:
            _move_for(room, _computer_at(room)())

    @contextlib.asynccontextmanager
    async def _keeping(self, room: Room) -> AsyncIterator[None]:
        steps, seating = _steps(room), (room.seating, room.next)
        yield
        try:
            await self._settle_claims(room)
            room.let_in()
            if (room.seating, room.next) != seating:
                room.reseatings += 1
            elif _steps(room) == steps:
                return
            if room.is_unwanted:
                await self._clerk.delete(room.name)
                self._rooms.pop(room.name, None)
            else:
                await self._clerk.save(room)
                self._remember(room)
        except BaseException:
            self._rooms.pop(room.name, None)  # the next request reads what was kept
            raise
        self._stalled.pop(room.name, None)
        self._wake(room.name)
        self.tend(room)

    @contextlib.asynccontextmanager
    async def changing(self, name: str) -> AsyncIterator[Room]:
        async with self._locked(name) as room, self._keeping(room):
            yield room

    @contextlib.asynccontextmanager
    async def opening(self, rules: Rules, opponents: str, friends: bool) -> AsyncIterator[Room]:
        await asyncio.shield(self._warm)
        state = {"rules": str(rules), "seed": _secret_seed(), "step": 0}
        state |= {"opponents": opponents, "friends": friends, "sitters": [None] * 4}
        async with self._keeping(room := Room(secrets.token_urlsafe(12), 0, state, [])):
            yield room

    def tend(self, room: Room) -> None:
        """Go on with whatever needs no person. Someone may have gone since the last look."""
        if not _can_go_on(room):
            self._stalled.pop(room.name, None)
        elif room.name not in self._moving:
            self._moving[room.name] = asyncio.create_task(self._go_on(room.name))

    def check_not_stalled(self, name: str) -> None:
        if error := self._stalled.get(name):
            raise RefusedError(error.status, str(error))

    async def _go_on(self, name: str) -> None:
        try:
            while _can_go_on(room := await self.room(name)):
                slow, before = None, _steps(room)
                if room.computers_turn and not _is_quick(room):
                    slow = await asyncio.to_thread(_computer_at(room))
                async with self.changing(name) as room:
                    if room.all_ready:
                        room.deal()
                        continue
                    if slow is not None and _steps(room) == before and room.computers_turn:
                        _move_for(room, slow)
                    while room.computers_turn and _is_quick(room):
                        _move_for(room, _computer_at(room)())
        except RefusedError as error:
            if error.status != 404:  # it was not kept, and the next request tries again
                self._stalled[name] = error
            self._wake(name)
        finally:
            del self._moving[name]

    async def changed(self, name: str, chair: int | None) -> None:
        """Wait for a change to a table. Those with no seat cannot crowd out one who has."""
        watchers = self._watchers.setdefault(name, {})
        most = MOST_WATCHERS if chair is None else MOST_PAGES_A_SEAT
        if [*watchers.values()].count(chair) >= most:
            raise RefusedError(429, "Too many pages have this table open: close some.")
        watchers[watcher := asyncio.Event()] = chair
        try:
            await watcher.wait()
        finally:
            del watchers[watcher]
            if not watchers:
                del self._watchers[name]

    def close(self) -> None:
        self.closing = True
        for name in [*self._watchers]:
            self._wake(name)
