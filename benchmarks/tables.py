"""Whether the commands agree at one table, whether their intervals hold, and what they cost.

    python benchmarks/tables.py [SECTION ...]

`totals` needs recorded games, in the folder that $RECORDS names.
"""

import io
import os
import random
import shlex
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

import sim
from sim.compiling.cache import folder
from sim.engine.game.cardsets import under_trump
from sim.model.cards import bits
from sim.model.parse.cards import read_cards
from sim.policies.builtin import named_people
from sim.policies.people.model import People
from sim.results import scorebook
from sim.results.estimate import Estimate, difference, mean_of
from sim.table.practice import sit_down

HERE, EARLIER = Path(__file__).resolve().parent.parent, "bafac9c"
QUIET: dict[str, Any] = {"progress": False}


def positions(count: int, rules: str, only_bids: bool = False) -> list[dict[str, Any]]:
    """Real choices in games of club players, each with its score."""
    found: list[dict[str, Any]] = []
    while len(found) < 10 * count:
        game = sim.Game(rules, len(found))
        while not game.over:
            if len(game.legal) > 1 and ("pass" in game.legal or not only_bids):
                found.append(game.position)
            game.play(game.usual("club", "club"))
    return random.Random(1).sample(found, count)


def named() -> None:
    """The default, against naming club in the three other seats."""
    same = []
    for number, position in enumerate(positions(200, "stick")):
        asked: dict[str, Any] = {"deals": 1000, "seed": number, **position, **QUIET}
        asked |= {"score": None} if number % 2 else {}
        seats = [seat == position["seat"] for seat in (1, 2, 3, 4)]
        bidder, player = ([own if so else "club" for so in seats] for own in ("solved", "learned"))
        outright = sim.advise(**asked, bidder=bidder, player=player)
        same.append(sim.advise(**asked).options == outright.options)
    print(f"{sum(same)} of {len(same)} have the very same values")


def _errors_told(name: str, gaps: list[Estimate]) -> None:
    errors = np.array([gap.mean / gap.stderr for gap in gaps if gap.stderr])
    within = mean_of(np.abs(errors) < 1.96)
    print(
        f"{name}: {within:.1%} of {len(errors)} within their errors; worst {abs(errors).max():.1f}"
    )


def _lead(options: Any, first: str, second: str, measure: str = "behind_best") -> Estimate:
    found = {option.option: getattr(option, measure) for option in options}
    return difference(found[second], found[first])


def agree() -> None:
    """Hints in games against club players, beside their review and `advise`. Then `study`."""
    gaps: dict[str, list[Estimate]] = {"hint and review": [], "advise and review": [], "study": []}
    for seed in range(6):
        with tempfile.TemporaryDirectory() as home:
            path, hints, luck = f"{home}/game.egn", {}, random.Random(seed)
            with sit_down(out=path, table="club", rules="stick", seed=seed) as game:
                while not game.over:
                    if game.turn is None:
                        game.deal_next()
                    elif not game.step():
                        hint = game.hint(0)
                        hints[repr(hint.to_dict()["position"])] = hint
                        game.play(0, luck.choice([*game.legal]))
                game.save()
            (reviewed,) = sim.review(path, who="You", seed=seed + 10, **QUIET).games
        for decision in (each.to_dict() for each in reviewed.decisions):
            if decision["move"] != decision["best"]:
                asked = decision["position"] | QUIET | {"table": decision["table"], "seed": seed}
                advice = sim.advise(**asked, rules="stick", deals=8000)
                hint, cost = hints[repr(decision["position"])], Estimate(**decision["win_cost"])
                for name, found in (("hint and review", hint), ("advise and review", advice)):
                    lead = _lead(found.options, decision["best"], decision["move"])
                    gaps[name].append(difference(lead, cost))
    for position in positions(120, "stick", True):
        if str(position.get("bids") or "").count("pass") < 4 and len(gaps["study"]) < 180:
            gaps["study"] += _study_gaps(position)
    for name, found in gaps.items():
        _errors_told(name, found)


def _study_gaps(position: dict[str, Any]) -> Iterator[Estimate]:
    hand, (up,), seat = read_cards(position["hand"]), read_cards(position["up"]), position["seat"]
    dealt = under_trump(bits(hand), up.suit)
    asked: dict[str, Any] = {"rules": "stick", "deals": 8000, **QUIET}
    studied = sim.study(seat, str(up), where=f"dealt == {dealt}", seed=1, **asked)
    advice = sim.advise(position["hand"], str(up), seat, seed=2, **asked)
    points = {option.option: option.points for option in advice.options}
    names = {"pass": "pass", "call": str(up)[1], "alone": f"{str(up)[1]} alone"}
    return (difference(each.points, points[names[each.option]]) for each in studied.options)


def _coverage(name: str, runs: list[list[Estimate]]) -> None:
    """Each run's interval, against the mean of the other runs.

    The best option is behind itself by just 0, which is no estimate, and is left out.
    """
    hits = []
    for same in zip(*runs, strict=True):
        total, others = sum(each.mean for each in same), len(same) - 1
        if np.ptp([each.mean for each in same]) > 1e-9:
            room = (1 + 1 / others) ** 0.5
            shown = (each for each in same if each.mean or each.margin)
            hits += [abs(e.mean - (total - e.mean) / others) <= e.margin * room for e in shown]
    print(f"{name}: {np.mean(hits):.1%} of {len(hits)} intervals hold", flush=True)


def totals() -> None:
    path = Path(os.environ["RECORDS"]) / "comeback.egn"
    games = [sim.review(path, who="South", seed=seed, **QUIET).games[0] for seed in range(30)]
    chair = games[0].players.index("South")
    for measure in ("points", "win"):
        found = [game._total(chair, measure) for game in games]
        means, margin = [each.mean for each in found], np.mean([each.margin for each in found])
        print(f"from {min(means):.3f} to {max(means):.3f}, each ± {margin:.3f}", end="; ")
        _coverage(measure, [[each] for each in found])


def _estimates(found: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[Any, Estimate]]:
    """Every one in a command's JSON, by where it stands."""
    if isinstance(found, dict) and "stderr" in found:
        yield from [(path, Estimate(**found))] if found["stderr"] is not None else []
    elif isinstance(found, dict):
        for key in found.keys() - {"why", "robust"}:  # each run chooses its own
            yield from _estimates(found[key], (*path, key))
    elif isinstance(found, list):
        for place, item in enumerate(found):
            name = item.get("option", place) if isinstance(item, dict) else place
            yield from _estimates(item, (*path, name))


def intervals() -> None:
    """Every estimate in each command's JSON, under 30 seeds."""
    hand = ("Jh Qh Ac 9c Ts", "9h")
    questions: dict[str, Callable[..., Any]] = {
        "simulate": lambda **k: sim.simulate("50k", by="seat", **k),
        "simulate --games": lambda **k: sim.simulate(games=3000, table="club", **k),
        "compare": lambda **k: sim.compare("stick", "redeal", "50k", table="casual", **k),
        "match": lambda **k: sim.match("club", "casual", "points", games=1000, **k),
        "equity": lambda **k: sim.equity("200k", **k),
        "advise": lambda **k: sim.advise(*hand, 2, round=2, deals=4000, **k),
        "advise a card": lambda **k: sim.advise(*hand, 1, bids="p order", deals=4000, **k),
        "study": lambda **k: sim.study(1, where="trumps == 3", by="side_aces", deals=8000, **k),
        "chart": lambda **k: sim.chart(2, "Q", deals="60k", **k),
        "sweep": lambda **k: sim.sweep("points", "call.next", "12:14", deals="20k", **k),
    }
    for name, ask in questions.items():
        runs = [dict(_estimates(ask(seed=seed, **QUIET).to_dict())) for seed in range(0, 60, 2)]
        shared = [key for key in runs[0] if all(key in run for run in runs)]
        _coverage(name, [[run[key] for key in shared] for run in runs])


def chances() -> None:
    """The chances of winning are the same for every seed, so here their own deals are varied."""
    asked, runs = positions(12, "stick", True), []
    scorebook.folder = lambda: None  # type: ignore[assignment, attr-defined]
    for seed in range(20):
        scorebook._SEED = seed
        found = [sim.advise(**each, deals=10_000, seed=seed, **QUIET).options for each in asked]
        runs.append([sorted(options, key=lambda option: option.option) for options in found])
    _coverage("win", [[option.win for each in run for option in each] for run in runs])
    _coverage("behind", [[option.behind_best for each in run for option in each] for run in runs])


def _seconds(position: dict[str, Any], *more: str, tree: Path = HERE) -> float:
    """Of processor time, for the whole process."""
    given = {key: value for key, value in position.items() if value not in (None, "")}
    words = [given.pop("hand"), *more]
    for key, value in given.items():
        value = "{}-{}".format(*value) if isinstance(value, list | tuple) else value
        words += [f"--{key.replace('_', '-')}", str(value)]
    command, before = [sys.executable, "-m", "sim", "advise", *words, "--seed=1"], os.times()
    ended = subprocess.run(command, cwd=tree, capture_output=True)
    assert not ended.returncode, f"{shlex.join(command)}: {ended.stderr!r}"
    return sum(os.times()[2:4]) - sum(before[2:4])


def _ratios_told(name: str, pairs: list[tuple[float, float]]) -> None:
    now, then = np.array(pairs).T
    print(
        f"{name}: {np.median(now):.2f} s beside {np.median(then):.2f} in the median; "
        f"{now.sum() / then.sum():.2f} times in all, and {max(now / then):.2f} at worst",
        flush=True,
    )


def speed() -> None:
    """The default `advise` beside the release before it."""
    packed = subprocess.check_output(["git", "archive", EARLIER], cwd=HERE)
    (earlier := Path(tempfile.gettempdir()) / f"euchre-sim-{EARLIER}").mkdir(exist_ok=True)
    with tarfile.open(fileobj=io.BytesIO(packed)) as files:
        files.extractall(earlier, filter="data")
    for name, only_bids in (("bids", True), ("any moment", False)):
        asked = [each | {"score": None} for each in positions(12, "stick", only_bids)]
        for each in asked[:6]:  # so that both have compiled
            _seconds(each, "-n", "9"), _seconds(each, "-n", "9", tree=earlier)
        _ratios_told(name, [(_seconds(each), _seconds(each, tree=earlier)) for each in asked])


def _forget_chances() -> None:
    for book in (folder() or HERE).glob("scores-*.npz"):
        book.unlink()


def score() -> None:
    """With a score beside without: as they come, and with nothing kept at a table from `fit`."""
    with tempfile.TemporaryDirectory() as home:
        ours = People("ours", {**named_people("club").values, "bid.next": 1})
        (path := Path(home) / "ours.toml").write_text(ours.as_toml(""), encoding="utf-8")
        for rules in ("stick", "redeal,canadian,lone-euchre=4", "stick,hands=8,defend-alone"):
            asked, pairs, firsts = positions(20, rules, True), [], []
            _seconds(asked[0], "-n", "9")
            _forget_chances()
            for number, each in enumerate(asked):
                plain = each | {"score": None, "hands_left": None}
                table = ("--table", ("club", "strong", "casual")[number % 3])
                pairs.append((_seconds(each, *table), _seconds(plain, *table)))
            for each in asked[:4]:
                _forget_chances()
                plain, table = each | {"score": None, "hands_left": None}, ("--table", str(path))
                firsts.append((_seconds(each, *table), _seconds(plain, *table)))
            _ratios_told(rules, pairs)
            _ratios_told("  the first at a new table", firsts)


SECTIONS: dict[str, Callable[[], None]] = {
    each.__name__: each for each in (named, agree, totals, intervals, chances, speed, score)
}

if __name__ == "__main__":
    for wanted in sys.argv[1:] or SECTIONS:
        print(f"\n{wanted}", flush=True)
        SECTIONS[wanted]()
