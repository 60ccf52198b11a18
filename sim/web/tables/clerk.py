"""The one thread that uses the store, so that the tables never wait on the disk together."""

import asyncio
import collections
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from http import HTTPStatus
from typing import Any

from .room import Room
from .store import Store


class Clerk:
    """Changes that come in while it waits for the disk are then saved in one write."""

    def __init__(self, store: Store) -> None:
        self._store, self._thread = store, ThreadPoolExecutor(1, "euchre-sim")
        self._unsaved = collections.deque[tuple[Room, Future[None]]]()

    async def _do(self, work: Callable[..., Any], *given: Any) -> Any:
        return await asyncio.wrap_future(self._thread.submit(work, *given))

    async def room(self, name: str) -> Room:
        room: Room = await self._do(self._store.room, name)
        return room

    async def delete(self, name: str) -> None:
        await self._do(self._store.delete, name)

    async def save(self, room: Room) -> None:
        self._unsaved.append((room, saved := Future[None]()))
        self._thread.submit(self._save_waiting)
        await asyncio.wrap_future(saved)

    def _save_waiting(self) -> None:
        waiting = [self._unsaved.popleft() for _ in range(len(self._unsaved))]
        if wanted := [each for each in waiting if each[1].set_running_or_notify_cancel()]:
            self._save(wanted)

    def _save(self, changes: list[tuple[Room, Future[None]]]) -> None:
        try:
            self._store.save(*(room for room, _ in changes))
        except Exception as error:
            stores_fault = getattr(error, "status", None) == HTTPStatus.SERVICE_UNAVAILABLE
            for room, saved in changes:
                if stores_fault or len(changes) == 1:
                    saved.set_exception(error)
                else:
                    self._save([(room, saved)])
        else:
            for _, saved in changes:
                saved.set_result(None)
