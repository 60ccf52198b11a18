"""How a table's hands scored in each situation: played once, and kept beside the compiled engine.

Hand *i* is always the same deal, so what was kept changes no answer.
"""

import contextlib
import hashlib
import itertools
import zipfile
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from ..compiling.cache import folder
from ..compiling.structs import Array
from ..model.errors import EuchreError
from ..policies.lineup import Lineup
from ..records.output import replacing
from ..run.chunks import Runner
from .chances import scores_in
from .situations import Situation

_SEED, _KEPT_BOOKS = 0, 64
_NO_HANDS = np.zeros(0, np.int8)


def _path_for(lineup: Lineup) -> Path | None:
    if (home := folder()) is None or (digest := lineup.digest(in_game=True)) is None:
        return None
    table = lineup.rules, [side.name for side in lineup.sides], digest
    return home / f"scores-{hashlib.sha256(repr(table).encode()).hexdigest()[:24]}.npz"


def _read(path: Path) -> dict[Situation, Array]:
    try:
        with path.open("rb") as file, np.load(file) as book:
            pages = np.split(book["scores"], book["ends"][:-1])
            return {
                Situation(*s): p for s, p in zip(book["situations"].tolist(), pages, strict=True)
            }
    except (OSError, ValueError, KeyError, EOFError, NotImplementedError, zipfile.BadZipFile):
        return {}


def _write(path: Path, pages: Mapping[Situation, Array]) -> None:
    scores, ends = np.concatenate([*pages.values()]), np.cumsum([*map(len, pages.values())])
    with contextlib.suppress(OSError, EuchreError):
        with replacing(path, [".npz"]) as draft, draft.open("wb") as file:
            np.savez(file, situations=[*pages], ends=ends, scores=scores)
        books = sorted(path.parent.glob("scores-*.npz"), key=lambda book: book.stat().st_mtime)
        for book in books[:-_KEPT_BOOKS]:
            book.unlink()


class Scorebook:
    def __init__(self, lineup: Lineup) -> None:
        self._lineup, path = lineup, _path_for(lineup)
        self._pages = _read(path) if path else {}

    def scores(self, wanted: Mapping[Situation, int], runner: Runner) -> dict[Situation, Array]:
        """So many hands of each situation, as `scores_in` gives them. A stop keeps those played."""
        lineup, pages = self._lineup, dict(self._pages)
        played = {each: len(pages.get(each, _NO_HANDS)) for each in wanted}
        missing = [(each, range(played[each], n)) for each, n in wanted.items() if n > played[each]]
        starts = [0, *itertools.accumulate(len(hands) for _, hands in missing)]

        def play(first: int, count: int) -> list[Array]:
            with lineup.block(_SEED, in_game=any(each.stakes for each in wanted)) as block:
                return [
                    scores_in(block, lineup.rules, each, some.start, len(some))
                    for (each, hands), start in zip(missing, starts, strict=False)
                    if (some := hands[max(first - start, 0) : max(first + count - start, 0)])
                ]

        if missing:
            run = runner.fold(play, list.__iadd__, [_NO_HANDS], range(starts[-1]), "hands")
            more = np.split(np.concatenate(run.total), starts[1:-1])
            for (each, _), scores in zip(missing, more, strict=True):
                pages[each] = np.concatenate([pages.get(each, _NO_HANDS), scores])
            self._pages = pages
            if path := _path_for(lineup):
                _write(path, pages)
            if run.interrupted:
                runner.halt()
        return {each: pages[each][:count] for each, count in wanted.items()}
