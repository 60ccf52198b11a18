"""Recorded games, from files of any format and from folders of them."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ..model.errors import EuchreError, listed
from ..model.parse.rules import RulesLike
from ..model.parse.texts import PathLike, decoded, named, paths_in, read_bytes
from .egn.document import parsed
from .egn.reading import read_egn, unpacked_document
from .ptn.games import read_ptn
from .ptn.tags import is_ptn
from .recorded import LARGEST_RECORD, Records

PACKED_SUFFIXES = (".egnb", ".emnb")
RECORD_SUFFIXES = (".egn", ".emn", ".ptn", *PACKED_SUFFIXES)
MOST_FILES = 10_000


def _as_people_count(path: Path) -> list[str]:
    """So that `game 10` comes after `game 9`."""
    return [re.sub(r"\d+", lambda n: n[0].zfill(12), part.casefold()) for part in path.parts]


def _records_under(folder: Path) -> Iterator[Path]:
    for place, inner, names in os.walk(folder):
        inner[:] = [name for name in inner if not name.startswith(".")]
        shown = (Path(place, name) for name in names if not name.startswith("."))
        yield from (p for p in shown if p.suffix.lower() in RECORD_SUFFIXES and p.is_file())


def record_files(given: Iterable[PathLike | Sequence[PathLike]]) -> list[PathLike]:
    """Each folder gives way to the records in it and below it."""
    files: list[PathLike] = []
    for path in paths_in(given):
        if not os.path.isdir(folder := os.path.expanduser(path)):  # noqa: PTH111, PTH112 (never raise)
            files.append(path)
        elif found := sorted(_records_under(Path(folder)), key=_as_people_count):
            files += found
        else:
            kinds = listed(RECORD_SUFFIXES[:3])
            raise EuchreError(f"The folder {named(path)} has no {kinds} file: check the path.")
    if len(files) > MOST_FILES:
        raise EuchreError(f"These are {len(files):,} files: give {MOST_FILES:,} at most.")
    return files


def read_records(path: PathLike, rules: RulesLike = None) -> Records:
    """Each game is read or refused on its own. `rules` override what the file says."""
    source = named(path)
    try:
        data = read_bytes(path, LARGEST_RECORD)
        if source.lower().endswith(PACKED_SUFFIXES):
            return read_egn(unpacked_document(data), source, rules)
        text = decoded(data, path)
        if is_ptn(text) or source.lower().endswith(".ptn"):
            return read_ptn(text, source, rules)
        return read_egn(parsed(text), source, rules)
    except EuchreError as error:
        return Records({}, [], [str(error) if source in str(error) else f"{source}: {error}"])
