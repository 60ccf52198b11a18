"""Solving the bidding under the rules that change the cards: python -m sim.training.cards FOLDER

There is a network for each deck, which starts from `solved-game.npz`. Its first round is for
points, and its second for scores too. To ship them, copy `solved-joker.npz` and `solved-cards.npz`
to `presets`.
"""

import dataclasses
import random
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..model.parse.numbers import read_threads
from ..model.rules import Rules, changes_the_cards
from ..policies.bidding.features import CALL_WIDTH, SUIT_ROWS
from ..policies.bidding.terms import GAME_NETWORK, Termed
from ..policies.policy import PRESETS
from ..run.chunks import Runner
from .bidding import first_weights
from .game import score_drawer
from .house import drawn_rules
from .terms import Setting, train_terms

# The end of the file's name, its deals, where in the schedule it begins, and the share for scores.
ROUNDS = (("-for-points", 20_000_000, 0.15, 0.0), ("", 50_000_000, 0.35, 0.4))
NETWORKS = {"solved-cards": False, "solved-joker": True}  # whether the deck has a joker
_ALONE = 0.5  # how often no other house rule is in force


def card_rules(joker: bool, number: int) -> Rules:
    luck = random.Random(f"cards {number}")
    plain = Rules(stick_the_dealer=luck.random() < 0.5)
    rules = plain if luck.random() < _ALONE else drawn_rules(number)
    while not changes_the_cards(rules):
        drawn: dict[str, Any] = {
            "joker": luck.choice(["blind", "blind", "spades"]) if joker else "no",
            "partners_best": luck.choice(["no"] * (5 if joker else 3) + ["after", "blind"]),
            "no_trump": not joker and luck.random() < 0.55,
            "lone_must_march": luck.random() < 0.22,
        }
        rules = dataclasses.replace(rules, **drawn)
    return rules


def _drawer(network: Termed, joker: bool, for_scores: float) -> Callable[[int], Setting]:
    at_a_score = score_drawer(network, lambda _, kind: card_rules(joker, kind))

    def draw(number: int) -> Setting:
        scored = random.Random(f"scored {number}").random() < for_scores
        return at_a_score(number) if scored else Setting(card_rules(joker, number))

    return draw


def solve_for_the_cards(folder: Path, runner: Runner) -> None:
    folder.mkdir(exist_ok=True)
    for name, joker in NETWORKS.items():
        network, fresh = (
            Termed.read(PRESETS / "solved-game.npz", GAME_NETWORK),
            SUIT_ROWS * CALL_WIDTH,
        )
        network.base[fresh:] = first_weights(1)[fresh:] * (not joker)
        for seed, (ending, deals, begin, for_scores) in enumerate(ROUNDS, 1):
            if not (path := folder / f"{name}{ending}.npz").exists():
                settings = {"command": "python -m sim.training.cards", "seed": seed, "deals": deals}
                draw = _drawer(network, joker, for_scores)
                train_terms(path, GAME_NETWORK, network, begin, draw, settings, runner)
            network = Termed.read(path, GAME_NETWORK)


if __name__ == "__main__":
    solve_for_the_cards(Path(sys.argv[1]), Runner(read_threads(None), True))
