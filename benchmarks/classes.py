"""Classes of hands, policies in any Python and stepping, each beside its rival in one run.

python benchmarks/classes.py [SECTION ...]
"""

import math
import random
import subprocess
import sys
from typing import Any

import numpy as np
from speed import BASIC, Job, open_spiel, ours, report, speeds

from sim import ALONE, CALL, PASS, USUAL, BidView, Game, advise, bidder, chart, simulate, study

RARE = "trumps == 3 and right and left and side_aces == 2 and hand & TRUMP & ACES"


def agreement() -> None:
    """A class of 15 hands at seat 2, each weighed by how often seat 1 passes before it."""
    trumps = ["Jh", "Jd", "Ah", "Kh", "Qh", "Th"]
    hands = [f"{a} {b} Ac As Ad" for place, a in enumerate(trumps) for b in trumps[:place]]
    passes = "passed=maker.seat != 1 or round != 1"
    runs = (simulate(200_000, give={2: h}, up="9h", measure=passes, seed=1) for h in hands)
    weights = np.array([run.measures["passed"].mean for run in runs])
    weights /= weights.sum()
    each = [advise(h, "9h", 2, deals=400_000, seed=100 + n) for n, h in enumerate(hands)]
    found = study(2, "9h", where="trumps == 2 and side_aces == 3", deals=6_000_000, seed=2)
    for option in found.options:
        name = {"call": "h", "alone": "h alone"}.get(option.option, "pass")
        points = [o.points for advice in each for o in advice.options if o.option == name]
        margin = math.hypot(*weights * [one.margin for one in points])
        mean = weights @ [one.mean for one in points]
        print(f"{option.option}: study {option.points:+.4f}, advise {mean:+.4f} ± {margin:.4f}")


def _process(*words: str) -> Job:
    def run() -> float:
        subprocess.run([sys.executable, "-m", "sim", *words], check=True, capture_output=True)
        return 1

    return run


def rare() -> None:
    asked = ("--seat", "1", "--up", "9h", "--precision", "0.01", "--seed", "1")
    jobs = {
        "advise": _process("advise", "Jh Qh Ac 9c Ts", *asked),
        "study": _process("study", "--where", RARE, *asked),
    }
    print(f"One hand in {1 / study(1, '9h', where=RARE, deals=1000).share.mean:,.0f}")
    report({name: 1 / speed for name, speed in speeds(jobs).items()}, "s", ("study", "advise"))


def measures() -> None:
    own: dict[str, Any] = {
        "where": "maker.trumps >= 3 and not alone",
        "measure": {"help": "partner.trumps", "set": "euchred and maker.side_aces == 0"},
    }
    jobs = {"plain": ours(10_000_000, **BASIC), "own": ours(10_000_000, **BASIC, **own)}
    report(speeds(jobs), "hands/s", ("own", "plain"))


def python() -> None:
    from sklearn.linear_model import LogisticRegression

    def traits(view: BidView) -> Any:
        return np.column_stack([view.trumps, view.right, view.left, view.side_aces])

    examples = np.random.default_rng(1).integers([6, 2, 2, 4], size=(1000, 4))
    answers = np.array([PASS, CALL, ALONE])[np.digitize(examples @ [2, 1, 1, 1], [7, 10])]
    model = LogisticRegression(max_iter=1000).fit(examples, answers)
    bidders = {
        "scikit-learn, batched": bidder(lambda view: model.predict(traits(view)), batch=True),
        "uncompiled": bidder(lambda view: CALL if view.trumps >= 3 else PASS, compile=False),
        "compiled, with USUAL": bidder(lambda view: CALL if view.trumps >= 3 else USUAL),
    }
    jobs = {name: ours(100_000, bidder=each, player="basic") for name, each in bidders.items()}
    report(speeds(open_spiel() | jobs), "hands/s", *((name, "OpenSpiel") for name in jobs))


def steps() -> None:
    """OpenSpiel's count includes the cards that it deals, a step each."""
    import pyspiel

    def game() -> float:
        moves = 0
        for seed in range(1000):
            game = Game("stick", seed)
            while not game.over:
                game.play(random.choice(game.legal))
                moves += 1
        return moves

    def rival(rules: Any = pyspiel.load_game("euchre")) -> float:  # noqa: B008 (it cannot change)
        moves = 0
        for _ in range(10_000):
            state = rules.new_initial_state()
            while not state.is_terminal():
                state.apply_action(random.choice(state.legal_actions()))
                moves += 1
        return moves

    report(speeds({"Game": game, "OpenSpiel": rival}), "steps/s", ("Game", "OpenSpiel"))


def page() -> None:
    for rules in ("redeal", "stick"):
        loss = chart(rules=rules, table="strong", seed=1).loss
        print(f"{rules}: the page loses {loss:.4f} points a hand")


SECTIONS = {each.__name__: each for each in (agreement, rare, measures, python, steps, page)}

if __name__ == "__main__":
    for name in sys.argv[1:] or SECTIONS:
        print(f"\n{name}")
        SECTIONS[name]()
