"""The result of `fit`."""

from typing import TYPE_CHECKING, Any

from ...display.sheet import Sheet, plural
from ...model.rules import Rules
from ...policies.builtin import named_people
from ...policies.lineup import Lineup
from ...policies.people.model import People
from ...results.result import Result, assumptions, frame_of
from .sheet import Summary, fit_sheet

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Fit(Result):
    """The result of `fit`: a `bidder` and a `player`, their `values`, and their `likelihood`."""

    def __init__(self, people: People, rules: Rules, seed: int, found: Summary) -> None:
        self.bidder, self.player = people.bidder(), people.player()
        super().__init__(Lineup(rules, [self.bidder] * 4, [self.player] * 4), seed, False)
        self._found, self.values, self.errors, self.out = (
            found,
            found.values,
            found.errors,
            found.out,
        )
        self.games, self.deals, self.decisions = found.games, found.deals, found.logs["fitted"].n
        self.likelihood = {name: found.logs[name] for name in ("fitted", "club", "uniform")}
        self.gain, self.people = found.logs["gain"], [*found.people]

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each `key`, with its estimate and the value that `club` has.

        With a model for each person, there is a row for each `name` and key.
        """
        club = named_people("club").values
        if self.people:
            rows = ((p.name, *item) for p in self.people for item in p.values.items())
            return frame_of(
                [{"name": n, "key": k} | vars(e) | {"club": club[k]} for n, k, e in rows]
            )
        return frame_of([{"key": k} | vars(e) | {"club": club[k]} for k, e in self.values.items()])

    def to_dict(self) -> dict[str, Any]:
        told: dict[str, Any] = {
            "games": self.games,
            "deals": self.deals,
            "decisions": self.decisions,
        }
        for name, figures in (("likelihood", self.likelihood), ("values", self.values)):
            told[name] = {key: figure.to_dict() for key, figure in figures.items()}
        told |= {"gain": self.gain.to_dict(), "out": self.out, "errors": self.errors}
        told |= {"people": [each.to_dict() for each in self.people]} if self.people else {}
        return super().to_dict() | told

    def _assumptions(self) -> str:
        size = f"{plural(self.decisions, 'decisions')} in {plural(self.deals, 'deals')}"
        return assumptions(self, size, False, f"from {plural(self.games, 'games')}")

    def _sheet(self, symbols: bool) -> Sheet:
        return fit_sheet(self._found, self._assumptions())

    def plot(self) -> "Figure":
        from .plot import plot_fit

        return plot_fit(self._found, self._assumptions())
