"""`euchre-sim learn`."""

import contextlib
import sys
from typing import Annotated

from ...model.errors import EuchreError, unknown
from .. import flags
from ..flags import Text, argument, flag, switch

DRILL_LENGTH = 10


def learn(
    lesson: Annotated[Text, argument("[N]", "A lesson from 1 to 10 (default: your next).")] = None,
    listing: Annotated[
        bool, switch("--list", "Show the lessons, and which you have done.")
    ] = False,
    drill: Annotated[
        Text, flag("--drill", "KIND", "Drill instead: call, discard, lead or follow.")
    ] = None,
    about: Annotated[Text, flag("--about", "REASON", "Drill one idea, such as draw-trump.")] = None,
    count: Annotated[Text, flag("-n", "N", "How many decisions to drill (default 10).")] = None,
    table: flags.AllFour = None,
    bidder: flags.Bidder = None,
    player: flags.Player = None,
    reading: flags.Reading = None,
    rules: flags.Rules = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    json: flags.Json = False,
) -> None:
    """Take one of ten guided lessons, or a drill.

    -n, --rules, --table, --bidder and --player are for drills: a lesson has its own.
    """
    from ...display.words import people_told
    from ...model.drills import DRILLS
    from ...model.parse.numbers import read_count, read_seed, read_threads
    from ...policies.lineup import Lineup
    from ...policies.table import Table, reading_named
    from ...run.chunks import Runner
    from ...table.coach import Coach
    from ...table.computer import Computer
    from ...table.drill import Drill
    from ...table.learner import Learner
    from ...table.lesson import Attempt, first_not_done, is_done
    from ...table.syllabus import read_lessons
    from ..answering import print_json, quietly
    from ..terminal import learning
    from ..terminal.screen import LeftTheTable, Screen

    kind, lessons = drill and drill.strip().lower().removesuffix("s"), read_lessons()
    if kind is not None and kind not in DRILLS:
        raise EuchreError(unknown("drill", drill, DRILLS))
    if lesson and kind or not kind and (count or about or table or bidder or player or rules):
        raise EuchreError(
            "A lesson has its own table: -n, --about, --rules and policies go with --drill."
        )
    chosen = lesson and lessons[read_count(lesson, "the lesson", len(lessons)) - 1]
    length = read_count(count or DRILL_LENGTH, "the number of decisions", 10_000)
    with quietly():
        computer = Computer(Lineup.read(rules, bidder, player, table=table), read_seed(seed))
    name = reading_named(reading, "exact" if kind else "people")  # a lesson's moves are scripted
    seated = Table.of_game(computer.lineup) if kind else Table.read(reading=name)
    coach = Coach(seated, computer.lineup.rules, computer.seed, Runner(read_threads(threads)))
    screen = Screen(to_stderr=json)
    learner = Learner(lambda warning: print(f"euchre-sim: {warning}", file=sys.stderr))
    idea = about and about.strip().lower()
    drilled = Drill(kind, length, computer, coach, learner, idea) if kind else None
    with contextlib.suppress(LeftTheTable):
        if drilled:
            people, house = people_told(computer.lineup.table), computer.lineup.rules
            screen.say(f"A drill of {length} among {people}; rules {house}; seed {computer.seed}.")
            learning.run_drill(drilled, screen)
        else:
            if listing or not chosen:
                learning.list_lessons(lessons, learner, screen)
            if not listing and (taken := chosen or first_not_done(lessons, learner)):
                learning.take_lesson(Attempt(taken, learner), coach, screen)
            learning.say_what_is_next(lessons, learner, screen)
    if json:
        done = [each.number for each in lessons if is_done(each, learner)]
        told = {"done": done, "drill": drilled and drilled.today, "reading": name}
        lineup = computer.lineup if kind else seated.lineup(computer.lineup.rules, 1)
        print_json(lineup.described(computer.seed) | told)
