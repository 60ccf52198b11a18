"""Packing work for another process: policies go as plain functions and numbers, never as code
that is already compiled."""

import dataclasses
import functools
import io
from typing import Any

import cloudpickle
import numpy as np

from ..compiling.linking import kernel_named
from ..compiling.structs import Array, aligned_bytes
from ..compiling.user_code import is_ours, source_of
from ..policies.policy import Bidder, Player, Routine
from ..policies.user.callback import PythonRoutine, python_routine
from ..policies.user.compiled import UserRoutine, routine_for
from ..policies.user.usual import Deferring, deferring
from .remote import keep

_LARGE_BYTES = 1 << 16


def _routine(kernel: Any, numbers: Array, *about: Any) -> Routine:
    aligned = aligned_bytes(numbers.nbytes).view(numbers.dtype).reshape(numbers.shape)
    aligned[...] = numbers
    return Routine(kernel, aligned, *about)


def _bidder(name: str, bid: Routine, claims: dict[int, Routine], *about: Any) -> Bidder:
    own = {phase: functools.partial(keep, routine) for phase, routine in claims.items()}
    solved_for, caveat = about
    return Bidder(name, functools.partial(keep, bid), None, solved_for, claims=own, caveat=caveat)


def _player(name: str, about: tuple[Any, ...], *routines: Routine | None) -> Player:
    play, discard, guess = (routine and functools.partial(keep, routine) for routine in routines)
    return Player(name, play, discard, None, guess, *about)  # type: ignore[arg-type]


class _Packer(cloudpickle.Pickler):
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.arrays: list[Array] = []

    def persistent_id(self, value: Any) -> int | None:
        if type(value) is not np.ndarray or value.flags.writeable or value.nbytes < _LARGE_BYTES:
            return None
        if not any(value is array for array in self.arrays):
            self.arrays.append(value)
        return next(place for place, array in enumerate(self.arrays) if array is value)

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, UserRoutine):
            return routine_for, (value.function, value.question, value.label)
        if isinstance(value, PythonRoutine):
            return python_routine, (value.function, value.question, value.batch)
        if isinstance(value, Deferring):
            return deferring, (value.own, value.usual)
        if isinstance(value, Routine):
            return _routine, tuple(getattr(value, each.name) for each in dataclasses.fields(value))
        if isinstance(value, Bidder):
            claims = {phase: make() for phase, make in value.claims.items()}
            return _bidder, (value.name, value.bid(), claims, value.solved_for, value.caveat)
        if isinstance(value, Player):
            return _player, (
                value.name,
                (value.read_as, value.reads_table, value.caveat),
                value.play(),
                value.discard(),
                value.guess and value.guess(),
            )
        if function := source_of(value):
            named = kernel_named, (function.__module__, function.__name__)
            return named if is_ours(value) else (keep, (function,))
        return super().reducer_override(value)


def packed(work: Any) -> tuple[bytes, list[Array]]:
    """The work, and apart from it the large read-only arrays that it uses."""
    packer = _Packer(file := io.BytesIO())
    packer.dump(work)
    return file.getvalue(), packer.arrays
