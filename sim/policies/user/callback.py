"""Any Python callable as a policy. The engine calls back, once for all the lanes that it asks."""

import ctypes
import dataclasses
import operator
import threading
import traceback
from collections.abc import Callable
from typing import Any

import numpy as np

from ...compiling.bits import as_float, in_order
from ...compiling.calls import Callback, Numbers, address_at, call_back
from ...compiling.decorators import kernel
from ...compiling.structs import Array
from ...compiling.tuples import tuples_in, typed_rows
from ...engine.game.auction import offer_suit
from ...engine.game.block import BID_QUESTIONS, CARD_QUESTIONS, LANES, Block
from ...engine.game.order import BID, DEALER, PLAY
from ...model.errors import quoted
from ..policy import Routine
from ..view import BidView, PlayView
from ..view_columns import note_bid_views, note_claim_views, note_play_views
from .answers import TOO_LARGE, USUAL, answer_wanted, as_claimed, narrowed

# The columns of a batch, which has a row for each view. Its fields come first.
_PLACE, _ANSWER, _PREFERENCE, _WIDTH = range(len(PlayView._fields), len(PlayView._fields) + 4)
_ANSWERED, _WHOLE_BATCH = -1, -2  # what the callback returns, unless it is the row at fault
_Batch = ctypes.c_int32 * (3 * LANES * _WIDTH)
_fault = threading.local()


class PythonFaultError(Exception):
    """The callable failed. `asked` is left with the lane at fault, if it was any one."""


class _WrongAnswerError(Exception):
    pass


def last_fault() -> str:
    """What went wrong in this thread."""
    return str(_fault.told)


@kernel
def _gather_views(block: Block, suits: int, batch: Array) -> int:
    count = 0
    for suit in range(suits - 1, -1, -1):  # so that the block is left offering the first
        if suits > 1:
            offer_suit(block, block.turn, suit + 1)
        if block.question in BID_QUESTIONS:
            note_bid_views(block)
        elif block.question in CARD_QUESTIONS:
            note_play_views(block)
        else:
            note_claim_views(block)
        count = 0
        for i in range(LANES):
            if block.asked[i]:
                for field in range(_PLACE):
                    batch[count + suit, field] = block.fields[field, i]
                batch[count + suit, _PLACE], count = suit * LANES + i, count + suits
    return count


@kernel
def ask_python(block: Block, numbers: Numbers) -> None:
    """In round two it asks about all three suits when the first is offered."""
    suits = 3 if block.question == BID and block.turn > DEALER else 1
    suit = block.candidate - 1 if suits > 1 else 0
    if not suit:
        batch = np.zeros((suits * LANES, _WIDTH), np.int32)
        count = _gather_views(block, suits, batch)
        failed = call_back(address_at(numbers, 0), batch.ctypes.data, count)
        if failed != _ANSWERED:
            block.asked[:] = 0
            block.asked[batch[max(failed, 0), _PLACE] % LANES] = failed >= 0
            block.candidate += batch[max(failed, 0), _PLACE] // LANES
            raise PythonFaultError
        for row in range(count):
            block.replies[0, batch[row, _PLACE]] = batch[row, _ANSWER]
            block.replies[1, batch[row, _PLACE]] = in_order(as_float(batch[row, _PREFERENCE]))
    for i in range(LANES):
        block.answer[i] = as_claimed(block, block.question, i, block.replies[0, suit * LANES + i])
        block.preference[i] = block.replies[1, suit * LANES + i]


def _told(error: BaseException) -> str:
    if isinstance(error, _WrongAnswerError):
        return str(error)
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename != __file__]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    place = f" at line {own[-1].lineno} of {own[-1].filename}" if own else ""
    cause = " ".join(str(error).split())[:300]
    return f"raised {type(error).__name__}{f' ({cause})' if cause else ''}{place}"


@dataclasses.dataclass(frozen=True, eq=False, kw_only=True)
class PythonRoutine(Routine):
    """What it reads cannot be told, so it is taken to use its luck and the score."""

    function: Callable[..., Any]
    question: int
    batch: bool
    defers = True
    _one_at_a_time: threading.Lock = dataclasses.field(default_factory=threading.Lock)

    def digest(self) -> None:
        return None

    @property
    def _view(self) -> Any:
        return PlayView if self.question == PLAY else BidView

    def _pair(self, given: Any) -> tuple[Any, Any]:
        paired = self.question == BID and isinstance(given, tuple) and len(given) == 2
        return given if paired else (given, 0)

    def _answer_each(self, rows: Array, answers: list[tuple[int, float]]) -> None:
        for view in tuples_in(self._view, rows.T):
            answer, preference = self._pair(given := self.function(view))
            try:
                whole = int(answer) if isinstance(answer, np.bool_) else operator.index(answer)
                answers.append((narrowed(whole), float(preference)))
            except (TypeError, ValueError):
                wanted = answer_wanted(self.question)
                raise _WrongAnswerError(f"returned {quoted(given)} in place of {wanted}") from None
        rows[:, _ANSWER], rows.view(np.float32)[:, _PREFERENCE] = zip(*answers, strict=True)

    def _answer_all(self, rows: Array) -> None:
        given = self.function(self._view._make(typed_rows(self._view, rows.T)))
        answers, preferences = map(np.asarray, self._pair(given))
        for part, kinds in ((answers, "biu"), (preferences, "biuf")):
            if part.dtype.kind not in kinds or part.shape not in ((), (len(rows),)):
                raise _WrongAnswerError(
                    f"returned {part.dtype} of shape {part.shape} for {len(rows)} views. "
                    f"Return an array of integers, each {answer_wanted(self.question)}"
                )
        fits = (answers >= 0) & (answers <= ~USUAL) | (answers == USUAL)
        rows[:, _ANSWER] = np.where(fits, answers.astype(np.int64, copy=False), TOO_LARGE)
        rows.view(np.float32)[:, _PREFERENCE] = preferences

    def _called_back(self, address: int, count: int) -> int:
        answers: list[tuple[int, float]] = []
        try:
            rows = np.ndarray((count, _WIDTH), np.int32, memoryview(_Batch.from_address(address)))
            with self._one_at_a_time:
                self._answer_all(rows) if self.batch else self._answer_each(rows, answers)
        except BaseException as error:  # none can pass through the engine
            _fault.told = _told(error)
            return _WHOLE_BATCH if self.batch else min(len(answers), count - 1)
        return _ANSWERED


def python_routine(function: Callable[..., Any], question: int, batch: bool) -> PythonRoutine:
    routine = PythonRoutine(
        ask_python,
        np.zeros(1, np.int64),
        True,
        True,
        function=function,
        question=question,
        batch=batch,
    )
    vars(routine)["_callback"] = callback = Callback(routine._called_back)  # it must stay alive
    routine.numbers[0] = ctypes.cast(callback, ctypes.c_void_p).value
    return routine
