"""The result of `review`."""

import copy
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...display.sheet import Sheet, plural
from ...model.errors import EuchreError
from ...model.parse.texts import PathLike, named
from ...records.egn.remarks import Remark, annotate
from ...records.egn.writing import write_document
from ...records.output import refuse_overlap, replacing
from ...records.recorded import Records
from ...results.result import Result, assumptions, frame_of
from ..advise.effort import Judging
from .games import ReviewedGame
from .people import Person, people_in
from .record_sheet import record_sheet
from .sheet import game_sheet, remark, review_sheet

_MOST_GAMES_IN_FULL = 2

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Review(Result):
    """The result of `review`: `games`, `people`, and `errors` for what was refused."""

    def __init__(
        self, games: list[ReviewedGame], seed: int, files: dict[Path, Records], judging: Judging
    ) -> None:
        super().__init__(games[0]._lineup, seed, False)
        self.games, self._files, self.graded = games, files, games[0].graded
        self.by_score, self.judged_by = judging.unit == "win", judging.measures[0]
        self.reading = games[0]._table.reading
        self.caveats = [*dict.fromkeys(c for game in games for c in game._lineup.caveats)]
        self.errors = [error for file in files.values() for error in file.errors]
        later = iter(games)
        by_file = (
            (path, file, [next(later) for _ in file.records]) for path, file in files.items()
        )
        self._matches = {named(p): own for p, file, own in by_file if own[1:] and file.document}

    @property
    def people(self) -> list[Person]:
        """Each name's record over all the games, in the order of the standings."""
        return people_in(self.games)

    @property
    def matches(self) -> dict[str, list[Person]]:
        """The standings of each file that is a match."""
        return {source: people_in(games) for source, games in self._matches.items()}

    def _record(self, symbols: bool) -> Sheet | None:
        several = len(self.games) > 1
        return record_sheet(self.games, self.people, self.matches, symbols) if several else None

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

    def _sheet(self, symbols: bool, in_full: bool = False) -> Sheet:
        in_full |= len(self.games) <= _MOST_GAMES_IN_FULL or not self.graded
        parts = [game_sheet(game, symbols) for game in self.games if in_full]
        parts += filter(None, [self._record(symbols)])
        untold = [] if in_full else self.games
        return review_sheet(parts, untold, self.errors, self._assumptions())

    def plot(self) -> "Figure":
        from .plot import plot_games
        from .record_plot import plot_record

        if self.graded and len(self.games) > 1:
            return plot_record(self.games, self.people, self._assumptions())
        return plot_games(self.games, self._assumptions())

    def html(self, path: PathLike) -> None:
        """Save the review as one page that needs no other file."""
        from .page import review_page

        with replacing(path, [".html"]) as draft:
            record = self._record(True)
            summary = (record, self.plot()) if record else None
            page = review_page(self.games, summary, self.errors, self._assumptions())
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
        told: dict[str, Any] = {
            "measure": "win" if self.by_score else "points",
            "errors": self.errors,
        }
        told |= {"reading": self.reading, "judged_by": self.judged_by}
        told |= {"people": [person.to_dict() for person in self.people]}
        told["matches"] = [
            {"source": source, "standings": [person.standing() for person in people]}
            for source, people in self.matches.items()
        ]
        return super().to_dict() | {"games": [game.to_dict() for game in self.games]} | told


def check_copy(files: Sequence[PathLike], path: PathLike, graded: bool) -> None:
    if len(files) != 1 or not graded:
        raise EuchreError(
            "Remarks go in a copy of one graded EGN file: give one, without --replay-only."
        )
    refuse_overlap([path], files)
