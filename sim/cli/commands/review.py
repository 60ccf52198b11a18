"""The commands for learning at the table."""

import contextlib
import sys
from typing import Annotated, Any

from ...model.errors import EuchreError, unknown
from .. import flags
from ..flags import Text, argument, flag, switch

DRILL_LENGTH = 10


def practice(
    seat: Annotated[
        Text, flag("--seat", "SEAT", "Your seat for the first deal (default 1).")
    ] = None,
    out: Annotated[Text, flag("--out", "FILE.egn", "Where to save (default practice.egn).")] = None,
    resume: Annotated[Text, flag("--resume", "FILE.egn", "Go on with a saved game.")] = None,
    bidder: flags.Bidder = None,
    player: flags.Player = None,
    rules: flags.Rules = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    json: flags.Json = False,
) -> None:
    """Play a game against the computer, with hints and a word on each hand."""
    from ...table.practice import sit_down
    from ..answering import print_json, quietly
    from ..screen import Screen

    with quietly():
        game = sit_down(
            Screen(to_stderr=json),
            out=out,
            resume=resume,
            seat=seat,
            bidder=bidder,
            player=player,
            rules=rules,
            seed=seed,
            threads=threads,
        )
    game.play()
    if json:
        print_json(game.to_dict())


def learn(
    lesson: Annotated[Text, argument("[N]", "A lesson from 1 to 10 (default: your next).")] = None,
    listing: Annotated[
        bool, switch("--list", "Show the lessons, and which you have done.")
    ] = False,
    drill: Annotated[Text, flag("--drill", "KIND", "Drill instead: call, discard or lead.")] = None,
    count: Annotated[Text, flag("-n", "N", "How many decisions to drill (default 10).")] = None,
    bidder: flags.Bidder = None,
    player: flags.Player = None,
    rules: flags.Rules = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    json: flags.Json = False,
) -> None:
    """Take one of ten guided lessons, or a drill."""
    from ...model.numbers import read_count, read_seed, read_threads
    from ...policies.lineup import Table
    from ...run.chunks import Runner
    from ...table import lesson as learning
    from ...table.coach import Coach
    from ...table.computer import Computer
    from ...table.drill import KINDS, run_drill
    from ...table.learner import Progress
    from ...table.syllabus import read_lessons
    from ..answering import print_json, quietly
    from ..screen import LeftTheTable, Screen

    kind, lessons = drill and drill.strip().lower().removesuffix("s"), read_lessons()
    if kind is not None and kind not in KINDS:
        raise EuchreError(unknown("drill", drill, KINDS))
    if lesson and kind or not kind and (count or bidder or player or rules):
        raise EuchreError("A lesson has its own table: -n, --rules and policies go with --drill.")
    chosen = lesson and lessons[read_count(lesson, "the lesson", len(lessons)) - 1]
    length = read_count(count or DRILL_LENGTH, "the number of decisions", 10_000)
    with quietly():
        computer = Computer(Table.read(rules, bidder, player), read_seed(seed))
    coach = Coach(computer.table, computer.seed, Runner(read_threads(threads), False))
    screen, today = Screen(to_stderr=json), dict[str, Any]()
    progress = Progress(lambda warning: print(f"euchre-sim: {warning}", file=sys.stderr))
    with contextlib.suppress(LeftTheTable):
        if kind:
            run_drill(kind, length, computer, coach, progress, screen, today)
        else:
            learning.go_on(lessons, chosen or None, listing, progress, screen, coach)
    if json:
        done = [each.number for each in lessons if learning.is_done(each, progress)]
        print_json(computer.table.described(computer.seed) | {"done": done, "drill": today or None})


def review(
    files: Annotated[list[str], argument("FILE...", "Games (.egn) or matches (.emn).")],
    replay_only: Annotated[bool, switch("--replay-only", "Check and score; do not grade.")] = False,
    by_score: Annotated[bool, switch("--by-score", "Grade by the chance of winning.")] = False,
    precision: Annotated[Text, flag("--precision", "X", "Of each cost (default 0.03).")] = None,
    deals: Annotated[Text, flag("-n --deals", "DEALS", "Or how many deals for each.")] = None,
    annotate: Annotated[Text, flag("--annotate", "COPY.egn", "Save a copy with remarks.")] = None,
    html: Annotated[Text, flag("--html", "FILE.html", "Save the review as one page.")] = None,
    bidder: flags.Bidder = None,
    player: flags.Player = None,
    plot: flags.Plot = None,
    out: flags.Out = None,
    rules: Annotated[
        Text, flag("--rules", "RULES", "House rules that the files leave out.")
    ] = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    json: flags.Json = False,
) -> None:
    """Replay recorded games, and grade each decision on what that seat knew."""
    from ...questions.review import question as critique
    from ...questions.review.games import check_copy
    from ...records.egn.writing import EGN_SUFFIXES
    from ...records.output import check_output
    from ..answering import answer

    if annotate is not None:
        check_copy(files, check_output(annotate, EGN_SUFFIXES), not replay_only)
    if html is not None:
        check_output(html, [".html"])
    result = answer(
        lambda: critique.review(
            *files,
            replay_only=replay_only,
            by_score=by_score,
            deals=deals,
            precision=precision,
            bidder=bidder,
            player=player,
            rules=rules,
            seed=seed,
            threads=threads,
        ),
        json,
        plot,
        out,
    )
    for warning in (told for game in result.games for told in game.warnings if json):
        print(f"euchre-sim: warning: {warning}", file=sys.stderr)
    if annotate is not None:
        result.annotate(annotate)
    if html is not None:
        result.html(html)
    if result.errors:
        raise EuchreError("\n".join(result.errors))
