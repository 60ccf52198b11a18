"""The result of `study`."""

import copy
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ...display.sheet import Sheet, plural
from ...policies.lineup import Lineup
from ...results.result import Result, assumptions, frame_of
from ..advise.options import option_columns
from .drawing import HandClass
from .sheet import AtTable, study_sheet
from .verdicts import Verdict

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Study(Result):
    """The result of `study`: `options`, best first, the class's `share`, and its groups, `by`.

    Given several tables, it is the first one's, and `tables` has a study for each.
    """

    def __init__(
        self,
        lineup: Lineup,
        seed: int,
        hands: HandClass,
        whole: Verdict,
        groups: list[Verdict],
        partial: bool,
    ) -> None:
        super().__init__(lineup, seed, partial)
        self._hands, self._whole, self.by, self.tables = hands, whole, groups, list[Study]()
        self.options, self.best, self.too_close = whole.options, whole.best, whole.too_close
        self.gains, self.share, self.deals = whole.gains, whole.share, whole.deals
        self.too_few, self.question = whole.too_few, hands.decision.position.question

    def _shown(self) -> list[AtTable]:
        return [AtTable(each.table, each._whole, each.by) for each in self.tables or [self]]

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each option, of each group if there are any, at each table."""
        rows = []
        for name, whole, groups in self._shown():
            for verdict in groups or [whole]:
                start = {"table": name} if self.tables else {}
                for option in verdict.options:
                    row = {
                        "option": option.option,
                        "best": option is verdict.best and not verdict.too_few,
                    }
                    row |= option_columns(option) | {
                        "too_close": option.option in verdict.too_close
                    }
                    row |= option.fates | {"share": verdict.share.mean, "n": verdict.deals}
                    rows.append(
                        start
                        | verdict.keys
                        | row
                        | {f"your_{k}": v for k, v in verdict.keys.items() if k in row}
                    )
        return frame_of(rows)

    def to_dict(self) -> dict[str, Any]:
        where = self._hands.where
        asked = self._hands.decision.to_dict() | {"where": where and where.name}
        tables = [each.to_dict() for each in self.tables]
        found = self._whole.to_dict() | {"by": [group.to_dict() for group in self.by]}
        return super().to_dict() | asked | found | {"tables": tables}

    def _assumptions(self) -> str:
        deals = plural(sum(each.deals for each in self.tables or [self]), "deals")
        tables = "each table fills the three other seats" * bool(self.tables)
        return assumptions(self, f"{deals}, each hand as often as it arises", policies=tables)

    def _sheet(self, symbols: bool) -> Sheet:
        return study_sheet(self._hands, self._shown(), self._people, self._assumptions())

    def plot(self) -> "Figure":
        from .plot import plot_study

        return plot_study(self._hands, self._shown(), self._assumptions())


def side_by_side(studies: Sequence[Study]) -> Study:
    first = copy.copy(studies[0])
    first.tables, first.partial = [*studies], studies[-1].partial
    first.caveats = [*dict.fromkeys(caveat for each in studies for caveat in each.caveats)]
    return first
