"""Copying a user's function together with the values that it reads, as they are now.

numba treats globals as constants. A copy made at the start of each run, and recognised by its
contents, means that a changed threshold takes effect and an unchanged policy compiles only once.
A function that reads anything whose contents cannot be told has no digest, and is never recognised.
"""

import dis
import enum
import hashlib
import inspect
import random
import re
import types
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any

import numpy as np
from numba import njit, vectorize
from numba import types as numba_types
from numba.core.dispatcher import Dispatcher
from numba.np.ufunc.dufunc import DUFunc

_LIBRARIES = ("numpy", "numba", "math", "cmath", "operator", "builtins")
_DEEPEST_MODULE = 3
_PLAIN = (type(None), bool, int, float, complex, str, bytes, range)
_PLAIN_KINDS = (np.number, np.bool_, np.dtype, numba_types.Type)


class OwnLuckError(Exception):
    """The function draws random numbers."""


class Wrapper:
    """Stands for its `function`, if it has one, wherever a user's function calls it."""

    function: Callable[..., Any] | None


def _names_in(code: types.CodeType) -> list[str]:
    inner = (_names_in(const) for const in code.co_consts if isinstance(const, types.CodeType))
    return [*code.co_names, *(name for names in inner for name in names)]


def _globals_in(code: types.CodeType) -> set[str]:
    inner = (_globals_in(const) for const in code.co_consts if isinstance(const, types.CodeType))
    steps = dis.get_instructions(code)
    return {step.argval for step in steps if step.opname == "LOAD_GLOBAL"}.union(*inner)


def _is_told_by_its_repr(value: object) -> bool:
    if type(value) in _PLAIN or isinstance(value, _PLAIN_KINDS):
        return True
    home = (
        value.__name__ if isinstance(value, types.ModuleType) else getattr(value, "__module__", "")
    )
    code = inspect.isroutine(value) or isinstance(value, type | types.ModuleType)
    return code and (str(home).partition(".")[0] in _LIBRARIES or hasattr(value, "inlined"))


def _is_random(value: object, names: list[str]) -> bool:
    if value is random or value is np.random or (value is np and "random" in names):
        return True
    owner = getattr(value, "__self__", value)
    return isinstance(owner, random.Random | np.random.RandomState | np.random.Generator)


def _portable(part: Any) -> Any:
    if isinstance(part, types.CodeType):
        return part.co_code, part.co_names, _portable(part.co_consts)
    if isinstance(part, Path):
        return None
    return [*map(_portable, part)] if isinstance(part, tuple) else part


class Frozen:
    """A function and its helpers, ready to compile with bounds checks."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._copies: dict[Any, Any] = {}
        self._contents: list[Hashable] = []
        self.names: set[str] = set()  # every global and attribute that is read
        self._known = True
        self.compiled = self._copy_function(function)
        self.key = tuple(self._contents)

    def digest(self) -> str | None:
        """The same in another process, unless the code or a value that it reads has changed."""
        told = re.sub(r" at 0x\w+| from '[^']*'", "", repr(_portable(self.key)))
        return hashlib.sha256(told.encode()).hexdigest() if self._known else None

    def _copy_function(self, function: Any) -> Any:
        if function in self._copies:
            return self._copies[function]
        code, names = function.__code__, _names_in(function.__code__)
        self._contents += [code, Path(code.co_filename)]
        self.names.update(names)
        scope = {"__name__": function.__module__, "__builtins__": function.__builtins__}
        cells = tuple(types.CellType() for _ in function.__closure__ or ())
        defaults = self._copy(function.__defaults__, names)
        copy = types.FunctionType(code, scope, function.__name__, defaults, cells)
        compiled = self._copies[function] = njit(boundscheck=True, forceinline=True)(copy)
        read = _globals_in(code)
        for name in dict.fromkeys(names):
            if name in read and name in function.__globals__:
                self._contents.append(name)
                scope[name] = self._copy(function.__globals__[name], names)
        for cell, original in zip(cells, function.__closure__ or (), strict=True):
            cell.cell_contents = self._copy(original.cell_contents, names)
        return compiled

    def _copy_module(self, module: types.ModuleType, names: list[str], depth: int) -> Any:
        copy = types.ModuleType(f"{module.__name__} (frozen)")  # a name that no worker will import
        for name in dict.fromkeys(names):
            if name in vars(module) or name in getattr(module, "__all__", ()):
                setattr(copy, name, self._copy(getattr(module, name), names, depth + 1))
        return copy

    def _copy(self, value: Any, names: list[str], depth: int = 0) -> Any:
        if _is_random(value, names):
            raise OwnLuckError
        if isinstance(value, Wrapper) and value.function is not None:
            value = value.function
        if isinstance(value, Dispatcher):
            value = value.py_func
        if isinstance(value, types.FunctionType | types.ModuleType):
            home = getattr(value, "__module__", None) or value.__name__
            if home.partition(".")[0] not in _LIBRARIES and not hasattr(value, "inlined"):
                if isinstance(value, types.FunctionType):
                    return self._copy_function(value)
                if depth < _DEEPEST_MODULE:
                    return self._copy_module(value, names, depth)
        if type(value) in (list, tuple):
            self._contents.append(len(value))
            return tuple(self._copy(item, names, depth) for item in value)
        return self._copy_value(value, names, depth)

    def _copy_value(self, value: Any, names: list[str], depth: int) -> Any:
        if isinstance(value, DUFunc):
            # Its compiled loops hold the globals as they once were, so it is made again.
            plain = self._copy_function(value._dispatcher.py_func).py_func
            loops = [*value._dispatcher.overloads] if value._frozen else []
            self._contents.append(str(loops))
            return vectorize(loops, nopython=True)(plain)
        if isinstance(value, tuple) and hasattr(value, "_fields"):
            kind = self._copy_value(type(value), names, depth)
            return kind(*(self._copy(item, names, depth) for item in value))
        if isinstance(value, np.ndarray | np.void) and not value.dtype.hasobject:
            layout = str(value.dtype) if value.dtype.names else value.dtype.str
            self._contents.append((layout, value.shape, value.tobytes()))
            return value.copy()
        self._contents.append(repr(value))
        if isinstance(value, enum.Enum | enum.EnumType):
            members: Any = (value if isinstance(value, enum.EnumType) else type(value)).__members__
            self._copy(tuple((name, each.value) for name, each in members.items()), names, depth)
        elif isinstance(value, type) and issubclass(value, tuple) and hasattr(value, "_fields"):
            self._copy((value._fields, [*value._field_defaults.items()]), names, depth)  # type: ignore[attr-defined]
        elif not (
            _is_told_by_its_repr(value)
            or value is getattr(np, str(getattr(value, "__name__", "")), None)
        ):
            self._known = False
        return value


def mentions(function: Any, name: str, number: int, seen: tuple[Any, ...] = ()) -> bool:
    """Whether any callable, or a helper beside it, reads a number, under this name or another."""
    for inner in ("function", "py_func", "func", "__func__"):
        function = getattr(function, inner, None) or function
    if not isinstance(function, types.FunctionType):
        function = getattr(type(function), "__call__", None)  # noqa: B004
    if not isinstance(function, types.FunctionType) or function in seen:
        return False
    read = inspect.getclosurevars(function)
    names, scope = _names_in(function.__code__), function.__globals__
    values = [*read.nonlocals.values(), *(scope[each] for each in names if each in scope)]
    helpers = (
        value
        for value in values
        if isinstance(value, Wrapper) or getattr(value, "__module__", "") == function.__module__
    )
    return (
        name in names
        or any(type(value) is int and value == number for value in values)
        or any(mentions(helper, name, number, (*seen, function)) for helper in helpers)
    )
