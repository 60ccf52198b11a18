"""What every result has in common."""

import abc
from typing import TYPE_CHECKING, Any, TypeVar

from ..model.rules import Rules
from ..policies.lineup import Table

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

Finished = TypeVar("Finished", bound="Result")


class Result(abc.ABC):
    """An answer, with the seed, rules and policies that it came from."""

    def __init__(self, table: Table, seed: int, partial: bool) -> None:
        self._table = table
        self.seed = seed
        self.partial = partial
        self.rules: Rules = table.rules
        self.bidders = tuple(bidder.name for bidder in table.bidders)
        self.players = tuple(player.name for player in table.players)
        self.caveats = table.caveats

    @property
    @abc.abstractmethod
    def frame(self) -> "pd.DataFrame":
        """The result as a tidy DataFrame."""

    def to_dict(self) -> dict[str, Any]:
        """The result as the command prints it under `--json`."""
        return self._table.described(self.seed) | {"caveats": self.caveats, "partial": self.partial}

    def plot(self) -> "Figure":
        """The result as a matplotlib Figure."""
        from ..display.figures import plot

        return plot(self)

    def __repr__(self) -> str:
        from ..display.render import as_text

        return as_text(self)

    def _repr_html_(self) -> str:
        from ..display.render import as_html

        return as_html(self)

    def _repr_markdown_(self) -> str:
        from ..display.markdown import as_markdown
        from ..display.sheet import sheet

        return as_markdown(sheet(self, True))


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a run. `result` is what had been played by then, marked as partial."""

    def __init__(self, result: Result) -> None:
        super().__init__()
        self.result = result

    def __str__(self) -> str:
        return f"\n{self.result}"


def finished(result: Finished) -> Finished:
    """The result, unless it is partial: a script must not carry on as if it were whole."""
    if result.partial:
        raise Interrupted(result)
    return result


def frame_of(rows: list[dict[str, Any]]) -> "pd.DataFrame":
    import pandas as pd  # late, so that a command that only prints starts sooner

    return pd.DataFrame(rows)
