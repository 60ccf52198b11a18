"""A user's function, compiled into a loop over the block."""

import dataclasses
import functools
import threading
from collections.abc import Callable, Hashable
from typing import Any

import numpy as np

from ...compiling.bits import in_order
from ...compiling.calls import Numbers
from ...compiling.decorators import uncached
from ...compiling.freezing import Frozen, OwnLuckError
from ...compiling.user_code import CompileError, as_pair, returned_by
from ...engine.game.block import LANES, Block
from ...engine.game.order import BID, CLAIMS, PLAY
from ...model.errors import PolicyError, printable, quoted, unknown
from ..policy import Routine
from ..view import BidView, PlayView, bid_view, claim_view, play_view, recall_tricks, shared_of
from .answers import USUAL, answer_wanted, as_claimed, narrowed

ANY_PYTHON = "To run any Python, more slowly, give its decorator compile=False."
_REMEMBERED = 256
_routines: dict[Hashable, "UserRoutine"] = {}
_remembering = threading.Lock()


def _bid_loop(function: Any) -> Any:
    def bid(block: Block, numbers: Numbers) -> None:
        now = shared_of(block)
        for i in range(LANES):
            view, answer, preference = bid_view(block, now, i), 0, 0.0
            if block.asked[i]:
                given = as_pair(function(view))
                answer, preference = narrowed(given[0] + 0), given[1]
            block.answer[i], block.preference[i] = answer, in_order(preference)

    return bid


def _claim_loop(function: Any) -> Any:
    def claim(block: Block, numbers: Numbers) -> None:
        question = block.question
        for i in range(LANES):
            answer = narrowed(function(claim_view(block, question, i)) + 0) if block.asked[i] else 0
            block.answer[i] = as_claimed(block, question, i, answer)

    return claim


def _play_loop(function: Any) -> Any:
    def play(block: Block, numbers: Numbers) -> None:
        if numbers[0]:
            recall_tricks(block)
        now = shared_of(block)
        for i in range(LANES):
            view = play_view(block, now, i)
            block.answer[i] = narrowed(function(view)) if block.asked[i] else 0

    return play


def _cause(error: CompileError, fields: tuple[str, ...]) -> str:
    if error.field:
        return unknown("view field", error.field, fields)
    if error.name:
        return f"It cannot use {quoted(error.name)}. {ANY_PYTHON}"
    if error.mixed_returns:
        return f"It returns different types on different paths: return one kind. {ANY_PYTHON}"
    return f"{error} {ANY_PYTHON}"


@dataclasses.dataclass(frozen=True, eq=False, kw_only=True)
class UserRoutine(Routine):
    """Compiled on first use, with errors in the user's terms."""

    label: str
    question: int
    source_digest: str | None
    defers: bool  # it can answer USUAL

    def digest(self) -> str | None:
        return self.source_digest

    @functools.cached_property
    def address(self) -> int:
        view = PlayView if self.question == PLAY else BidView
        try:
            returned = returned_by(self.function, view)
        except CompileError as error:
            why = printable(f"{error.place}. {_cause(error, view._fields)}")
            raise PolicyError(f"{self.label} does not compile{why}") from None
        paired = self.question == BID and returned.paired
        if not (returned.whole or paired or self.question in CLAIMS and returned.truth):
            raise PolicyError(
                f"{self.label} returns {returned.name}, the wrong type. "
                f"Return {answer_wanted(self.question)} on every path."
            )
        return Routine(self.kernel).address


def routine_for(function: Callable[..., Any], question: int, label: str) -> UserRoutine:
    try:
        frozen = Frozen(function)
    except OwnLuckError:
        raise PolicyError(
            f"{label} draws its own random numbers, which a seed cannot repeat. "
            "Use view.luck, a number from 0 to 1."
        ) from None
    history = {"card_at", "cards_of", "leader", *PlayView._fields[-5:]} & frozen.names
    fresh = UserRoutine(
        uncached({BID: _bid_loop, PLAY: _play_loop}.get(question, _claim_loop)(frozen.compiled)),
        np.array([len(history)], np.int32),
        lucky="luck" in frozen.names,
        minds_score=bool({"us", "them"} & frozen.names),
        function=frozen.compiled,
        label=label,
        question=question,
        source_digest=frozen.digest(),
        defers=repr(USUAL) in frozen.key,
    )
    if fresh.source_digest is None:
        return fresh
    with _remembering:
        routine = _routines.setdefault((question, label, frozen.key), fresh)
        if len(_routines) > _REMEMBERED:
            del _routines[next(iter(_routines))]
    return routine
