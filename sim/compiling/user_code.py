"""Compiling a user's function of one named tuple, and saying in a line why that fails."""

import re
from typing import Any, NamedTuple

from numba import types
from numba.core.dispatcher import Dispatcher
from numba.extending import overload as compiled_as

from .tuples import tuple_type


class CompileError(Exception):
    """`field` is one that the tuple lacks, and `name` a global that cannot be compiled."""

    def __init__(self, error: Exception, tuple_name: str) -> None:
        text = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
        lines = [line.strip() for line in text.splitlines()]
        cause = next((line for line in lines if line and not line.startswith("Failed in")), text)
        super().__init__(re.sub(rf"{tuple_name}\(.*?\)", "view", cause)[:200].rstrip(".:") + ".")
        field = re.search(rf"Unknown attribute '(\w+)' of type {tuple_name}", text)
        name = re.search(r"Untyped global name '(\w+)'", text)
        place = re.search(r'File "([^"]*)", line (\d+)', text)
        self.field, self.name = field and field[1], name and name[1]
        self.place = f" at line {place[2]} of {place[1]}" if place else ""
        self.mixed_returns = "Can't unify return type" in text


class Returned(NamedTuple):
    name: str
    whole: bool
    paired: bool  # a whole number, and then any number
    truth: bool
    real: bool


def as_pair(answer: Any) -> Any:
    return answer if isinstance(answer, tuple) else (answer, 0)


@compiled_as(as_pair, jit_options={"forceinline": True}, strict=False)
def _typed_as_pair(answer: Any) -> Any:
    if isinstance(answer, types.BaseTuple):
        return lambda answer: answer
    return lambda answer: (answer, 0)


def _is_whole(kind: Any) -> bool:
    return isinstance(kind, types.Integer | types.IntEnumMember)


def returned_by(function: Any, fields: type) -> Returned:
    """Compile the function for a named tuple of these fields."""
    try:
        function.get_call_template((tuple_type(fields),), {})
    except Exception as error:  # numba's errors have no one base class
        raise CompileError(error, fields.__name__) from None
    kind = function.nopython_signatures[-1].return_type
    name = str(types.unliteral(kind)).replace("unicode_type", "text")
    if isinstance(kind, types.Optional | types.NoneType):
        name = "nothing on some path"
    pair = isinstance(kind, types.BaseTuple) and len(kind) == 2 and _is_whole(kind[0])
    paired = pair and isinstance(kind[1], types.Integer | types.Float)
    truth, real = isinstance(kind, types.Boolean), isinstance(kind, types.Float)
    return Returned(name, _is_whole(kind), paired, truth, real)


def source_of(value: Any) -> Any:
    """The plain function behind a compiled one, or None for anything else."""
    return value.py_func if isinstance(value, Dispatcher) else None


def is_ours(compiled: Any) -> bool:
    """Whether it is one of the package's kernels, and not a user's copy of a preset."""
    home = compiled.py_func.__module__
    return home.startswith("sim.") and not compiled.targetoptions.get("boundscheck")
