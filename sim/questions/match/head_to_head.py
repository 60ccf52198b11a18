"""A match of two sides by deals, which can say where it was won."""

import dataclasses
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ...records.rows import Column, as_frame
from ...run.chunks import Folded, Runner
from ...run.progress import no_result
from ..simulate.listing import listed_chunk
from .differences import Difference, differences_from
from .kinds import kinds_by_parting
from .partings import LARGEST_CHUNK, Credits, Duplicate, Split, add_credits

if TYPE_CHECKING:
    import pandas as pd

_OF_THE_DEAL = ("seat1", "seat2", "seat3", "seat4", "upcard")


@dataclasses.dataclass(frozen=True)
class HeadToHead:
    duplicate: Duplicate
    run: Folded[Credits]
    runner: Runner

    @classmethod
    def play(
        cls,
        duplicate: Duplicate,
        deals: int,
        runner: Runner,
        so_far: Callable[["HeadToHead"], Any] | None = None,
    ) -> "HeadToHead":
        def result(run: Folded[Credits]) -> HeadToHead:
            return cls(duplicate, run, runner.afterwards())

        told = (lambda run: so_far(result(run))) if so_far else no_result
        return result(
            runner.fold(
                duplicate.credits,
                add_credits,
                {},
                range(deals),
                "deals",
                LARGEST_CHUNK,
                so_far=told,
                merge=add_credits,
            )
        )

    def differences(self) -> list[Difference]:
        return differences_from(self.duplicate, self.run.total, self.run.done)

    def split_by(self, splits: Sequence[Split]) -> "HeadToHead":
        again = self.play(
            dataclasses.replace(self.duplicate, splits=splits), self.run.done, self.runner
        )
        if again.run.interrupted:
            self.runner.halt()
        return again

    def rows(self) -> "pd.DataFrame":
        import pandas as pd

        duplicate, (kinds, places) = self.duplicate, kinds_by_parting()
        names = np.array([*map(str, kinds)], object)

        def some(first: int, count: int) -> list[pd.DataFrame]:
            partings, leads = duplicate.partings(first, count)
            plays = [
                listed_chunk(each, "hands", duplicate.seed, first, count)[1]
                for each in duplicate.lineups
            ]
            columns = {"hand": Column(np.arange(first, first + count))}
            columns |= {name: plays[0][name] for name in _OF_THE_DEAL}
            columns |= {
                "kind": Column(places[partings], partings == 0, names),
                "points": Column(leads / 2),
            }
            frames = [as_frame(columns)]
            for number, play in enumerate(plays, 1):
                own = {name: column for name, column in play.items() if name not in _OF_THE_DEAL}
                frames.append(as_frame(own).add_suffix(f"_{number}"))
            return [pd.concat(frames, axis=1)]

        parts: list[pd.DataFrame] = []
        self.runner.whole(some, list.__iadd__, parts, range(self.run.done), "deals", LARGEST_CHUNK)
        return pd.concat(parts or some(0, 0), ignore_index=True)
