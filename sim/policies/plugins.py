"""Users' Python functions as policies: `@bidder` and `@player`."""

import dataclasses
import functools
import inspect
import threading
from collections.abc import Callable, Hashable
from typing import Any, Protocol, TypeAlias, overload

from ..compiling.bits import bit_count, in_order
from ..compiling.calls import Numbers
from ..compiling.decorators import inline, uncached
from ..compiling.freezing import Frozen, OwnLuckError
from ..compiling.user_code import CompileError, as_pair, returned_by
from ..engine.game.auction import candidate_suit
from ..engine.game.block import LANES, Block
from ..engine.game.cardsets import as_dealt
from ..engine.game.claims import CLAIM
from ..engine.game.laws import SWAPPED
from ..engine.game.order import BID, CLAIMS, PLAY, UNDER
from ..model.errors import PolicyError, printable, quoted, unknown
from .kernels import discard_basic
from .policy import Bidder, Player, Routine
from .view import BidView, PlayView, bid_view, claim_view, moment_of, play_view

_REMEMBERED = 256
_routines: dict[Hashable, Routine] = {}
_remembering = threading.Lock()
_ANSWERS = {
    BID: "PASS, CALL or ALONE",
    PLAY: "one card of view.legal",
    UNDER: "True, False or three cards of view.swappable",
}
_TOO_LARGE = -1  # no legal answer, for one that does not fit in a lane


@inline
def _narrowed(answer: int) -> int:
    return answer if 0 <= answer < 1 << 31 else _TOO_LARGE


def _bid_loop(function: Any) -> Any:
    def bid(block: Block, numbers: Numbers) -> None:
        now = moment_of(block)
        for i in range(LANES):
            view, answer, preference = bid_view(block, now, i), 0, 0.0
            if block.asked[i]:
                given = as_pair(function(view))
                answer, preference = _narrowed(given[0] + 0), given[1]
            block.answer[i], block.preference[i] = answer, in_order(preference)

    return bid


def _claim_loop(function: Any) -> Any:
    def claim(block: Block, numbers: Numbers) -> None:
        question = block.question
        for i in range(LANES):
            answer = (
                _narrowed(function(claim_view(block, question, i)) + 0) if block.asked[i] else 0
            )
            if question == UNDER and answer > CLAIM:
                named = as_dealt(answer, candidate_suit(block.up[i], 0))
                answer = named if bit_count(answer) == SWAPPED else _TOO_LARGE
            block.answer[i] = answer

    return claim


def _play_loop(function: Any) -> Any:
    def play(block: Block, numbers: Numbers) -> None:
        now = moment_of(block)
        for i in range(LANES):
            view = play_view(block, now, i)
            block.answer[i] = _narrowed(function(view)) if block.asked[i] else 0

    return play


def _cause(error: CompileError, fields: tuple[str, ...]) -> str:
    if error.field:
        return unknown("view field", error.field, fields)
    if error.name:
        return f"It cannot use {quoted(error.name)}: use numbers, tuples, arrays and functions."
    if error.mixed_returns:
        return "It returns different types on different paths: return the same kind on each."
    return str(error)


@dataclasses.dataclass(frozen=True, eq=False, kw_only=True)
class UserRoutine(Routine):
    """Compiled on first use, with errors in the user's terms."""

    label: str
    question: int
    source_digest: str | None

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
        if not (
            returned.whole
            or paired
            or self.question in CLAIMS
            and returned.name in ("bool", "boolean")
        ):
            wanted = _ANSWERS.get(self.question, "True or False")
            raise PolicyError(
                f"{self.label} returns {returned.name}, the wrong type. "
                f"Return {wanted} on every path."
            )
        return Routine(self.kernel).address


def routine_for(function: Callable[..., Any], question: int, label: str) -> Routine:
    try:
        frozen = Frozen(function)
    except OwnLuckError:
        raise PolicyError(
            f"{label} draws its own random numbers, which a seed cannot repeat. "
            "Use view.luck, a number from 0 to 1."
        ) from None
    fresh = UserRoutine(
        uncached({BID: _bid_loop, PLAY: _play_loop}.get(question, _claim_loop)(frozen.compiled)),
        lucky="luck" in frozen.names,
        minds_score=bool({"us", "them"} & frozen.names),
        function=frozen.compiled,
        label=label,
        question=question,
        source_digest=frozen.digest(),
    )
    if fresh.source_digest is None:
        return fresh
    with _remembering:
        routine = _routines.setdefault((question, label, frozen.key), fresh)
        if len(_routines) > _REMEMBERED:
            del _routines[next(iter(_routines))]
    return routine


def _checked(function: Any, kind: str) -> tuple[Callable[..., Any], str]:
    function = getattr(function, "py_func", function)
    if not inspect.isfunction(function):
        raise PolicyError(f"A {kind} must be a plain Python function, not {quoted(function)}.")
    label = f"The {kind} {quoted(function.__name__)}"
    try:
        inspect.signature(function).bind("view")
    except TypeError:
        raise PolicyError(f"{label} must take one argument, the view.") from None
    return function, label


_Claimer: TypeAlias = Callable[[BidView], int] | None


class _BidderMaker(Protocol):
    @overload
    def __call__(self, function: Callable[[BidView], Any], **claims: _Claimer) -> Bidder: ...
    @overload
    def __call__(self, **claims: _Claimer) -> Callable[[Callable[[BidView], Any]], Bidder]: ...


def _also_as_decorator(make: Callable[..., Bidder]) -> _BidderMaker:
    """Given keywords alone, it waits for the function."""

    @functools.wraps(make)
    def made(*function: Any, **keywords: Any) -> Any:
        given = function or "function" in keywords
        return make(*function, **keywords) if given else functools.partial(make, **keywords)

    return made


@_also_as_decorator
def bidder(
    function: Callable[[BidView], Any],
    *,
    defend_alone: _Claimer = None,
    go_under: _Claimer = None,
    misdeal: _Claimer = None,
) -> Bidder:
    """Make a bidder from a function of one view, which returns `PASS`, `CALL` or `ALONE`.

    It may return a pair instead, such as `(CALL, 7.5)`. In round two, of suits with the same
    answer the one with the highest number is named.

    The keywords are functions of a view for the choices that house rules add. Any that is left out
    is made as `solved` makes it.
    """
    function, label = _checked(function, "bidder")
    given = zip(CLAIMS, (defend_alone, go_under, misdeal), strict=True)
    checked = {phase: _checked(each, "claim") for phase, each in given if each is not None}
    claims = {
        phase: functools.partial(routine_for, each, phase, its_label)
        for phase, (each, its_label) in checked.items()
    }
    return Bidder(
        function.__name__, lambda: routine_for(function, BID, label), function, claims=claims
    )


@overload
def player(
    function: Callable[[PlayView], int], *, discard: Callable[[PlayView], int] | None = None
) -> Player: ...
@overload
def player(
    *, discard: Callable[[PlayView], int] | None = None
) -> Callable[[Callable[[PlayView], int]], Player]: ...
def player(function: Any = None, *, discard: Any = None) -> Any:
    """Make a player from a function of one view, which returns one card of `view.legal`.

    `@player(discard=f)` also chooses the dealer's discard; otherwise it is that of `basic`.
    """
    if function is None:
        return functools.partial(player, discard=discard)
    function, label = _checked(function, "player")
    discards = functools.partial(Routine, discard_basic)
    if discard is not None:
        chooser, its_label = _checked(discard, "discard")
        discards = functools.partial(routine_for, chooser, PLAY, its_label)
    return Player(function.__name__, lambda: routine_for(function, PLAY, label), discards, function)
