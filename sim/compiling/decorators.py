"""The three ways a function is compiled. Each keeps its signature for the type checker."""

import functools
import inspect
from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import config, njit, types
from numba.core.registry import cpu_target
from numba.core.typing import templates
from numba.extending import lower_builtin

from .cache import cache_for
from .inlining import call_helper, helper_for
from .linking import give_symbol

Function = TypeVar("Function", bound=Callable[..., Any])


def _widest(kind: Any) -> Any:
    return types.int64 if isinstance(kind, types.Integer) else types.unliteral(kind)


def can_compile() -> bool:
    return not config.DISABLE_JIT


def uncached(function: Callable[..., Any]) -> Any:
    """A kernel that is never kept on disk."""
    options = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    return njit(**options)(function)


def _attach(
    function: Function, typed: Callable[[tuple[Any, ...]], Any], lowered: Callable[..., Any]
) -> Function:
    """Let compiled code call a plain function. `typed` gives the signature for some types."""
    parameters = inspect.signature(function)

    class Typing(templates.AbstractTemplate):
        key = function

        def generic(self, args: tuple[Any, ...], kws: dict[str, Any]) -> Any:
            found = typed(tuple(map(types.unliteral, parameters.bind(*args, **kws).args)))
            return found.replace(pysig=parameters) if found and kws else found

    templates.infer_global(function, types.Function(Typing))
    lower_builtin(function, types.VarArg(types.Any))(lowered)
    function.inlined = typed, lowered  # type: ignore[attr-defined]
    return function


def compiled_like(model: Callable[..., Any], function: Function) -> Function:
    """In compiled code, the function is the `inline` or `primitive` model."""
    return _attach(function, *model.inlined)  # type: ignore[attr-defined]


def kernel(function: Function) -> Function:
    """A loop over many hands: compiled on first use, kept on disk, and free of the GIL."""
    if not can_compile():  # importing still works; playing is refused
        return function
    compiled = uncached(function)
    compiled._cache = cache_for(function)
    # numba would compile it afresh for each constant and integer width that another kernel passes.
    typed = compiled.get_call_template
    compiled.get_call_template = lambda args, kws: typed(tuple(map(_widest, args)), kws)
    add = compiled.add_overload

    def add_with_symbol(result: Any) -> None:
        add(result)
        give_symbol(compiled, result)

    compiled.add_overload = add_with_symbol
    return cast(Function, compiled)


def inline(function: Function) -> Function:
    """A step for one hand: inlined into kernels so they vectorise, plain Python elsewhere."""
    return _attach(
        function,
        lambda takes: helper_for(function, takes).signature,
        functools.partial(call_helper, function),
    )


def primitive(
    build: Callable[..., Any], returns: Any, *takes: Any, repeats: bool = False
) -> Callable[[Function], Function]:
    """Give a plain function a body in LLVM instructions, `build(context, builder, *arguments)`.

    Arguments are cast to the types in `takes`; with `repeats`, the last type takes any number.
    """

    def typed(args: tuple[Any, ...]) -> Any:
        wanted = takes + takes[-1:] * (len(args) - len(takes) if repeats else 0)
        fits = all(map(cpu_target.typing_context.can_convert, args, wanted))
        return templates.signature(returns, *wanted) if fits else None

    return lambda function: _attach(
        function, typed, lambda context, builder, _signature, args: build(context, builder, *args)
    )
