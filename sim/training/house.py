"""Making what the house rules need: python -m sim.training.house

In the package's `presets`, it writes whichever is missing: `learned`'s weights for a lone defence,
partner's best and no-trump, the values of claims, and the network that solves the bidding. Each is
made with those before it.
"""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ..model.parse.numbers import read_threads
from ..model.rules import Rules
from ..policies.bidding.table import auction_rules
from ..policies.bidding.terms import HOUSE_NETWORK, TERMED_SIZE, Termed
from ..policies.policy import PRESETS
from ..run.chunks import Runner
from .bidding import first_weights
from .claims import measure_claims
from .play import train_play
from .special_hands import SPECIAL_HANDS
from .terms import Setting, train_terms

SPECIAL_DEALS, CLAIM_DEALS, NETWORK_DEALS, _SEED = "20M", 24_000_000, 100_000_000, 1
_OFTEN = 0.22  # how likely each rule is to be in force
_SHAPES: dict[str, Sequence[Any]] = {
    "redeal_by": ["same"],
    "lone_euchre": [4],
    "canadian_loner": [True],
    "loner_lead": ["loner"],
    "defend_alone": ["loner", "any"],
    "go_under": ["same", "three"],
    "must_hold_trump": [True],
    "super_euchre": [True],
    "lone_march": [2, 3, 5, 5, 6, 8, 10],
}


def drawn_rules(number: int) -> Rules:
    luck = random.Random(number)
    some = {
        field: luck.choice(values) for field, values in _SHAPES.items() if luck.random() < _OFTEN
    }
    return auction_rules(Rules(stick_the_dealer=luck.random() < 0.5, **some))


def solve_house_rules(path: Path, deals: int, runner: Runner) -> None:
    start = Termed.within(np.zeros(TERMED_SIZE, np.float32))
    start.base[:] = first_weights(_SEED)
    settings = {"command": "python -m sim.training.house", "seed": _SEED, "deals": deals}
    train_terms(path, HOUSE_NETWORK, start, 0, lambda n: Setting(drawn_rules(n)), settings, runner)


def make_for_house_rules(folder: Path, runner: Runner) -> None:
    for name in SPECIAL_HANDS:
        if not (file := folder / f"{name}.npz").exists():
            train_play(file, SPECIAL_DEALS, start=PRESETS / "learned.npz", special=name, seed=_SEED)
    if not (file := folder / "claims.npz").exists():
        measure_claims(file, CLAIM_DEALS, _SEED, runner)
    if not (file := folder / "solved-house.npz").exists():
        solve_house_rules(file, NETWORK_DEALS, runner)


if __name__ == "__main__":
    make_for_house_rules(PRESETS, Runner(read_threads(None), True))
