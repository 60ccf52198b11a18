"""Advice on many positions at once."""

import contextlib
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ...model.spreadsheets import Entry
from ...policies.lineup import Table
from ...results.result import Result, frame_of
from ...run.chunks import Runner
from .advisor import Advisor, Effort
from .options import Advice

if TYPE_CHECKING:
    import pandas as pd


class Answers(Result):
    """The result of `advise(file=...)`: `answers` and `errors`, each by line of the file.

    For a DataFrame the "line" is the row's label.
    """

    def __init__(
        self,
        table: Table,
        seed: int,
        answered: Sequence[tuple[Entry, Advice | None]],
        partial: bool,
    ) -> None:
        super().__init__(table, seed, partial)
        self._answered = answered
        self.answers = {entry.line: advice for entry, advice in answered if advice}
        self.errors = {entry.line: entry.error for entry, _ in answered if entry.error}

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each option of each position, and one with its `error` for each bad line."""
        rows: list[dict[str, Any]] = []
        for entry, advice in self._answered:
            start = {"line": entry.line, **entry.cells}
            figures = advice._rows() if advice else [{}]
            # A column of the user's that shares a name with one of ours is kept under another.
            kept = {f"your_{name}": start[name] for name in (*figures[0], "error") if name in start}
            rows += [start | kept | row | {"error": entry.error} for row in figures]
        frame = frame_of(rows)
        return frame[[*frame.columns.drop("error"), "error"]] if rows else frame

    def to_dict(self) -> dict[str, Any]:
        answers = [{"line": e.line} | advice.to_dict() for e, advice in self._answered if advice]
        errors = [{"line": e.line, "error": e.error} for e, _ in self._answered if e.error]
        return super().to_dict() | {"answers": answers, "errors": errors}


def answer_all(
    entries: Sequence[Entry], table: Table, seed: int, effort: Effort, robust: bool, runner: Runner
) -> Answers:
    """Workers take a position each, unless there are too few positions to keep them busy."""
    apart = len(entries) >= runner.workers.window
    advisor = Advisor(table, seed, effort, Runner(1, False) if apart else runner)
    answer = advisor.robust_answer if robust else advisor.answer
    positions = [e.position for e in entries]

    def some(first: int, count: int) -> list[Advice | None]:
        found = [answer(one) if one else None for one in positions[first : first + count]]
        for advice in filter(None, found):
            if advice.partial:
                raise KeyboardInterrupt
            del advice._table  # it need not travel back with every answer
        return found

    found: list[Advice | None] = []
    if apart:
        runner.fold(some, list.__iadd__, found, range(len(entries)), "positions", 1, even=True)
    else:
        with contextlib.suppress(KeyboardInterrupt):
            for place in range(len(entries)):
                found += some(place, 1)
    for advice in filter(None, found):
        advice._table = table
    return Answers(table, seed, [*zip(entries, found, strict=False)], len(found) < len(entries))
