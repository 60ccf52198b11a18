"""A model for each person, pulled toward that of their table."""

import functools
import itertools
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ...compiling.structs import Array
from ...display.sheet import plural
from ...model.parse.texts import PathLike, named
from ...policies.people.model import PEOPLE_KEYS
from ...records.output import make_folder, replacing
from ...records.recorded import same_name
from ...run.chunks import Runner
from ...run.progress import Meter
from .likelihood import SPREADS, Sample
from .numbers import estimates_of, people_from
from .quirks import HABITS, Quirk, quirks_among

# How far a person may be from their table, as a part of how far a table may be from the defaults.
_ALIKE, _QUIRKY = 0.25, 1.5
_LONGEST_STEM = 40
_KEPT_BY_WINDOWS = re.compile(r"(?i)con|prn|aux|nul|(com|lpt)\d")


class FittedPerson:
    """One person's `bidder` and `player`, their `values`, and their `traits` in words."""

    def __init__(
        self, name: str, file: str, weights: Array, errors: Array, deals: int, traits: list[Quirk]
    ) -> None:
        self.name, self.deals, self.traits, self._file = name, deals, traits, file
        self._model, self.values = people_from(file, weights), estimates_of(weights, errors, deals)
        self.bidder, self.player = self._model.bidder(), self._model.player()
        self.out: str | None = None

    def to_dict(self) -> dict[str, Any]:
        traits = [vars(each) | {"words": each.words} for each in self.traits]
        values = {key: value.to_dict() for key, value in self.values.items()}
        told = {"name": self.name, "out": self.out, "deals": self.deals}
        return told | {"traits": traits, "values": values}


def file_names(names: Iterable[str]) -> Iterator[str]:
    """Safe on any system and in `--table`, and all different whatever their case."""
    taken = set[str]()
    for name in names:
        stem = re.sub(r"[^\w' -]+", "_", name).strip(" -")[:_LONGEST_STEM].strip() or "_"
        stem += "_" * bool(_KEPT_BY_WINDOWS.fullmatch(stem))
        tries = (f"{stem}{f'-{n}' * (n > 1)}.toml" for n in itertools.count(1))
        yield (file := next(each for each in tries if each.casefold() not in taken))
        taken.add(file.casefold())


def fit_each(
    sample: Sample, table: Array, doubts: Array, sitters: Sequence[str | None], runner: Runner
) -> list[FittedPerson]:
    """`sitters` has a name for each unit, or None for a program. `doubts` are the table's."""
    spellings = {same_name(name): name for name in reversed([*filter(None, sitters)])}
    names, people = sorted(spellings), []
    numbers = {key: number for number, key in enumerate(names, 1)}
    whose = np.array([numbers.get(same_name(name or ""), 0) for name in sitters])
    quirks = runner.call(lambda: quirks_among(sample, table, whose))

    def fitted(key: str, file: str) -> FittedPerson:
        traits, own = quirks.get(numbers[key], []), sample.only(whose == numbers[key])
        loose = np.isin(PEOPLE_KEYS, [k for each in traits for k in HABITS[each.habit].keys])
        spreads, every = (
            SPREADS * np.where(loose, _QUIRKY, _ALIKE),
            np.ones(len(own.decisions), bool),
        )
        weights, errors = own.likeliest(every, table, table, spreads)
        return FittedPerson(
            spellings[key], file, weights, np.hypot(errors, doubts), len(every), traits
        )

    with Meter(range(len(names)), "people", runner.progress) as meter:
        for key, file in zip(names, file_names(map(spellings.__getitem__, names)), strict=True):
            people.append(runner.call(functools.partial(fitted, key, file)))
            meter.advance(1)
    return people


def write_each(people: Iterable[FittedPerson], folder: PathLike, seed: int) -> None:
    make_folder(Path(folder).expanduser())
    for person in people:
        person.out = named(os.path.join(folder, person._file))  # noqa: PTH118 (as it was typed)
        told = (
            f"Made by euchre-sim fit --each from {plural(person.deals, 'deals')}, with seed {seed}."
        )
        with replacing(Path(folder, person._file), [".toml"]) as draft:
            draft.write_text(person._model.as_toml(told), encoding="utf-8")
