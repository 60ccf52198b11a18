"""The result of `tournament`."""

from typing import TYPE_CHECKING, Any

from ...display.sheet import Sheet, plural
from ...results.result import Result, assumptions, frame_of
from ...run.chunks import Folded
from .placings import Placings
from .rounds import Night
from .sheet import tournament_sheet
from .standings import LIKELY, NEAR_SURE, Entrant, Standings, clearly_best, rounds_for

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Tournament(Result):
    """The result of `tournament`: `entrants`, and for the `best` of them `by_rounds`."""

    def __init__(
        self, night: Night, run: Folded[Placings], ordinary: Folded[Placings] | None = None
    ) -> None:
        kinds = range(len(night.sides))
        lineup = night.lineup([kinds[place % len(kinds)] for place in range(4)])
        super().__init__(lineup, night.seed, (ordinary or run).interrupted)
        self.caveats = [
            *dict.fromkeys(c for kind in kinds for c in night.lineup([kind] * 4).caveats)
        ]
        self.rounds, self.duplicate = night.rounds, night.duplicate
        self.nights, self._repeats = run.done * night.repeats, night.repeats
        self.entrants = [
            Entrant(
                entry.side.at_table,
                entry.many,
                **run.total.figures(place),
                ordinary=ordinary.total.figures(place)["first"] if ordinary else None,
            )
            for place, entry in enumerate(night.entries)
        ]
        best = clearly_best(self.entrants)
        self.best = None if best is None else self.entrants[best]
        self.by_rounds, plainly = (
            {} if best is None or each is None else each.total.firsts(best)
            for each in (run, ordinary)
        )
        self.rounds_needed = {p: rounds_for(p, self.by_rounds) for p in (LIKELY, NEAR_SURE)}
        asked = self.entrants, self.rounds, self.duplicate, self.best
        self._found = Standings(*asked, self.by_rounds, plainly)

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each entrant and measure."""
        return frame_of(
            [
                {"side": each.side, "count": each.count, "measure": name, **vars(figure)}
                for each in self.entrants
                for name, figure in each.figures().items()
            ]
        )

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {
            "rounds": self.rounds,
            "nights": self.nights,
            "duplicate": self.duplicate,
            "entrants": [each.to_dict() for each in self.entrants],
            "best": self.best and self.best.side,
            "by_rounds": [{"rounds": n, "first": e.to_dict()} for n, e in self.by_rounds.items()],
            "rounds_needed": [{"chance": p, "rounds": n} for p, n in self.rounds_needed.items()],
        }

    def _assumptions(self) -> str:
        size = f"{plural(self.nights, 'nights')} of {plural(self.rounds, 'rounds')}"
        draws = f"each draw of seats serves for {self._repeats} nights" * (self._repeats > 1)
        return assumptions(self, size, policies=draws or "seats are drawn afresh each night")

    def _sheet(self, symbols: bool) -> Sheet:
        return tournament_sheet(self._found, self._assumptions())

    def plot(self) -> "Figure":
        from .plot import plot_tournament

        return plot_tournament(self._found, self._assumptions())
