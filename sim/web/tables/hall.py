"""The tables in play: keeping each change, waking those who watch, and moving for the computer.

Only the event loop touches a room, so none needs a lock.
"""

import asyncio
import collections
import contextlib
import secrets
import sqlite3
from collections.abc import Awaitable, Callable, Iterator

from ...model.numbers import SEED_LIMIT
from ...model.order import Move
from ...model.rules import Rules
from ...table.computer import Computer
from ..limits import MOST_WATCHERS, POLL_SECONDS, RefusedError
from ..opponents import is_set_up, seated_against
from .ledger import Ledger
from .room import Room


def _secret_seed() -> int:
    return secrets.randbelow(SEED_LIMIT)


def _computer_at(room: Room) -> Callable[[], Move]:
    """It holds all that it needs, so that it can be called on another thread."""
    table, game = (room.opponents, room.rules, room.people), room.game
    asked = game.deal, game.hands - 1, game.score
    return lambda: Computer(seated_against(*table), room.seed).move_here(*asked)


class Hall:
    """No table is opened until the engine is `warm`."""

    def __init__(self, ledger: Ledger, warm: Awaitable[None]) -> None:
        self._ledger, self._warm, self._closing = ledger, warm, False
        self._rooms: dict[str, Room] = {}
        self._watchers: dict[str, set[asyncio.Event]] = collections.defaultdict(set)
        self._moving: dict[Room, asyncio.Task[None]] = {}
        ledger.clear_old()

    async def room(self, name: str) -> Room:
        await asyncio.shield(self._warm)
        if name not in self._rooms:
            self._rooms[name] = self._ledger.room(name)
        return self._rooms[name]

    async def new_room(self, rules: Rules, opponents: str, friends: bool) -> Room:
        await asyncio.shield(self._warm)
        for name in self._ledger.clear_old():
            self._rooms.pop(name, None)
        state = {"rules": str(rules), "seed": _secret_seed(), "step": 0}
        state |= {"opponents": opponents, "friends": friends, "sitters": [None] * 4}
        return Room(secrets.token_urlsafe(12), 0, state, [])

    def _wake(self, name: str) -> None:
        for watcher in self._watchers.pop(name, ()):
            watcher.set()

    def _keep(self, room: Room) -> None:
        try:
            self._ledger.save(room)
        except (RefusedError, sqlite3.Error) as error:
            self._rooms.pop(room.name, None)  # the next request reads what was kept
            if isinstance(error, RefusedError):
                raise
            raise RefusedError(503, f"That could not be saved ({error}): try again.") from None
        self._rooms[room.name] = room

    @contextlib.contextmanager
    def changing(self, room: Room) -> Iterator[None]:
        yield
        self._keep(room)
        self._wake(room.name)
        self.tend(room)

    def tend(self, room: Room) -> None:
        """Go on with whatever needs no person. Someone may have gone since the last look."""
        if room.all_ready:
            with self.changing(room):
                room.deal()
        elif room.computers_turn and room not in self._moving:
            self._moving[room] = asyncio.create_task(self._move(room))

    async def _computers_move(self, room: Room) -> Move:
        """A thread slows every request, so it is kept for `expert`, and for setting up a table."""
        if room.opponents == "expert" or not is_set_up(room.opponents, room.rules, room.people):
            return await asyncio.to_thread(_computer_at(room))
        move = _computer_at(room)()
        await asyncio.sleep(0)
        return move

    async def _move(self, room: Room) -> None:
        try:
            while room.computers_turn and (chair := room.game.turn) is not None:
                step, move = room.step, await self._computers_move(room)
                if step == room.step and room.computers_turn:
                    room.play(chair, str(move))
                    self._keep(room)
        except RefusedError:
            pass  # it was not kept, and the next request tries again
        finally:
            del self._moving[room]
            self._wake(room.name)

    async def changed(self, name: str) -> None:
        """Wait for a change to a table, though not for long."""
        if len(self._watchers[name]) >= MOST_WATCHERS:
            raise RefusedError(429, "Too many pages have this table open: close some.")
        self._watchers[name].add(watcher := asyncio.Event())
        try:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(0 if self._closing else POLL_SECONDS):
                    await watcher.wait()
        finally:
            self._watchers[name].discard(watcher)

    def close(self) -> None:
        self._closing = True
        for name in [*self._watchers]:
            self._wake(name)
