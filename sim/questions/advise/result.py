"""The result of `advise`."""

import re
import shlex
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ...display.markdown import as_markdown
from ...display.sheet import Sheet, plural
from ...model.errors import printable
from ...model.parse.spreadsheets import Entry
from ...policies.lineup import Lineup
from ...policies.parse import fewest
from ...policies.table import Table
from ...results.result import Result, assumptions, frame_of
from .effort import Effort
from .options import Valuation, option_columns
from .reasons.reason import Reason
from .sheet import advice_sheet, answers_sheet

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

SKIMMED = (
    "Too few deals fit the cards after the first forgotten one, so those count only for voids."
)


def _shell_word(value: object) -> str:
    """Double quotes where they are safe, since every shell reads those."""
    word = printable(str(value))
    return f'"{word}"' if " " in word and re.fullmatch(r"[\w .,:-]+", word) else shlex.quote(word)


def _command_for(advice: "Advice") -> str:
    size = {"deals": advice._effort.deals, "precision": advice._effort.precision}
    flags = advice._valued.position.keywords() | size | {"rules": advice.rules, "seed": advice.seed}
    flags["against"] = advice._valued.asked_about
    seated = zip(("bidder", "player"), (advice.bidders, advice.players), advice._named, strict=True)
    flags |= {} if all(advice._named) else {"table": advice._sitters}
    flags |= {flag: ",".join(fewest(names)) for flag, names, named in seated if named}
    words = ["euchre-sim advise", _shell_word(flags.pop("hand"))]
    words += [
        f"--{name.replace('_', '-')} {_shell_word(value)}"
        for name, value in flags.items()
        if value is not None
    ]
    return " ".join(words + ["--robust"] * advice._in_full)


class Advice(Result):
    """The result of `advise`: `options`, best first, and those that are `too_close` to call."""

    def __init__(
        self,
        lineup: Lineup,
        table: Table,
        seed: int,
        valued: Valuation,
        effort: Effort,
        partial: bool,
    ) -> None:
        super().__init__(lineup, seed, partial)
        self._valued, self._effort, self._in_full = valued, effort, False
        self.options, self.best, self.too_close = valued.options, valued.best, valued.too_close
        self.question, self.deals = valued.position.question, valued.deals
        self.softened, self.robust = valued.softened, valued.robust
        self.holdings, self.usual, self.why = valued.holdings, valued.usual, valued.why
        self.caveats += [SKIMMED] * valued.skimmed
        self.reading, self._named = table.reading, (bool(table.bidders), bool(table.players))
        self._sitters = table.name

    @property
    def reason(self) -> Reason | None:
        """Why the best option beats another, if there is any other."""
        return self._valued.reason

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each option, best first."""
        return frame_of(self._rows())

    def _rows(self) -> list[dict[str, Any]]:
        rows = []
        for option in self.options:
            row: dict[str, Any] = {"option": option.option, "best": option is self.best}
            row |= option_columns(option) | {
                "too_close": option.option in self.too_close,
                "same_as": " ".join(option.same_as),
                "usual": option.option == self.usual,
                "reason": self.reason.text if self.reason and option is self.best else "",
            }
            row |= {f"best_with_{check.bidder}": check.best for check in self.robust}
            rows.append(row | option.fates | {"softened": bool(self.softened), "n": self.deals})
        return rows

    def markdown(self) -> str:
        """The answer as Markdown for a forum, with the command that gives it again."""
        return f"{as_markdown(self._sheet(True))}\n\n    {_command_for(self)}\n"

    def _assumptions(self) -> str:
        deals = plural(self.deals, "independent deals")
        return assumptions(self, f"{deals} that fit what you have seen")

    def _sheet(self, symbols: bool) -> Sheet:
        return advice_sheet(self._valued, self._people, self._assumptions(), symbols)

    def plot(self) -> "Figure":
        from .plot import plot_advice

        return plot_advice(self._valued, self._assumptions())

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {
            "position": self._valued.position.keywords(),
            "question": self.question,
            "deals": self.deals,
            "effective_deals": self.deals,  # layouts are drawn exactly, so none is down-weighted
            "reading": self.reading,
            "softened": self.softened,
            "holdings": self.holdings,
            "usual": self.usual,
            "reason": self.reason and self.reason.to_dict(),
            "why": [fact.to_dict() for fact in self.why],
            "options": [option.to_dict() for option in self.options],
            "too_close": self.too_close,
            "robust": [check.to_dict() for check in self.robust],
        }


class Answers(Result):
    """The result of `advise(file=...)`: `answers` and `errors`, each by line of the file.

    For a DataFrame the "line" is the row's label.
    """

    def __init__(
        self,
        lineup: Lineup,
        table: Table,
        seed: int,
        answered: Sequence[tuple[Entry, Advice | None]],
        partial: bool,
    ) -> None:
        super().__init__(lineup, seed, partial)
        self._answered, self.reading = answered, table.reading
        self.answers = {entry.line: advice for entry, advice in answered if advice}
        self.errors = {entry.line: entry.error for entry, _ in answered if entry.error}

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each option of each position, and one with its `error` for each bad line."""
        rows: list[dict[str, Any]] = []
        for entry, advice in self._answered:
            start = {"line": None, **entry.cells} | {"line": entry.line}
            figures = advice._rows() if advice else [{}]
            # A column of the user's that shares a name with one of ours is kept under another.
            kept = {
                f"your_{n}": entry.cells[n]
                for n in (*figures[0], "error", "line")
                if n in entry.cells
            }
            rows += [start | kept | row | {"error": entry.error} for row in figures]
        frame = frame_of(rows)
        return frame[[*frame.columns.drop("error"), "error"]] if rows else frame

    def to_dict(self) -> dict[str, Any]:
        answers = [{"line": e.line} | advice.to_dict() for e, advice in self._answered if advice]
        errors = [{"line": e.line, "error": e.error} for e, _ in self._answered if e.error]
        return super().to_dict() | {"reading": self.reading, "answers": answers, "errors": errors}

    def _valued(self) -> dict[Any, Valuation]:
        return {line: advice._valued for line, advice in self.answers.items()}

    def _assumptions(self) -> str:
        deals = plural(sum(advice.deals for advice in self.answers.values()), "deals")
        own = any((a.rules, a.table) != (self.rules, self.table) for a in self.answers.values())
        unless = " A row with its own rules or table is answered under those." * own
        return assumptions(self, f"{deals} in all") + unless

    def _sheet(self, symbols: bool) -> Sheet:
        return answers_sheet(self._valued(), self.errors, self._assumptions(), symbols)

    def plot(self) -> "Figure":
        from .plot import plot_answers

        return plot_answers(self._valued(), self.errors, self._assumptions())
