"""A process that does one task at a time, and the line that it answers on."""

import ctypes
import multiprocessing
import os
import signal
import sys
import time
import traceback
from collections.abc import Callable
from typing import Any, TypeAlias

from ...model.errors import EuchreError
from ...run.stopping import Stopped
from ..replies import as_json
from ..wording import in_page_words

INTERIM, FINAL, FAULT, FAILURE = b"+", b"=", b"!", b"?"  # the first byte of a message
_SECONDS_BETWEEN_NEWS, _MODERATE_NICENESS = 0.2, 10
_THIS_PROCESS, _IDLE_CLASS, _BELOW_NORMAL_CLASS = -1, 0x40, 0x4000  # as Windows has them


class Channel:
    """A task's stop signal, and its way to tell of progress."""

    def __init__(self, pipe: Any, flag: Any, threads: int) -> None:
        self._pipe, self._flag, self.threads = pipe, flag, threads
        self._server, self.quiet_until = multiprocessing.parent_process(), 0.0

    def is_set(self) -> bool:
        if self._server and not self._server.is_alive():
            os._exit(0)
        return bool(self._flag.value)

    @property
    def is_due(self) -> bool:
        return time.monotonic() >= self.quiet_until

    def tell(self, news: dict[str, Any], kind: bytes = INTERIM) -> None:
        self._pipe.send_bytes(kind + as_json(news))
        self.quiet_until = time.monotonic() + _SECONDS_BETWEEN_NEWS


Task: TypeAlias = Callable[[Channel], dict[str, Any]]


def _do(task: Task, line: Channel) -> None:
    line.quiet_until = 0
    try:
        line.tell(task(line), FINAL)
    except EuchreError as error:
        line.tell({"error": in_page_words(str(error))}, FAULT)
    except Stopped:
        line.tell({"error": "It was stopped before it had an answer: ask for less."}, FAULT)
    except BrokenPipeError:
        raise
    except Exception:
        traceback.print_exc()
        line.tell({"error": "The server failed on this: its terminal says why."}, FAILURE)


def _give_way(niceness: int) -> None:
    if sys.platform == "win32":
        kernel = ctypes.windll.kernel32
        priority = _IDLE_CLASS if niceness > _MODERATE_NICENESS else _BELOW_NORMAL_CLASS
        kernel.SetPriorityClass(ctypes.c_void_p(_THIS_PROCESS), priority)
    else:
        os.nice(niceness)


def _work(pipe: Any, flag: Any, threads: int, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _give_way(niceness)
    line = Channel(pipe, flag, threads)
    try:
        while True:
            _do(pipe.recv(), line)
    except (EOFError, OSError):  # the server has gone
        os._exit(0)


class Worker:
    def __init__(self, threads: int, niceness: int) -> None:
        context = multiprocessing.get_context("spawn")
        (self.pipe, far), self.flag = context.Pipe(), context.RawValue("b", 0)
        self.process = context.Process(
            target=_work, args=(far, self.flag, threads, niceness), daemon=True
        )
        self.process.start()
        far.close()
