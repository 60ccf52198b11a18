"""Users' Python functions as policies: `@bidder` and `@player`."""

import dataclasses
import functools
import inspect
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol, TypeAlias, overload

from ...compiling.freezing import mentions
from ...engine.game.order import BID, CLAIMS, PLAY
from ...model.errors import PolicyError, quoted
from ...model.rules import Rules
from ..bidding.claims import usual_claim
from ..builtin import DEFAULT_BIDDER, DEFAULT_PLAYER, named_bidder, named_player
from ..policy import Bidder, Player, Routine
from ..presets.kernels import discard_basic, give_best
from ..view import BidView, PlayView
from .answers import USUAL
from .callback import PythonRoutine, python_routine
from .compiled import ANY_PYTHON, UserRoutine, routine_for
from .usual import deferring

_Maker: TypeAlias = Callable[[], Routine]
_Own: TypeAlias = Callable[[], UserRoutine | PythonRoutine]
_Claimer: TypeAlias = Callable[[BidView], Any] | None


class _Way(NamedTuple):
    """How a user's functions are to be run."""

    compile: bool
    batch: bool
    otherwise: str | None

    def maker(self, function: Any, kind: str, question: int) -> _Own:
        if not callable(function):
            raise PolicyError(f"A {kind} must be a Python function, not {quoted(function)}.")
        label = f"The {kind} {quoted(_name_of(function))}"
        if inspect.isfunction(plain := getattr(function, "py_func", function)):
            try:
                inspect.signature(plain).bind("view")
            except TypeError:
                raise PolicyError(f"{label} must take one argument, the view.") from None
        if self.batch or not self.compile:
            return functools.cache(lambda: python_routine(function, question, self.batch))
        if not inspect.isfunction(plain):
            raise PolicyError(
                f"{label} is not a plain function, so it does not compile. {ANY_PYTHON}"
            )
        return functools.partial(routine_for, plain, question, label)

    def with_usual(self, own: _Own, usual: _Maker, always: bool = False) -> Routine:
        routine = own()
        defers = always or routine.defers or self.otherwise
        return deferring(routine, usual()) if defers else routine

    def usual_name(self, default: str) -> str:
        if not isinstance(self.otherwise, str | None):
            raise PolicyError(
                f"otherwise= takes the name of a built-in policy, such as '{default}'."
            )
        return (self.otherwise or default).strip().lower()


def _name_of(function: Any) -> str:
    named = getattr(function, "func", function)
    return str(getattr(named, "__name__", None) or getattr(named, "name", type(named).__name__))


class _BidderMaker(Protocol):
    @overload
    def __call__(self, function: Callable[[BidView], Any], **keywords: Any) -> Bidder: ...
    @overload
    def __call__(self, **keywords: Any) -> Callable[[Callable[[BidView], Any]], Bidder]: ...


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
    no_trump: _Claimer = None,
    compile: bool = True,
    batch: bool = False,
    otherwise: str | None = None,
) -> Bidder:
    """Make a bidder from a function of one view, which returns `PASS`, `CALL` or `ALONE`.

    It may return a pair instead, such as `(CALL, 7.5)`. In round two, of suits with the same
    answer the one with the highest number is named.

    `no_trump` is such a function for that call, which without one is never made.

    `defend_alone`, `go_under` and `misdeal` are functions of a view for the choices that house
    rules add. Any that is left out, and any answer of `USUAL`, is left to the built-in bidder
    `otherwise` (`solved`). With `compile=False` these may be any callables, and with `batch=True`
    each field of the view is an array, as is the answer.
    """
    way = _Way(compile, batch, otherwise)
    own, usual = way.maker(function, "bidder", BID), named_bidder(way.usual_name(DEFAULT_BIDDER))
    given = zip(CLAIMS, (defend_alone, go_under, misdeal), strict=True)
    claims = {phase: way.maker(each, "claim", phase) for phase, each in given if each is not None}
    bare = no_trump and way.maker(no_trump, "bidder", BID)
    made = Bidder(_name_of(function), own, getattr(function, "py_func", function))

    def adapt(rules: Rules) -> Bidder:
        theirs = dict(usual.under(rules).claims) if otherwise else {}
        for phase, claim in claims.items():
            as_usual = theirs.get(phase, functools.partial(usual_claim, phase, rules))
            theirs[phase] = functools.partial(way.with_usual, claim, as_usual)
        built_in, never = usual.under(rules), named_bidder("never").bid
        if not (bare and rules.no_trump):
            bid = functools.partial(way.with_usual, own, built_in.bid)
            return dataclasses.replace(made, bid=bid, claims=theirs)
        # A built-in bidder settles on no-trump when the first suit is offered.
        bid = functools.partial(way.with_usual, own, built_in.bid, bare().defers)
        calls = functools.partial(way.with_usual, bare, built_in.no_trump or never)
        return dataclasses.replace(made, bid=bid, claims=theirs, no_trump=calls)

    return dataclasses.replace(made, adapt=adapt)


@overload
def player(function: Callable[[PlayView], Any], **keywords: Any) -> Player: ...
@overload
def player(**keywords: Any) -> Callable[[Callable[[PlayView], Any]], Player]: ...
def player(  # type: ignore[misc]
    function: Any = None,
    *,
    discard: Any = None,
    give: Any = None,
    compile: bool = True,
    batch: bool = False,
    otherwise: str | None = None,
) -> Any:
    """Make a player from a function of one view, which returns one card of `view.legal`.

    An answer of `USUAL` leaves the card to the built-in player `otherwise` (`learned`). The
    dealer's discard is left to it too, if either is named, and else to `basic`; `discard` is a
    function for it, and for a loner's under partner's best. `give` is one for the card that it
    passes to a loner, which is otherwise its best. `compile` and `batch` are as for a bidder.
    """
    way = _Way(compile, batch, otherwise)
    if function is None:
        return functools.partial(player, discard=discard, give=give, **way._asdict())
    own, usual = way.maker(function, "player", PLAY), named_player(way.usual_name(DEFAULT_PLAYER))
    if usual.name == "open":
        raise PolicyError("'open' sees every hand, so it cannot play for a policy: name another.")
    discards: _Maker = functools.partial(Routine, discard_basic)
    if discard is not None:
        discards = functools.partial(
            way.with_usual, way.maker(discard, "discard", PLAY), usual.discard
        )
    elif otherwise or mentions(function, "USUAL", USUAL):
        discards = usual.discard
    best = usual.give or functools.partial(Routine, give_best)
    gives = give and functools.partial(way.with_usual, way.maker(give, "give", PLAY), best)
    return dataclasses.replace(
        usual,
        name=_name_of(function),
        play=functools.partial(way.with_usual, own, usual.play),
        discard=discards,
        give=gives,
        returns=usual.returns if discards is usual.discard else None,
        function=getattr(function, "py_func", function),
    )
