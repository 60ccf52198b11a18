"""Our speed beside the yardstick and OpenSpiel, as ratios within one run.

    python benchmarks/speed.py [SECTION ...]

Run it on an idle machine. Rivals take turns, and each figure is the best of several.
"""

import dataclasses
import importlib.util
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from yardstick import play as play_yardstick

from sim import ALONE, CALL, PASS, BidView, Rules, advise, bidder, simulate
from sim.engine.game import hands
from sim.engine.game.cardsets import under_trump
from sim.engine.game.endings import CELL_SHAPE
from sim.engine.game.order import first_leader, sitting_out
from sim.engine.search.solver import solve_deals
from sim.model.game import GameDeal, GameRecord
from sim.model.position import Position
from sim.policies.lineup import Lineup
from sim.records.egn.writing import game_data, write_document
from sim.records.replay import positions_in
from sim.results.tally import hand_cells
from sim.table.computer import Computer

ROUNDS = 5
BASIC: dict[str, Any] = {"bidder": "points", "player": "basic"}
Job = Callable[[], float]  # does some work, and says how much


@bidder
def three_trump(view: BidView) -> int:
    if view.right and view.left and view.trumps >= 4:
        return ALONE
    return CALL if view.trumps >= 3 else PASS


def speeds(jobs: dict[str, Job], rounds: int = ROUNDS) -> dict[str, float]:
    best = dict.fromkeys(jobs, 0.0)
    for _ in range(rounds + 1):  # the first round may compile
        for name, job in jobs.items():
            began = time.perf_counter()
            best[name] = max(best[name], job() / (time.perf_counter() - began))
    return best


def ours(count: int, threads: int = 1, **policies: Any) -> Job:
    return lambda: (
        simulate(count, rules="stick", seed=1, threads=threads, progress=False, **policies).hands
    )


def yardstick() -> dict[str, Job]:
    return {"yardstick": lambda: int(play_yardstick(20_000).sum())}


def open_spiel() -> dict[str, Job]:
    if not importlib.util.find_spec("pyspiel"):
        return {}
    import pyspiel

    game = pyspiel.load_game("euchre")
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]
    seeds = range(20_000)
    return {
        "OpenSpiel": lambda: len(
            [pyspiel.evaluate_bots(game.new_initial_state(), bots, s) for s in seeds]
        )
    }


def report(found: dict[str, float], unit: str, *ratios: tuple[str, str]) -> None:
    for name, value in found.items():
        print(f"{name:<44}{value:>14,.{0 if value > 999 else 3}f} {unit}")
    for top, bottom in ratios:
        if top in found and bottom in found:
            print(f"  {top} / {bottom} = {found[top] / found[bottom]:.4g}")


def engine() -> None:
    jobs = {
        "points+basic": ours(5_000_000, **BASIC),
        "solved+basic": ours(5_000_000, bidder="solved", player="basic"),
        "random+random": ours(5_000_000, bidder="random", player="random"),
        "guide+basic": ours(5_000_000, bidder="guide", player="basic"),
        "three_trump+basic": ours(5_000_000, bidder=three_trump, player="basic"),
    }
    report(
        speeds(yardstick() | open_spiel() | jobs),
        "hands/s",
        ("points+basic", "yardstick"),
        ("solved+basic", "points+basic"),
        ("random+random", "OpenSpiel"),
        ("three_trump+basic", "guide+basic"),
    )


def whole_deals(deals: int = 50_000) -> Job:
    records = np.zeros((deals, hands.RECORD_WIDTH), np.int32)
    cells = hand_cells(Lineup.read("stick", **BASIC), 1, 0, deals, records)
    _, _, turns, alone, *_ = np.unravel_index(cells, CELL_SHAPE)
    held, calls = np.zeros((deals, 4), np.int64), np.zeros((deals, 3), np.int64)
    for deal, record in enumerate(records.tolist()):
        out = sitting_out(turns[deal], alone[deal], 0)
        calls[deal] = turns[deal] % 4, out, first_leader(turns[deal], alone[deal], out, False)
        played = sum(record[hands.PLAYS_AT :])
        for seat in range(4):
            six = record[seat] | record[hands.UP_AT] * (seat == 3)
            held[deal, seat] = under_trump(six, record[hands.TRUMP_AT]) & played
    return lambda: len(solve_deals(held, calls, np.zeros((deals, 1), np.int64)))


def strong() -> None:
    jobs = {
        "points+learned": ours(1_000_000, bidder="points", player="learned"),
        "solved+learned": ours(1_000_000, bidder="solved", player="learned"),
        "club": ours(1_000_000, table="club"),
        "casual": ours(1_000_000, table="casual"),
        "whole-deal solves": whole_deals(),
    }
    report(speeds(yardstick() | jobs), "a second", *((name, "yardstick") for name in jobs))


_ONE_OF_TWO = """
import sys, sim
for _ in sys.stdin:
    run = sim.simulate(10**7, bidder="points", player="basic", rules="stick", threads=1)
    print(run.hands, flush=True)
"""


def threads() -> None:
    start = [sys.executable, "-c", _ONE_OF_TWO]
    pair: list[Any] = [
        subprocess.Popen(start, stdin=subprocess.PIPE, stdout=subprocess.PIPE) for _ in range(2)
    ]

    def both() -> int:
        for child in pair:
            os.write(child.stdin.fileno(), b"go\n")
        return sum(int(child.stdout.readline()) for child in pair)

    found = speeds({"two threads": ours(20_000_000, 2, **BASIC), "two processes": both})
    for child in pair:
        child.communicate()
    report(found, "hands/s", ("two threads", "two processes"))


def peak_megabytes(*words: str) -> float:
    child = subprocess.Popen([sys.executable, "-m", "sim", *words], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0
    return usage.ru_maxrss / 1024


def memory() -> None:
    run = ("simulate", "--bidder", "points", "--player", "basic", "-n")
    peak_megabytes(*run, "1")
    found = {f"{hands} hands": peak_megabytes(*run, hands) for hands in ("10M", "1000M")}
    report(found, "MB", ("1000M hands", "10M hands"))


def whole_process(*words: str) -> Job:
    return lambda: bool(subprocess.run([sys.executable, *words], check=True, capture_output=True))


def seconds(jobs: dict[str, Job], rounds: int = ROUNDS) -> dict[str, float]:
    return {name: 1 / speed for name, speed in speeds(jobs, rounds).items()}


def start() -> None:
    ask = ("-m", "sim", "advise", "--up", "9h", "--seed", "1")
    jobs = {
        "import numba, pandas": whole_process("-c", "import numba, pandas"),
        "advise, round one": whole_process(*ask, "Jh Jd Ah 9c Ts", "--seat", "1"),
        "advise, round two": whole_process(*ask, "Jd Qd Ac 9c Ts", "--seat", "2", "--round", "2"),
    }
    report(seconds(jobs), "s", *((name, "import numba, pandas") for name in list(jobs)[1:]))


def review() -> None:
    """A ten-deal game in which every hand is known, so that every choice is graded."""
    computer = Computer(Lineup.read("target=30", None, None), 1)
    game = GameRecord(("North", "East", "South", "West"), computer.lineup.rules)
    for number in range(10):
        deal = GameDeal.of(game.next_dealer, computer.deal(number))
        while deal.story.seat:
            deal = GameDeal.of(deal.dealer, deal.story.after(computer.move(deal, number)))
        game = dataclasses.replace(game, deals=(*game.deals, deal))
    with tempfile.TemporaryDirectory() as folder:
        write_document(game_data(game), path := f"{folder}/game.egn")
        jobs = {
            "advise": whole_process("-m", "sim", "advise", "Jh Jd Ah 9c Ts", "--up=9h", "--seat=1"),
            "review": whole_process("-m", "sim", "review", path),
        }
        report(seconds(jobs, rounds=2), "s", ("review", "advise"))


def first_run() -> None:
    """Each command on an empty compile cache, and how soon Ctrl-C ends a run."""
    found, command = {}, [sys.executable, "-m", "sim"]
    advice = ["advise", "Jh Jd Ah 9c Ts", "--up", "9h", "--seat", "1"]
    for words in (["simulate"], advice, ["match", "sampler", "learned", "-n", "1"]):
        with tempfile.TemporaryDirectory() as cache:
            began, cold = time.perf_counter(), os.environ | {"EUCHRE_SIM_CACHE": cache}
            subprocess.run([*command, *words], check=True, capture_output=True, env=cold)
            found[f"first {words[0]}"] = time.perf_counter() - began
    simulate(1)
    child = subprocess.Popen([*command, "simulate", "-n", "1e12"], stdout=subprocess.PIPE)
    time.sleep(3)
    began = time.perf_counter()
    child.send_signal(signal.SIGINT)
    assert b"PARTIAL" in child.communicate()[0]
    report(found | {"Ctrl-C to exit": time.perf_counter() - began}, "s")


def advice_seconds(position: Position) -> float:
    def job() -> bool:
        return bool(advise(**position.keywords(), precision=0.02, seed=1, progress=False))

    return seconds({"": job}, rounds=1)[""]


def positions() -> None:
    """Any turn of a simulated hand that has a choice, against the opening bid."""
    turns = [list(positions_in(row, Rules())) for row in simulate(200, seed=1).rows().itertuples()]
    choices = [position for hand in turns for position, _ in hand if len(position.moves()) > 1]
    bids = [position for position in choices if position.question == "bid"]
    opening = [advice_seconds(hand[0][0]) for hand in turns[:100]]
    found = {"median opening bid": float(np.median(opening))}
    for name, among in (("any position", choices), ("bids alone", bids)):
        times = [advice_seconds(position) for position in random.Random(1).sample(among, 200)]
        found |= {f"{name}, 95th percentile": float(np.percentile(times, 95))}
        found |= {f"{name}, slowest": max(times)}
    report(found, "s", *((name, "median opening bid") for name in list(found)[1:]))


SECTIONS = {
    section.__name__: section
    for section in (memory, engine, strong, threads, start, review, first_run, positions)
}

if __name__ == "__main__":
    for wanted in sys.argv[1:] or SECTIONS:
        print(f"\n{wanted}")
        SECTIONS[wanted]()
