"""Tasks waiting for a worker, with a limit on how many and on how long each may run."""

import asyncio
import concurrent.futures
from collections.abc import Sequence

from ..limits import MOST_WAITING, RefusedError
from ..replies import as_json
from .worker import FAILURE, FAULT, INTERIM, Task, Worker

_SECONDS_TO_STOP = 60  # compiling cannot be stopped
_MOST_UNREAD = 4


class Errand:
    """One task's `messages`, of which all but the last are interim."""

    def __init__(self, task: Task) -> None:
        self.task, self.stopped = task, False
        self.messages: asyncio.Queue[bytes] = asyncio.Queue()
        self.worker: Worker | None = None

    def end(self, kind: bytes, told: str) -> None:
        self.messages.put_nowait(kind + as_json({"error": told}))

    def stop(self) -> None:
        if self.worker and not self.stopped:
            self.worker.flag.value = 1
            asyncio.get_running_loop().call_later(_SECONDS_TO_STOP, self._kill)
        self.stopped = True

    def _kill(self) -> None:
        if self.worker:
            self.worker.process.kill()


class WorkQueue:
    """Each worker first does its own task of `warming`."""

    def __init__(
        self, warming: Sequence[Task], threads: int, niceness: int, seconds: float
    ) -> None:
        self._settings, self._seconds = (threads, niceness), seconds
        self._waiting: list[Errand] = []
        self._more, self.closed = asyncio.Event(), False
        self._readers = concurrent.futures.ThreadPoolExecutor(len(warming), "euchre-sim")
        self.warming = [*map(Errand, warming)]
        self._servers = [asyncio.create_task(self._serve(errand)) for errand in self.warming]

    def start(self, task: Task) -> Errand:
        if len(self._waiting) >= MOST_WAITING:
            raise RefusedError(
                429, f"{MOST_WAITING} questions are waiting already: ask again soon."
            )
        self._waiting.append(errand := Errand(task))
        self._more.set()
        return errand

    def withdraw(self, errand: Errand) -> None:
        errand.stop()
        if errand in self._waiting:
            self._waiting.remove(errand)
            errand.end(FAULT, "It was stopped before it began.")

    async def _run(self, errand: Errand, worker: Worker) -> None:
        loop, message = asyncio.get_running_loop(), INTERIM
        errand.worker, worker.flag.value = worker, 0
        limit = loop.call_later(self._seconds, errand.stop)
        if errand in self.warming:
            limit.cancel()
        try:
            worker.pipe.send(errand.task)
            while message.startswith(INTERIM):
                message = await loop.run_in_executor(self._readers, worker.pipe.recv_bytes)
                if not message.startswith(INTERIM) or errand.messages.qsize() < _MOST_UNREAD:
                    errand.messages.put_nowait(message)
        except (EOFError, OSError):
            errand.end(FAILURE, "The work was cut off: ask again, or for less.")
            worker.process.kill()
            await loop.run_in_executor(self._readers, worker.process.join)
        finally:
            errand.worker = None
            limit.cancel()

    async def _serve(self, errand: Errand) -> None:
        worker = Worker(*self._settings)
        try:
            while True:
                worker = worker if worker.process.is_alive() else Worker(*self._settings)
                await self._run(errand, worker)
                while not self._waiting:
                    self._more.clear()
                    await self._more.wait()
                errand = self._waiting.pop(0)
        except asyncio.CancelledError:
            for each in (errand, *self._waiting):
                each.end(FAILURE, "The server is stopping.")
            raise
        finally:
            worker.process.kill()

    def close(self) -> None:
        self.closed = True
        for server in self._servers:
            server.cancel()
