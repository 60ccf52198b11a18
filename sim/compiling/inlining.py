"""Helpers that exist only as LLVM code, to be inlined into the kernels that call them.

numba would optimise each helper and make machine code for it, and then do both again in every
caller. Here that is left to the caller.
"""

import functools
from collections.abc import Callable
from typing import Any

from numba.core import codegen, compiler, registry
from numba.core.compiler_lock import global_compiler_lock


class _Unfinished(codegen.JITCodeLibrary):
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


@functools.cache
@global_compiler_lock
def helper_for(function: Callable[..., Any], takes: tuple[Any, ...]) -> Any:
    """The function compiled for these types, as numba's `CompileResult`."""
    flags, target = compiler.Flags(), registry.cpu_target
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt = flags.forceinline = True
    flags.error_model = "numpy"
    library = _Unfinished(target.target_context.codegen(), function.__qualname__)
    return compiler.compile_extra(
        target.typing_context, target.target_context, function, takes, None, flags, {}, library
    )


def call_helper(
    function: Callable[..., Any], context: Any, builder: Any, signature: Any, args: Any
) -> Any:
    # LLVM leaves half of an Intel vector unused unless asked, and llvmlite has no name for asking.
    set.add(builder.function.attributes, '"prefer-vector-width"="512"')
    helper = helper_for(function, signature.args)
    context.add_linking_libs([helper.library])
    return context.call_internal(builder, helper.fndesc, signature, args)
