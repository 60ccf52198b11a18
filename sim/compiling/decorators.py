"""The three ways a function is compiled. Each keeps its signature for the type checker."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import config, njit, types
from numba.core.typing import templates
from numba.extending import lower_builtin, register_jitable

from .cache import cache_for

Function = TypeVar("Function", bound=Callable[..., Any])


def _widest(kind: Any) -> Any:
    return types.int64 if isinstance(kind, types.Integer) else types.unliteral(kind)


def kernel(function: Function) -> Function:
    """A loop over many hands: compiled on first use, kept on disk, and free of the GIL."""
    if config.DISABLE_JIT:  # importing still works; playing is refused
        return function
    compiled = njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)
    compiled._cache = cache_for(function)
    # numba would compile it afresh for each constant and integer width that another kernel passes.
    typed = compiled.get_call_template
    compiled.get_call_template = lambda args, kws: typed(tuple(map(_widest, args)), kws)
    return cast(Function, compiled)


def inline(function: Function) -> Function:
    """A step for one hand: inlined into kernels so they vectorise, plain Python elsewhere."""
    register_jitable(forceinline=True, error_model="numpy", no_cfunc_wrapper=True)(function)
    function.inlined = True  # type: ignore[attr-defined]
    return function


def primitive(
    build: Callable[..., Any], returns: Any, *takes: Any, repeats: bool = False
) -> Callable[[Function], Function]:
    """Give a plain function a body in LLVM instructions, `build(context, builder, *arguments)`.

    Arguments are cast to the types in `takes`; with `repeats`, the last type takes any number.
    """

    class Typing(templates.AbstractTemplate):
        def generic(self, args: tuple[Any, ...], kws: dict[str, Any]) -> Any:
            wanted = takes + takes[-1:] * (len(args) - len(takes) if repeats else 0)
            if kws or len(args) != len(wanted):
                return None
            if all(map(self.context.can_convert, args, wanted)):
                return templates.signature(returns, *wanted)
            return None

    def attach(function: Function) -> Function:
        Typing.key = function
        templates.infer_global(function, types.Function(Typing))
        lower_builtin(function, types.VarArg(types.Any))(
            lambda context, builder, _signature, args: build(context, builder, *args)
        )
        function.inlined = True  # type: ignore[attr-defined]
        return function

    return attach
