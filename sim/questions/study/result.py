"""The result of `study`."""

import copy
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ...display.sheet import Sheet, plural
from ...policies.lineup import Lineup
from ...results.result import Result, assumptions, frame_of
from ..advise.options import option_columns
from .adjustments import Adjustments, with_adjustments
from .at_table import AtTable
from .drawing import HandClass
from .sheet import study_sheet

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Study(Result):
    """The result of `study`: `options`, best first; `share`; the groups, `by`; and any `rule`.

    Given several tables, it is the first one's, and `tables` has a study for each.
    """

    def __init__(
        self, lineup: Lineup, seed: int, hands: HandClass, found: AtTable, partial: bool
    ) -> None:
        super().__init__(lineup, seed, partial)
        self._hands, self._found, self.tables = (
            hands,
            found._replace(name=self.table),
            list[Study](),
        )
        whole, every = found.whole, found.every_hand
        self.by, self.rule, self.usual_plays = every or found.groups, found.rule, whole.usual_plays
        self.options, self.best, self.too_close = whole.options, whole.best, whole.too_close
        self.gains, self.share = whole.gains, whole.share
        self.deals = len(every) * every.each if every else whole.deals
        self.too_few, self.question = whole.too_few, hands.decision.position.question
        self.adjustments: Adjustments | None = None  # at a table of fitted people

    def _shown(self) -> list[AtTable]:
        return [each._found for each in self.tables or [self]]

    def _hands_frame(self) -> "pd.DataFrame":
        import pandas as pd

        parts = [
            ({"table": at.name} if self.tables else {}) | at.every_hand.columns()
            for at in self._shown()
            if at.every_hand
        ]
        return pd.concat(map(pd.DataFrame, parts), ignore_index=True)

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each option, of each group if there are any, at each table.

        By hand, it is a row for each hand, with a column for each feature and option.
        """
        if self._found.every_hand:
            return self._hands_frame()
        rows = []
        for name, whole, groups, *_ in self._shown():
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
        found = self._found.whole.to_dict() | {"deals": self.deals}
        found |= {"rule": self.rule.to_dict()} if self.rule else {}
        found |= {"adjustments": self.adjustments.to_dict()} if self.adjustments else {}
        found |= {"by": [group.to_dict() for group in self.by]}
        return super().to_dict() | asked | found | {"tables": tables}

    def _assumptions(self) -> str:
        deals = plural(sum(each.deals for each in self.tables or [self]), "deals")
        tables = "each table fills the three other seats" * bool(self.tables)
        weighed = "" if self._found.every_hand else ", each hand as often as it arises"
        return assumptions(self, deals + weighed, policies=tables)

    def _sheet(self, symbols: bool) -> Sheet:
        page = study_sheet(self._hands, self._shown(), self._people, self._assumptions(), symbols)
        return with_adjustments(page, self.adjustments, bool(self._hands.decision.position.score))

    def plot(self) -> "Figure":
        from .plot import plot_study

        return plot_study(self._hands, self._shown(), self._assumptions())


def side_by_side(studies: Sequence[Study]) -> Study:
    first = copy.copy(studies[0])
    first.tables, first.partial = [*studies], studies[-1].partial
    first.caveats = [*dict.fromkeys(caveat for each in studies for caveat in each.caveats)]
    return first
