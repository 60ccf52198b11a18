"""What the routes share while the server runs."""

import asyncio
import contextlib
import dataclasses
from collections.abc import AsyncGenerator, AsyncIterator
from typing import Annotated

from fastapi import Depends, Request, Response
from fastapi.responses import StreamingResponse

from .keywords import Offered
from .limits import LONG_SECONDS, QUICK_SECONDS
from .opponents import try_opponents
from .tables.registry import Registry
from .tables.store import Store
from .work.coaching import warm_advice, warm_tables
from .work.queues import Job, WorkQueue
from .work.worker import FAULT, FINAL, INTERIM, Task

LINES = "application/x-ndjson"
_QUICK_NICENESS, _LONG_NICENESS = 10, 19


@dataclasses.dataclass(frozen=True)
class ServerSettings:
    offered: Offered
    threads: int
    names: tuple[str, ...] = ()  # that it answers to
    address: str = ""  # by which other machines can reach it, if they can


class Services:
    def __init__(self, settings: ServerSettings, store: Store) -> None:
        self.address = settings.address
        self.offered, threads = settings.offered, settings.threads
        self.quick = WorkQueue([warm_advice] * 2, threads, _QUICK_NICENESS, QUICK_SECONDS)
        self.long = WorkQueue([warm_tables], threads, _LONG_NICENESS, LONG_SECONDS)
        self.registry = Registry(store, tables := asyncio.create_task(self._warm_tables()))
        self.warm = asyncio.gather(tables, *(each.messages.get() for each in self.quick.warming))
        self._runs: dict[str, tuple[WorkQueue, Job]] = {}

    async def _warm_tables(self) -> None:
        await self.long.warming[0].messages.get()
        if not self.long.closed:
            await asyncio.to_thread(try_opponents)

    def close(self) -> None:
        for part in (self.quick, self.long, self.registry):
            part.close()

    def stop_run(self, run: str) -> None:
        if run in self._runs:
            queue, job = self._runs[run]
            queue.withdraw(job)

    async def _messages(
        self, request: Request, queue: WorkQueue, job: Job
    ) -> AsyncGenerator[bytes]:
        async def stop_if_left() -> None:
            while (await request.receive())["type"] != "http.disconnect":
                pass
            queue.withdraw(job)

        run, watching = request.headers.get("x-run", ""), asyncio.create_task(stop_if_left())
        self._runs.update({run: (queue, job)} if run else {})
        try:
            while (message := await job.messages.get()).startswith(INTERIM):
                yield message
            yield message
        finally:
            self._runs.pop(run, None)
            watching.cancel()
            queue.withdraw(job)

    async def done(self, request: Request, queue: WorkQueue, task: Task) -> Response:
        """The task's answer, or each line of it in turn. It is stopped if the asker goes."""
        messages = self._messages(request, queue, queue.start(task))
        first = await anext(messages)

        async def lines() -> AsyncIterator[bytes]:
            async with contextlib.aclosing(messages):
                yield first[1:] + b"\n"
                async for message in messages:
                    yield message[1:] + b"\n"

        if first.startswith(INTERIM):
            return StreamingResponse(lines(), media_type=LINES, headers={"x-accel-buffering": "no"})
        await anext(messages, None)
        status = {FINAL: 200, FAULT: 400}.get(first[:1], 500)
        return Response(first[1:], status, media_type="application/json")


async def _services(request: Request) -> Services:
    return request.app.state.services


Served = Annotated[Services, Depends(_services)]
