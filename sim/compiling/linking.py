"""One kernel calls another by a symbol, so that each is compiled once.

numba would copy the callee into every caller, and optimise it again there. The symbol is the same
in every process, and a kernel that is loaded from disk loads its callees first.
"""

import copy
import hashlib
import importlib
from typing import Any, TypeAlias

from llvmlite import binding

Callee: TypeAlias = tuple[str, str, tuple[Any, ...]]  # a kernel's module, name and argument types

_callees: dict[str, Callee] = {}


def give_symbol(kernel: Any, compiled: Any) -> None:
    """Have other kernels call this compiled form of `kernel`, in place of copying it."""
    function, described = kernel.py_func, copy.copy(compiled.fndesc)
    callee = function.__module__, function.__name__, compiled.signature.args
    described.mangled_name = f"euchre_{hashlib.sha256(str(callee).encode()).hexdigest()[:24]}"
    _callees[described.mangled_name] = callee
    binding.add_symbol(described.mangled_name, address_in(compiled))
    kernel.targetctx.remove_user_function(compiled.entry_point)
    kernel.targetctx.insert_user_function(compiled.entry_point, described)


def address_in(compiled: Any) -> int:
    return int(compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name))


def callees_of(compiled: Any) -> list[Callee]:
    names = (function.name for function in compiled.library._final_module.functions)
    return [_callees[name] for name in names if name in _callees]


def kernel_named(module: str, name: str) -> Any:
    return getattr(importlib.import_module(module), name)


def load_callees(callees: list[Callee]) -> None:
    for module, name, takes in callees:
        kernel_named(module, name).compile(takes)
