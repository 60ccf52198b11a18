"""Advice on many positions at once."""

import dataclasses
import functools
from collections.abc import Callable, Sequence

from ...model.errors import EuchreError, quoted
from ...model.parse.spreadsheets import Entry
from ...model.rules import Rules
from ...policies.table import Table
from ...run.progress import Meter
from .advisor import Advisor
from .elsewhere import Checker
from .reading import NoLayoutError
from .result import Advice, Answers


def _table_of(name: str | None, usual: Table) -> Table:
    if name is None:
        return usual
    if ".py" in name.lower():
        raise EuchreError(f"A row may not name code to run: give {quoted(name)} as a flag.")
    return dataclasses.replace(usual, sides=Table.read(name).sides)


def _seated(
    entries: Sequence[Entry], advisor_at: Callable[[str | None, Rules], Advisor]
) -> list[tuple[Entry, Advisor | None]]:
    found: list[tuple[Entry, Advisor | None]] = []
    for entry in entries:
        try:
            found.append(
                (entry, advisor_at(entry.table, at.rules) if (at := entry.position) else None)
            )
        except EuchreError as error:
            found.append((entry._replace(error=str(error)), None))
    return found


def answer_all(entries: Sequence[Entry], table: Table, outer: Advisor, robust: bool) -> Answers:
    """Workers take a position each, unless there are too few positions to keep them busy."""
    runner = outer.runner
    apart = len(entries) >= runner.workers.window
    inner = runner.quiet(one_thread=apart)

    @functools.cache
    def advisor_at(name: str | None, rules: Rules) -> Advisor:
        return Advisor(_table_of(name, table), rules, outer.seed, outer.effort, inner)

    seated = _seated(entries, advisor_at)
    askers = {a: Checker(a, True).answer if robust else a.answer for _, a in seated if a}
    asked = [advisor and (askers[advisor], entry.position) for entry, advisor in seated]
    found: list[Advice | str | None] = []

    def one(place: int) -> Advice | str | None:
        ask, position = asked[place] or (None, None)
        if ask is None or position is None:
            return None
        try:
            advice = ask(position)
        except NoLayoutError as error:
            return str(error)
        if advice.partial:
            inner.halt()
        del advice._lineup  # it need not travel back with every answer
        return advice

    def some(first: int, count: int) -> list[Advice | str | None]:
        return [*map(one, range(first, first + count))]

    def answers(done: int) -> Answers:
        answered = []
        for (entry, advisor), told in zip(seated, found[:done], strict=False):
            if (advice := told if isinstance(told, Advice) else None) and advisor:
                advice._lineup = advisor.lineup(advice._valued.position.seat)
            answered.append(
                (entry._replace(error=told) if isinstance(told, str) else entry, advice)
            )
        return Answers(outer.lineup(1), table, outer.seed, answered, done < len(entries))

    numbers = range(len(entries))
    if apart:
        runner.fold(
            some, list.__iadd__, found, numbers, "positions", 1, True, lambda run: answers(run.done)
        )
    else:
        with runner.until_stopped(), Meter(numbers, "positions", runner.progress) as meter:
            for place in numbers:
                found += some(place, 1)
                meter.advance(1, functools.partial(answers, place + 1))
    return answers(len(found))
