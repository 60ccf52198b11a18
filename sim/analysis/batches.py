"""Advice on many positions at once."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from ..model.position import Position
from ..model.spreadsheets import Entry
from ..policies.table import Table
from ..run.progress import Progress
from .options import Advice
from .result import Result, frame_of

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
    entries: Sequence[Entry], answer: Callable[[Position], Advice], progress: bool
) -> tuple[list[tuple[Entry, Advice | None]], bool]:
    """Each entry with its advice, and whether Ctrl-C cut the list short."""
    answered: list[tuple[Entry, Advice | None]] = []
    try:
        with Progress(len(entries), "positions", progress) as bar:
            for entry in entries:
                advice = answer(entry.position) if entry.position else None
                if advice and advice.partial:
                    break
                answered.append((entry, advice))
                bar.advance(1)
    except KeyboardInterrupt:
        pass
    return answered, len(answered) < len(entries)
