"""This checkout beside an earlier commit, in one run.

python benchmarks/against.py COMMIT numbers      each command's seeded output
python benchmarks/against.py COMMIT kept         each JSON value that it gave, with fixed policies
python benchmarks/against.py COMMIT policies     hands a second on one thread, in many short turns
python benchmarks/against.py COMMIT matches      deals a second in a match, with its JSON
python benchmarks/against.py COMMIT hints        the time of a hint, at each decision of a game
python benchmarks/against.py COMMIT SECTION ...  the figures of speed.py, the best of $TURNS (3)
"""

import contextlib
import io
import itertools
import json
import math
import os
import re
import shlex
import statistics
import subprocess
import sys
import tarfile
import tempfile
import tomllib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent.parent
TURNS = int(os.environ.get("TURNS", "3"))
_HAND, _MOVES = "'Jh Qh Ac 9c Ts' --up 9h", "1\n2\n3\n4\n5\n" * 300
_GAME = shlex.quote(str(HERE / "tests" / "promises" / "stored" / "practice.egn"))
COMMANDS = (
    "simulate -n 300k --by seat,suit --rules stick,canadian,loner-lead=loner --out rows.csv",
    "simulate --games 5k --bidder bold,random --player basic,random --rules redeal-by=same",
    "compare stick redeal --games 5k",
    "match points+basic solved guide --games 2k",
    "match sampler open -n 60 --rules loner-lead=loner",
    f"advise {_HAND} --seat 3 --round 2 --score 8-6 --robust",
    f"advise {_HAND} --seat 4 --bids 'pass order'",
    f"advise {_HAND} --seat 2 --bids 'pass pass order' --played Kc",
    "solve 'Qh Th As Ts Jh' 'Kh Js Kd Ad Qc' '9s Jc 9c 9d 9h' 'Ac Qd Qs Kc Tc' --trump c --maker 3 "
    "--alone",
    "equity -n 200k",
    "chart --seat 2 --up J -n 100k",
    "sweep points call.next 12:14 -n 50k",
    "tune points -n 5k --generations 3 --whole",
    f"review {_GAME}",
    "practice --rules target=4",
    "learn 2",
    "learn --drill lead -n 3",
    "train-play --out weights.npz -n 20k",
    "train-bidding --out bids.npz -n 20k",
)
# Trained policies and the defaults may get stronger, so these name ones that may not change.
_FIXED = "--bidder points --player basic"
FIXED_COMMANDS = (
    f"simulate -n 300k --by seat,suit --rules stick,canadian,loner-lead=loner {_FIXED}",
    "simulate --games 5k --bidder bold,random --player basic,random --rules redeal-by=same",
    f"compare stick redeal --games 5k {_FIXED}",
    "match points+basic guide+basic --games 2k",
    "match points+sampler points+open -n 60",
    f"advise {_HAND} --seat 3 --round 2 {_FIXED}",
    f"advise {_HAND} --seat 2 --bids 'pass pass order' --played Kc {_FIXED}",
    f"equity -n 200k {_FIXED}",
    f"chart --seat 2 --up J -n 100k {_FIXED}",
)


def run(tree: Path, folder: str, *words: str) -> str:
    settings = os.environ | {"PYTHONPATH": str(tree), "EUCHRE_SIM_DATA": folder}
    command = [sys.executable, *words]
    ended = subprocess.run(
        command, cwd=folder, env=settings, input=_MOVES, text=True, capture_output=True
    )
    assert ended.returncode == 0, ended.stderr
    return ended.stdout


def output_of(tree: Path, command: str) -> list[Any]:
    """What it prints as text and as JSON, and the files that it writes."""
    found: list[Any] = []
    for flags in ([], ["--json"]):
        with tempfile.TemporaryDirectory() as folder:
            found.append(run(tree, folder, "-m", "sim", *shlex.split(command), "--seed=1", *flags))
            for file in sorted(Path(folder).glob("*.*")):
                text = file.read_bytes()
                found.append(tomllib.loads(text.decode()) if file.suffix == ".toml" else text)
    return found


def numbers(earlier: Path) -> None:
    for command in COMMANDS:
        same = output_of(earlier, command) == output_of(HERE, command)
        print(f"{'same' if same else 'DIFFERS':<9}{command[:80]}", flush=True)


def changes(then: Any, now: Any, place: str = "") -> Iterator[str]:
    """New keys are no change, nor is the rounding of a float past its twelfth digit."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            yield from changes(value, now.get(key, "missing"), f"{place}.{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for number, pair in enumerate(zip(then, now, strict=True)):
            yield from changes(*pair, f"{place}[{number}]")
    elif isinstance(then, float) and isinstance(now, float):
        if not math.isclose(then, now, rel_tol=1e-12, abs_tol=1e-12):
            yield f"{place}: {then} is now {now}"
    elif then != now:
        yield f"{place}: {then!r:.100} is now {now!r:.100}"


def json_of(tree: Path, command: str) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        words = "-m", "sim", *shlex.split(command), "--seed=1", "--json"
        return json.loads(run(tree, folder, *words))


def kept(earlier: Path) -> None:
    for command in FIXED_COMMANDS:
        changed = list(changes(json_of(earlier, command), json_of(HERE, command)))
        print(f"{'DIFFERS' if changed else 'same':<9}{command[:80]}", *changed[:5], sep="\n  ")


def speeds(earlier: Path, section: str) -> None:
    figures: dict[tuple[str, str], dict[Path, list[float]]] = {}
    for _, tree in itertools.product(range(TURNS), (earlier, HERE)):
        printed = run(tree, str(tree), str(tree / "benchmarks" / "speed.py"), section)
        for name, value, unit in re.findall(r"(?m)^(\S.{43}) *([\d,.]+) (.+)$", printed):
            seen = figures.setdefault((name, unit), {}).setdefault(tree, [])
            seen.append(float(value.replace(",", "")))
    for (name, unit), seen_in in figures.items():
        if len(seen_in) == 2:
            then, now = map(min if unit in ("s", "MB") else max, seen_in.values())
            print(f"{name}{then:>14,.6g}{now:>14,.6g} {unit:<9} now / then = {now / then:.3f}")


_TIMER = """
import sys, time, sim
for line in sys.stdin:
    (bidder, player), began = line.split(), time.perf_counter()
    run = sim.simulate(200_000, bidder=bidder, player=player, rules="stick", seed=1, threads=1)
    print(run.hands / (time.perf_counter() - began), flush=True)
"""


_MATCHER = """
import sys, time, sim
for line in sys.stdin:
    (*sides, deals), began = line.split(), time.perf_counter()
    run = sim.match(*sides, deals=deals, seed=1, threads=1, progress=False)
    run.to_dict()
    print(run.points.n / (time.perf_counter() - began), flush=True)
"""


_HINTER = """
import sys, time
from sim.table.practice import sit_down
with sit_down(out=sys.argv[1], table="club", seed=1, threads=1, rules="target=99") as game:
    for line in sys.stdin:
        while game.turn is None or game.step() or len(game.view(game.turn).position.equals()) < 2:
            if game.turn is None:
                game.deal_next()
            elif game.waiting and len(game.view(game.turn).position.equals()) < 2:
                game.play(game.turn, game.view(game.turn).legal[0])
        began = time.perf_counter()
        advice = game.hint(game.turn)
        print(time.perf_counter() - began, flush=True)
        game.play(game.turn, advice.best.option)
"""


@contextlib.contextmanager
def in_turns(earlier: Path, program: str) -> Iterator[Callable[[str], list[float]]]:
    """It gives a line to the program in each tree, and reads a figure back."""
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}

    def timed(timer: Any, line: str) -> float:
        print(line, file=timer.stdin)
        return float(timer.stdout.readline())

    with tempfile.TemporaryDirectory() as folder:
        timers = [
            subprocess.Popen(
                [sys.executable, "-c", program, f"{folder}/{at}.egn"], cwd=tree, bufsize=1, **pipes
            )
            for at, tree in enumerate((earlier, HERE))
        ]
        yield lambda line: [timed(timer, line) for timer in timers]
        for timer in timers:
            timer.communicate()


def matches(earlier: Path) -> None:
    with in_turns(earlier, _MATCHER) as both:
        for line in (
            "guide solved 1M",
            "strong club 1M",
            "points+basic bold+basic 5M",
            "points+basic bold+random 5M",
        ):
            _, *turns = (both(line) for _ in range(2 * TURNS))
            print(
                f"{line:<32}now / then = {statistics.median(new / old for old, new in turns):.2f}"
            )


def policies(earlier: Path) -> None:
    with in_turns(earlier, _TIMER) as both:
        for lineup in ("points basic", "solved learned", "club club", "casual casual"):
            _, *turns = (both(lineup) for _ in range(10 * TURNS + 1))
            then, now = map(statistics.median, zip(*turns, strict=True))
            low, middle, high = statistics.quantiles(new / old for old, new in turns)
            ratio = f"now / then = {middle:.2f}, and {low:.2f} to {high:.2f} in half of the turns"
            print(f"{lineup:<16}{then:>12,.0f}{now:>12,.0f} hands/s  {ratio}", flush=True)


def hints(earlier: Path) -> None:
    with in_turns(earlier, _HINTER) as both:
        turns = [both("") for _ in range(30 * TURNS + 10)][10:]
    then, now = map(statistics.median, zip(*turns, strict=True))
    middle = statistics.median(new / old for old, new in turns)
    print(f"{1000 * then:.0f} ms then, {1000 * now:.0f} ms now: now / then = {middle:.2f}")


if __name__ == "__main__":
    packed = subprocess.check_output(["git", "archive", sys.argv[1]], cwd=HERE)
    with tempfile.TemporaryDirectory() as copy_of_it:
        with tarfile.open(fileobj=io.BytesIO(packed)) as files:
            files.extractall(copy_of_it, filter="data")
        checks, earlier = (
            {
                "numbers": numbers,
                "kept": kept,
                "policies": policies,
                "hints": hints,
                "matches": matches,
            },
            Path(copy_of_it),
        )
        for wanted in sys.argv[2:]:
            checks[wanted](earlier) if wanted in checks else speeds(earlier, wanted)
