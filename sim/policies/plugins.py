"""Users' Python functions as policies: `@bidder` and `@player`."""

import dataclasses
import functools
import inspect
import re
import warnings
from collections.abc import Callable, Hashable
from typing import Any, overload

from numba import njit, types
from numba.core.dispatcher import Dispatcher
from numba.extending import overload as compiled_as

from ..compiling.bits import in_order
from ..compiling.decorators import inline
from ..compiling.freezing import Frozen
from ..engine.game.asking import Numbers
from ..engine.game.block import LANES, Block
from ..model.errors import PolicyError, printable, quoted, unknown
from .kernels import discard_basic
from .policy import Bidder, Player, Routine
from .view import BidView, PlayView, bid_view, moment_of, play_view

_REMEMBERED = 256
_routines: dict[Hashable, Routine] = {}
_TOO_LARGE = -1  # no legal answer, for one that does not fit in a lane


def _with_preference(answer: Any) -> Any:
    return answer if isinstance(answer, tuple) else (answer, 0)


@compiled_as(_with_preference, jit_options={"forceinline": True}, strict=False)
def _typed_with_preference(answer: Any) -> Any:
    if isinstance(answer, types.BaseTuple):
        return lambda answer: answer
    return lambda answer: (answer, 0)


@inline
def _narrowed(answer: int) -> int:
    return answer if 0 <= answer < 1 << 31 else _TOO_LARGE


def _bid_loop(function: Any) -> Any:
    def bid(block: Block, numbers: Numbers) -> None:
        now = moment_of(block)
        for i in range(LANES):
            view, answer, preference = bid_view(block, now, i), 0, 0.0
            if block.asked[i]:
                given = _with_preference(function(view))
                answer, preference = _narrowed(given[0] + 0), given[1]
            block.answer[i], block.preference[i] = answer, in_order(preference)

    return bid


def _play_loop(function: Any) -> Any:
    def play(block: Block, numbers: Numbers) -> None:
        now = moment_of(block)
        for i in range(LANES):
            view = play_view(block, now, i)
            block.answer[i] = _narrowed(function(view)) if block.asked[i] else 0

    return play


def _why_it_fails(error: Exception, view: type[BidView | PlayView]) -> str:
    """One line from numba's many, with the place in the user's code."""
    text = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
    lines = [line.strip() for line in text.splitlines()]
    cause = next((line for line in lines if line and not line.startswith("Failed in")), text)
    if field := re.search(rf"Unknown attribute '(\w+)' of type {view.__name__}", text):
        cause = unknown("view field", field[1], view._fields)
    elif name := re.search(r"Untyped global name '(\w+)'", text):
        cause = f"It cannot use {quoted(name[1])}: use numbers, tuples, arrays and functions."
    elif "Can't unify return type" in text:
        cause = "It returns different types on different paths: return the same kind on each."
    else:
        cause = re.sub(rf"{view.__name__}\(.*?\)", "view", cause)[:200].rstrip(".:") + "."
    place = re.search(r'File "([^"]*)", line (\d+)', text)
    return printable(f" at line {place[2]} of {place[1]}. {cause}" if place else f". {cause}")


def _is_whole(kind: Any) -> bool:
    return isinstance(kind, types.Integer | types.IntEnumMember)


def _check_answer_type(returned: Any, bids: bool, label: str) -> None:
    paired = bids and isinstance(returned, types.BaseTuple) and len(returned) == 2
    if paired and _is_whole(returned[0]) and isinstance(returned[1], types.Integer | types.Float):
        return
    if _is_whole(returned):
        return
    found = str(types.unliteral(returned)).replace("unicode_type", "text")
    if isinstance(returned, types.Optional | types.NoneType):
        found = "nothing on some path"
    wanted = "PASS, CALL or ALONE" if bids else "one card of view.legal"
    raise PolicyError(f"{label} returns {found}, the wrong type. Return {wanted} on every path.")


@functools.cache
def _view_type(bids: bool) -> Any:
    view = BidView if bids else PlayView
    kinds = {bool: types.boolean, int: types.int32, float: types.float64}
    return types.NamedTuple([kinds[kind] for kind in view.__annotations__.values()], view)


@dataclasses.dataclass(frozen=True, eq=False, kw_only=True)
class UserRoutine(Routine):
    """Compiled on first use, with errors in the user's terms."""

    label: str
    bids: bool
    source_digest: str

    def digest(self) -> str:
        return self.source_digest

    @functools.cached_property
    def address(self) -> int:
        assert isinstance(self.function, Dispatcher)
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                self.function.get_call_template((_view_type(self.bids),), {})
            returned = self.function.nopython_signatures[-1].return_type
        except Exception as error:  # numba's errors have no one base class
            why = _why_it_fails(error, BidView if self.bids else PlayView)
            raise PolicyError(f"{self.label} does not compile{why}") from None
        _check_answer_type(returned, self.bids, self.label)
        return Routine(self.kernel).address


def routine_for(function: Callable[..., Any], bids: bool, label: str) -> Routine:
    frozen = Frozen(function, label)
    key = (bids, label, frozen.key)
    if key not in _routines:
        if len(_routines) >= _REMEMBERED:
            del _routines[next(iter(_routines))]
        loop = (_bid_loop if bids else _play_loop)(frozen.compiled)
        _routines[key] = UserRoutine(
            njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(loop),
            lucky="luck" in frozen.names,
            minds_score=bool({"us", "them"} & frozen.names),
            function=frozen.compiled,
            label=label,
            bids=bids,
            source_digest=frozen.digest(),
        )
    return _routines[key]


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


def bidder(function: Callable[[BidView], Any]) -> Bidder:
    """Make a bidder from a function of one view, which returns `PASS`, `CALL` or `ALONE`.

    It may return a pair instead, such as `(CALL, 7.5)`. In round two, of suits with the same
    answer the one with the highest number is named.
    """
    function, label = _checked(function, "bidder")
    return Bidder(function.__name__, lambda: routine_for(function, True, label), function)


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
        discards = functools.partial(routine_for, chooser, False, its_label)
    return Player(
        function.__name__, lambda: routine_for(function, False, label), discards, function
    )
