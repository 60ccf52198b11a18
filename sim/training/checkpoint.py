"""Keeping a long job's state beside its output, so that the same command can go on with it."""

import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from ..compiling.structs import Array
from ..model.errors import EuchreError, listed
from ..model.parse.texts import PathLike, named
from ..policies.stored.archive import ARCHIVE_SUFFIX, ArchiveKind, read_archive, write_archive
from ..records.output import check_output, replacing

_SAVE_SECONDS = 20


class Checkpoint:
    """`arrays` are the job's own, and are filled from the file if there is one.

    A job that was not given a seed takes the one that it was started with. `digest` is of the
    policies that it does not train. `first_shapes` is for a job whose arrays have grown since
    format 1, and `fill` copies one from the file.
    """

    def __init__(
        self,
        out: PathLike,
        arrays: Mapping[str, Array],
        settings: dict[str, Any],
        seeded: bool,
        digest: str | None,
        first_shapes: Mapping[str, tuple[int, ...]] | None = None,
        fill: Callable[[Array, Array], None] = lambda saved, own: np.copyto(own, saved),
    ) -> None:
        target = check_output(out, [ARCHIVE_SUFFIX])
        self.path: Path = target.with_suffix(f".unfinished{ARCHIVE_SUFFIX}")
        self.settings, self.done, self.arrays = settings, 0, arrays
        forms = {name: (array.dtype.type, array.shape) for name, array in arrays.items()}
        self._kind = ArchiveKind(f"{settings['command']} checkpoint", 1, forms)
        if first_shapes:
            first = {name: (forms[name][0], shape) for name, shape in first_shapes.items()}
            self._kind = self._kind._replace(format=2, earlier={1: first})
        self._saved, self._digest = time.monotonic(), digest
        if self.path.exists():
            self._resume(seeded, fill)

    def _resume(self, seeded: bool, fill: Callable[[Array, Array], None]) -> None:
        arrays, earlier = read_archive(self.path, self._kind)
        self.done = earlier.pop("done")
        if self._digest is None or earlier.get("policies_sha256", self._digest) != self._digest:
            raise EuchreError(
                f"{named(self.path)} is from a run whose policies may have changed since: "
                "give the same ones to go on, or delete it to start again."
            )
        if not seeded:
            self.settings["seed"] = earlier["seed"]
        if changed := [key for key, value in self.settings.items() if earlier.get(key) != value]:
            raise EuchreError(
                f"{named(self.path)} is from a run with other settings ({listed(changed, 'and')}): "
                "give the same ones to go on, or delete it to start again."
            )
        for name, array in arrays.items():
            fill(array, self.arrays[name])

    def reached(self, done: int) -> None:
        """Note that the arrays are whole after this many steps, and save them now and then."""
        self.done = done
        if time.monotonic() - self._saved > _SAVE_SECONDS:
            with replacing(self.path, [ARCHIVE_SUFFIX]) as draft:
                write_archive(
                    draft,
                    self._kind,
                    self.arrays,
                    self.settings | {"done": done, "policies_sha256": self._digest},
                    False,
                )
            self._saved = time.monotonic()

    def finish(self) -> None:
        self.path.unlink(missing_ok=True)
