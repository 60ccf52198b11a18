"""Advice on many positions at once."""

import functools
from collections.abc import Sequence

from ...model.position import Position
from ...model.spreadsheets import Entry
from ...run.progress import Meter
from .advisor import Advisor
from .elsewhere import Checker
from .reading import NoLayoutError
from .result import Advice, Answers


def answer_all(entries: Sequence[Entry], outer: Advisor, robust: bool) -> Answers:
    """Workers take a position each, unless there are too few positions to keep them busy."""
    runner = outer.runner
    apart = len(entries) >= runner.workers.window
    inner = runner.quiet(one_thread=apart)
    advisor = Advisor(outer.table, outer.rules, outer.seed, outer.effort, inner)
    answer = Checker(advisor, True).answer if robust else advisor.answer
    positions = [e.position for e in entries]
    found: list[Advice | str | None] = []

    def one(position: Position) -> Advice | str:
        try:
            advice = answer(position)
        except NoLayoutError as error:
            return str(error)
        if advice.partial:
            inner.halt()
        del advice._lineup  # it need not travel back with every answer
        return advice

    def some(first: int, count: int) -> list[Advice | str | None]:
        return [one(each) if each else None for each in positions[first : first + count]]

    def answers(done: int) -> Answers:
        answered = []
        for entry, told in zip(entries, found[:done], strict=False):
            if advice := told if isinstance(told, Advice) else None:
                advice._lineup = outer.lineup(advice._valued.position.seat)
            answered.append(
                (entry._replace(error=told) if isinstance(told, str) else entry, advice)
            )
        return Answers(outer.lineup(1), outer.table, outer.seed, answered, done < len(entries))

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
