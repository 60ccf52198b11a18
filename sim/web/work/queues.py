"""Tasks waiting for a worker, with a limit on how many and on how long each may run."""

import asyncio
import concurrent.futures
from collections.abc import Sequence

from ..limits import MOST_WAITING, RefusedError
from ..replies import as_json
from .worker import FAILURE, FAULT, INTERIM, Task, Worker

_SECONDS_TO_STOP = 60  # compiling cannot be stopped
_MOST_UNREAD = 4


class Job:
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
        self._waiting: list[Job] = []
        self._more, self.closed = asyncio.Event(), False
        self._readers = concurrent.futures.ThreadPoolExecutor(len(warming), "euchre-sim")
        self.warming = [*map(Job, warming)]
        self._servers = [asyncio.create_task(self._serve(job)) for job in self.warming]

    def start(self, task: Task) -> Job:
        if len(self._waiting) >= MOST_WAITING:
            raise RefusedError(
                429, f"{MOST_WAITING} questions are waiting already: ask again soon."
            )
        self._waiting.append(job := Job(task))
        self._more.set()
        return job

    def withdraw(self, job: Job) -> None:
        job.stop()
        if job in self._waiting:
            self._waiting.remove(job)
            job.end(FAULT, "It was stopped before it began.")

    async def _run(self, job: Job, worker: Worker) -> None:
        loop, message = asyncio.get_running_loop(), INTERIM
        job.worker, worker.flag.value = worker, 0
        limit = loop.call_later(self._seconds, job.stop)
        if job in self.warming:
            limit.cancel()
        try:
            worker.pipe.send(job.task)
            while message.startswith(INTERIM):
                message = await loop.run_in_executor(self._readers, worker.pipe.recv_bytes)
                if not message.startswith(INTERIM) or job.messages.qsize() < _MOST_UNREAD:
                    job.messages.put_nowait(message)
        except (EOFError, OSError):
            job.end(FAILURE, "The work was cut off: ask again, or for less.")
            worker.process.kill()
            await loop.run_in_executor(self._readers, worker.process.join)
        finally:
            job.worker = None
            limit.cancel()

    async def _serve(self, job: Job) -> None:
        worker = Worker(*self._settings)
        try:
            while True:
                worker = worker if worker.process.is_alive() else Worker(*self._settings)
                await self._run(job, worker)
                while not self._waiting:
                    self._more.clear()
                    await self._more.wait()
                job = self._waiting.pop(0)
        except asyncio.CancelledError:
            for each in (job, *self._waiting):
                each.end(FAILURE, "The server is stopping.")
            raise
        finally:
            worker.process.kill()

    def close(self) -> None:
        self.closed = True
        for server in self._servers:
            server.cancel()
