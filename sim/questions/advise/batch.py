"""Advice on many positions at once."""

import functools
from collections.abc import Sequence

from ...model.spreadsheets import Entry
from ...policies.lineup import Lineup
from ...run.chunks import Runner
from ...run.progress import Meter
from .advisor import Advisor, Effort
from .result import Advice, Answers


def answer_all(
    entries: Sequence[Entry],
    lineup: Lineup,
    seed: int,
    effort: Effort,
    robust: bool,
    runner: Runner,
) -> Answers:
    """Workers take a position each, unless there are too few positions to keep them busy."""
    apart = len(entries) >= runner.workers.window
    inner = runner.quiet(one_thread=apart)
    advisor = Advisor(lineup, seed, effort, inner)
    answer = advisor.robust_answer if robust else advisor.answer
    positions = [e.position for e in entries]
    found: list[Advice | None] = []

    def some(first: int, count: int) -> list[Advice | None]:
        part = [answer(one) if one else None for one in positions[first : first + count]]
        for advice in filter(None, part):
            if advice.partial:
                inner.halt()
            del advice._lineup  # it need not travel back with every answer
        return part

    def answers(done: int) -> Answers:
        for advice in filter(None, found):
            advice._lineup = lineup
        return Answers(
            lineup, seed, [*zip(entries, found[:done], strict=False)], done < len(entries)
        )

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
