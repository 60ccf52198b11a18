"""Whether every legal position is answered, and how much the dearest ones cost.

python benchmarks/positions.py [COUNT] [TABLE]
"""

import random
import sys
import time
from collections.abc import Iterator
from typing import Any

import numpy as np

from sim import EuchreError, Game, advise

CHOICES = (
    ("stick", "redeal", "redeal-by=same"),
    ("", "", "canadian"),
    ("", "", "must-hold-trump"),
    ("", "super-euchre", "lone-euchre=4", "lone-march=5"),
    ("", "loner-lead=loner"),
    ("", "defend-alone", "defend-alone=any"),
    ("", "go-under", "go-under", "go-under=same", "farmer"),
    ("", "", "misdeal=farmer", "misdeal=ace-no-face"),
)


def random_positions(luck: random.Random) -> Iterator[dict[str, Any]]:
    """Twenty from each set of rules. Half of the bids are passes, so that auctions run long."""
    while True:
        rules, found = ",".join(filter(None, map(luck.choice, CHOICES))), list[dict[str, Any]]()
        while len(found) < 400:
            game = Game(rules, luck.getrandbits(32))
            while not game.over:
                found.append(game.position | {"score": None})
                passes = "pass" in game.legal and luck.random() < 0.5
                game.play("pass" if passes else luck.choice(game.legal))
        yield from luck.sample(found, 20)


def main(count: int = 2000, table: str | None = None) -> None:
    timed, refused, warmed = [], 0, set()
    for _, position in zip(range(count), random_positions(random.Random(1)), strict=False):
        asked: dict[str, Any] = {"table": table, "deals": 2000, "seed": 1, **position}
        asked["progress"] = False
        try:
            if position["rules"] not in warmed:  # a bidding table is made once for new rules
                warmed.add(position["rules"])
                advise(**asked)
            began = time.process_time()
            advise(**asked, threads=1)
            timed.append((time.process_time() - began, position))
        except EuchreError as error:
            refused += 1
            print("Refused:", position, error)
    median = np.median([seconds for seconds, _ in timed])
    print(f"{len(timed)} answered and {refused} refused; the median takes {median:.3f} s")
    for seconds, position in sorted(timed, key=lambda pair: -pair[0])[:5]:
        print(f"{seconds / median:.1f} times:", {k: v for k, v in position.items() if v})


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]), *sys.argv[2:3])  # type: ignore[arg-type]
