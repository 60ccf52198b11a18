"""The result of `review`."""

import copy
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...display.sheet import Sheet, plural
from ...model.errors import EuchreError
from ...model.parse.texts import PathLike
from ...records.egn.reading import Records
from ...records.egn.remarks import Remark, annotate
from ...records.egn.writing import write_document
from ...records.output import refuse_overlap, replacing
from ...results.result import Result, assumptions, frame_of
from ..advise.effort import Judging
from .games import ReviewedGame
from .sheet import remark, review_sheet

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Review(Result):
    """The result of `review`: `games`, and `errors` for the files and games that were refused."""

    def __init__(
        self, games: list[ReviewedGame], seed: int, files: dict[Path, Records], judging: Judging
    ) -> None:
        super().__init__(games[0]._lineup, seed, False)
        self.games, self._files, self.graded = games, files, games[0].graded
        self.by_score, self.judged_by = judging.unit == "win", judging.measures[0]
        self.reading = games[0]._table.reading
        self.caveats = [*dict.fromkeys(c for game in games for c in game._lineup.caveats)]
        self.errors = [error for file in files.values() for error in file.errors]

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each decision, or for each deal if the games were only replayed."""
        rows: list[dict[str, Any]] = []
        for game in self.games:
            for deal in game.to_dict()["deals"]:
                start = {"source": game.source, "deal": deal["deal"]}
                rows += [] if self.graded else [start | deal]
                for decision in deal.get("decisions", []):
                    position = decision.pop("position")
                    decision.pop("discards", None)
                    decision["why"] = next((each["fact"] for each in decision["why"]), "")
                    reason = decision["reason"] or {}
                    decision |= {"reason": reason.get("text"), "reason_kind": reason.get("kind")}
                    figures = {
                        f"{name}_{key}".removesuffix("_mean"): value
                        for name in ("cost", "win_cost")
                        for key, value in (decision.pop(name) or {}).items()
                    }
                    rows.append(start | decision | figures | position)
        return frame_of(rows)

    def _assumptions(self) -> str:
        """Nothing, if the games were only replayed."""
        decisions = plural(sum(len(game.decisions) for game in self.games), "decisions")
        several = "each game at its own table" * any(g.table != self.table for g in self.games)
        told = assumptions(self, f"{decisions} graded on what each seat knew", policies=several)
        return told * self.graded

    def _sheet(self, symbols: bool) -> Sheet:
        return review_sheet(self.games, self.errors, self._assumptions(), symbols)

    def plot(self) -> "Figure":
        from .plot import plot_games

        return plot_games(self.games, self._assumptions())

    def html(self, path: PathLike) -> None:
        """Save the review as one page that needs no other file."""
        from .page import review_page

        with replacing(path, [".html"]) as draft:
            page = review_page(self.games, self.errors, self._assumptions())
            draft.write_text(page, encoding="utf-8")

    def annotate(self, path: PathLike) -> None:
        """Save a copy of the file with a remark on each decision, as EGN annotations."""

        check_copy([name for name, file in self._files.items() if file.document], path, self.graded)
        file = copy.deepcopy(next(iter(self._files.values())))
        for record, game in zip(file.records, self.games, strict=True):
            for number, deal in enumerate(record.data["deals"], 1):
                grades = [decision.grade for decision in game.decisions if decision.deal == number]
                remarks = (Remark(grade.position, remark(grade), grade.size) for grade in grades)
                annotate(deal, remarks, str(record.data.get("version")))
        write_document(file.document, path)

    def to_dict(self) -> dict[str, Any]:
        told = {"measure": "win" if self.by_score else "points", "errors": self.errors}
        told |= {"reading": self.reading, "judged_by": self.judged_by}
        return super().to_dict() | {"games": [game.to_dict() for game in self.games]} | told


def check_copy(files: Sequence[PathLike], path: PathLike, graded: bool) -> None:
    if len(files) != 1 or not graded:
        raise EuchreError(
            "Remarks go in a copy of one graded file: give one, without --replay-only."
        )
    refuse_overlap([path], files)
