"""What every result has in common."""

import abc
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from ..display.markdown import as_markdown
from ..display.sheet import Sheet
from ..display.words import people_told
from ..model.rules import Rules
from ..policies.builtin import DEFAULT_BIDDER, DEFAULT_PLAYER
from ..policies.lineup import Lineup
from ..policies.parse import fewest
from ..policies.sides import TABLES
from ..run.chunks import Runner

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

Finished = TypeVar("Finished", bound="Result")


class Result(abc.ABC):
    """An answer, with the seed, rules and policies that it came from."""

    def __init__(self, lineup: Lineup, seed: int, partial: bool) -> None:
        self._lineup = lineup
        self.seed = seed
        self.partial = partial
        self.rules: Rules = lineup.rules
        self.bidders = tuple(bidder.name for bidder in lineup.bidders)
        self.players = tuple(player.name for player in lineup.players)
        self.table, self._people = ",".join(lineup.table), people_told(lineup.table)
        self._asker, self.caveats = lineup.asker, lineup.caveats

    @property
    @abc.abstractmethod
    def frame(self) -> "pd.DataFrame":
        """The result as a tidy DataFrame."""

    def to_dict(self) -> dict[str, Any]:
        """The result as the command prints it under `--json`."""
        return self._lineup.described(self.seed) | {
            "table": self.table,
            "caveats": self.caveats,
            "partial": self.partial,
        }

    @abc.abstractmethod
    def plot(self) -> "Figure":
        """The result as a matplotlib Figure."""

    @abc.abstractmethod
    def _sheet(self, symbols: bool) -> Sheet: ...

    def __repr__(self) -> str:
        from ..display.render import as_text

        return as_text(self._sheet(False))

    def _repr_html_(self) -> str:
        from ..display.pages import as_html

        return as_html(self._sheet(True))

    def _repr_markdown_(self) -> str:
        return as_markdown(self._sheet(True))


def sheet_of(result: Result, symbols: bool) -> Sheet:
    """The result in words and grids, with suits as symbols or as letters."""
    return result._sheet(symbols)


def _policy_name(name: str) -> str:
    return "open (sees every hand: a bound, not a player)" if name == "open" else name


def _seated(names: Sequence[str]) -> str:
    return ", ".join(map(_policy_name, fewest(names)))


def _table_told(result: Result) -> str:
    asker, told = (
        result._asker,
        f"bidding {_seated(result.bidders)}; play {_seated(result.players)}",
    )
    if asker is None:
        return f"{result._people} ({told})" if result.table in TABLES else told
    if (result.bidders[asker], result.players[asker]) == (DEFAULT_BIDDER, DEFAULT_PLAYER):
        told = "the asker plays on as a strong player" if "open" not in result.players else told
    return f"the others are {result._people}; {told}"


def assumptions(result: Result, size: str, rules: bool = True, policies: str = "") -> str:
    """The line that lets a reader repeat the run."""
    parts = [size, f"seed {result.seed}", *([f"rules {result.rules}"] if rules else [])]
    parts += [policies or _table_told(result)]
    told = ("PARTIAL, stopped early: " if result.partial else "") + "; ".join(parts) + "."
    return " ".join([told, *result.caveats])


def finished(result: Finished, runner: Runner) -> Finished:
    if result.partial:
        runner.halt(result)
    return result


def frame_of(rows: list[dict[str, Any]]) -> "pd.DataFrame":
    import pandas as pd  # late, so that a command that only prints starts sooner

    return pd.DataFrame(rows)
