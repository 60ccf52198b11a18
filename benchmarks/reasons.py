"""How many decisions get a reason, and whether it stays and holds.

    python benchmarks/reasons.py [COUNT] [SHOWN] [SEED]

The decisions are from games among club players. In each, the best option clearly leads the move
that was made, or else the next, by 0.05 points. SHOWN of them, drawn at random, are printed.
"""

import collections
import itertools
import random
import sys
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sim.engine.game.order import DEALER
from sim.model.game import GameDeal
from sim.model.order import Move
from sim.model.position import Position
from sim.model.rules import Rules
from sim.policies.lineup import Lineup
from sim.policies.table import Table
from sim.questions.advise.advisor import Advisor
from sim.questions.advise.effort import Effort
from sim.questions.advise.packing import pack_after, played_on
from sim.questions.advise.reading import layouts_for
from sim.questions.advise.reasons.events import OUTCOMES
from sim.questions.advise.reasons.idea import OTHER
from sim.questions.advise.reasons.playouts import Playouts
from sim.questions.advise.reasons.reason import Contest
from sim.questions.advise.result import Advice
from sim.questions.advise.sheet import situation
from sim.questions.advise.verdict import hint_told
from sim.results.estimate import mean_of
from sim.run.chunks import Runner
from sim.table.computer import Computer

CLEAR, FRESH = 0.05, 4096


class Case(NamedTuple):
    advice: Advice
    same_kind: bool
    holds: bool


def decisions(seed: int) -> Iterator[tuple[Position, Move]]:
    computer = Computer(Lineup.read(None, "club", "club"), seed)
    for number in itertools.count():
        story = computer.deal(number)
        while (seat := story.seat) is not None:
            move = computer.move(GameDeal.of(DEALER, story), number)
            if len((position := story.position(seat)).equals()) > 1:
                yield position, move
            story = story.after(move)


def holds_afresh(advisor: Advisor, advice: Advice, contest: Contest, seed: int) -> bool:
    """Whether the same event moves the same way, on layouts that had no part in choosing it."""
    assert advice.reason and advice.reason.effect
    effect = advice.reason.effect
    events = [event for idea in contest.ideas() for event in idea.events]
    event = next(each for each in (*events, *OUTCOMES) if each.what == effect.what)
    position, moves = contest.position, [contest.best, contest.other]
    layouts = layouts_for(position, advisor.lineup(position.seat))
    drawn, numbers = layouts.draw(seed, 0, FRESH), np.arange(FRESH)
    played = played_on(pack_after(position, moves), drawn, numbers, layouts.lineup, seed)
    best, other = (event.happens(Playouts(position, each)).mean() for each in played)
    return bool((best - other) * (effect.best.mean - effect.against.mean) > 0)


def cases(seed: int) -> Iterator[Case]:
    advisor = Advisor(Table.read(), Rules(), seed, Effort(precision=0.03), Runner(1))
    for number, (position, move) in enumerate(decisions(seed)):
        own = 1_000_000 * seed + 3 * number
        advice = advisor.answer(position, own, against=move)
        if (rival := advice._valued.against).behind_best.low > CLEAR:
            moves = position.moves_by_name()
            contest = Contest(position, moves[advice.best.option], moves[rival.option])
            again = advisor.answer(position, own + 1, against=contest.other)
            assert advice.reason and again.reason
            same = again.reason.kind == advice.reason.kind
            yield Case(advice, same, holds_afresh(advisor, advice, contest, own + 2))


def main(count: int = 1000, shown: int = 50, seed: int = 1) -> None:
    found = [*itertools.islice(cases(seed), count)]
    kinds = [case.advice.reason.kind for case in found if case.advice.reason]
    for number, case in enumerate(random.Random(seed).sample(found, shown), 1):
        valued = case.advice._valued
        told = f"{situation(valued.position, False)} [{valued.reason and valued.reason.kind}]"
        print(f"{number}. {told}\n   {hint_told(valued, False)}")
    print(*(f"{kind} {n}" for kind, n in collections.Counter(kinds).most_common()), sep=", ")
    for question in ("bid", "discard", "card", None):
        own = (
            k for k, c in zip(kinds, found, strict=True) if question in (None, c.advice.question)
        )
        named = mean_of([kind != OTHER for kind in own])
        print(f"With a kind, of {named.n} {question or 'decision'}s: {named:.1%}")
    print(f"The same kind under another seed: {mean_of([case.same_kind for case in found]):.1%}")
    print(f"The effect holds on fresh layouts: {mean_of([case.holds for case in found]):.1%}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
