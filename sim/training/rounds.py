"""Making `solved` and `learned` fit each other: python -m sim.training.rounds FOLDER

Each round solves the bidding for the latest player, and refines the player on those auctions, until
neither gains. Longer runs of each make the files to ship. Run it again to go on after a stop.
"""

import sys
from pathlib import Path

from ..policies.bidding.solved import SOLVED_RULES
from ..policies.bidding.table import nearest_bid_table
from ..policies.policy import Bidder
from ..policies.sides import SideLike
from ..questions.match.question import match
from ..results.estimate import Estimate
from .bidding import train_bidding
from .play import train_play

ROUND_DEALS, REFINING_DEALS, JUDGING_DEALS = "10M", "16M", "3M"
LONG_RUNS, FINAL_DEALS = {"learned-long": "360M", "learned": "200M"}, "60M"
NO_GAIN = 0.001  # points a hand
_JUDGING_SEED = 1000


def _solved(folder: Path, name: str, player: Path, deals: str, seed: int) -> Bidder:
    paths = {rule: folder / f"{name}-{rule}.npz" for rule in SOLVED_RULES}
    for rule, path in paths.items():
        if not path.exists():
            train_bidding(path, deals, rules=rule, player=player, seed=seed)
    return nearest_bid_table(name, paths)


def _gain(what: str, new: SideLike, old: SideLike) -> float:
    leads: dict[str, Estimate] = {
        rule: match(new, old, deals=JUDGING_DEALS, rules=rule, seed=_JUDGING_SEED).points
        for rule in SOLVED_RULES
    }
    told = (f"{lead.mean:+.4f} ± {lead.margin:.4f} under {rule}" for rule, lead in leads.items())
    print(f"{what} gains {' and '.join(told)}", flush=True)
    return sum(lead.mean for lead in leads.values()) / len(leads)


def fit_together(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    player, number = folder / "learned-0.npz", 0
    if not player.exists():
        train_play(player, bidder="points", seed=1)
    bidder, gains = _solved(folder, "solved-0", player, ROUND_DEALS, 100), [NO_GAIN]
    while max(gains) >= NO_GAIN:
        number += 1
        refined = folder / f"learned-{number}.npz"
        if not refined.exists():
            train_play(refined, REFINING_DEALS, bidder=bidder, start=player, seed=1 + number)
        gains = [_gain(refined.stem, (bidder, refined), (bidder, player))]
        solved = _solved(folder, f"solved-{number}", refined, ROUND_DEALS, 100 + number)
        gains.append(_gain(solved.name, (solved, refined), (bidder, refined)))
        player, bidder = refined, solved
    for seed, (name, deals) in enumerate(LONG_RUNS.items(), 2 + number):
        if not (shipped := folder / f"{name}.npz").exists():
            train_play(shipped, deals, bidder=bidder, start=player, seed=seed)
        player = shipped
    final = _solved(folder, "solved", shipped, FINAL_DEALS, 200)
    _gain(final.name, (final, shipped), (bidder, shipped))


if __name__ == "__main__":
    fit_together(Path(sys.argv[1]))
