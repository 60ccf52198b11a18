"""Making the network by which `solved` bids for the game: python -m sim.training.game FOLDER

It starts from the network for house rules. Each round solves the worths by the last round's shares
of results, and trains on scores drawn from them. To ship it, copy `solved-game.npz` to `presets`.
"""

import dataclasses
import functools
import random
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np

from ..compiling.structs import Array
from ..model.parse.numbers import read_threads
from ..model.rules import Rules
from ..policies.bidding.network import SHARES
from ..policies.bidding.score.stakes import words_for
from ..policies.bidding.score.worths import LOSE_TWO, ROUGH_SHARES, WIN_TWO, Worths, solve_worths
from ..policies.bidding.table import auction_rules
from ..policies.bidding.terms import GAME_NETWORK, HOUSE_NETWORK, Termed
from ..policies.policy import PRESETS
from ..run.chunks import Runner
from .auctions import at_stake_by
from .house import drawn_rules
from .terms import Setting, train_terms

# The file, its deals, and where in the schedule it begins.
ROUNDS = (("first-round", 15_000_000, 0.3), ("solved-game", 75_000_000, 0.4))
_KINDS_OF_GAME, _PLAIN, _LEAST_WEIGHT = 300, 0.55, 0.05
_ENDS = [(10, 0)] * 7 + [(5, 0), (15, 0), (0, 6)]  # the target, and the most hands


def _some_rules(luck: random.Random, kind: int) -> Rules:
    plain = Rules(stick_the_dealer=luck.random() < 0.5)
    return plain if luck.random() < _PLAIN else drawn_rules(kind)


def score_drawer(
    network: Termed, some_rules: Callable[[random.Random, int], Rules] = _some_rules
) -> Callable[[int], Setting]:
    """`some_rules` must give few different ones for each kind of game, as each is solved."""

    @functools.cache
    def solved(rules: Rules) -> tuple[Worths, Array]:
        """A score is drawn the more often, the more a hand matters there."""
        worths, _ = solve_worths(rules, network)
        swing = worths.wins[..., WIN_TWO] - worths.wins[..., LOSE_TWO]
        return worths, np.cumsum((swing + _LEAST_WEIGHT) * worths.terms.any(axis=-1))

    def draw(number: int) -> Setting:
        luck = random.Random(number)
        kind = luck.randrange(_KINDS_OF_GAME)
        rules = some_rules(luck, kind)
        target, hands = _ENDS[kind % len(_ENDS)]
        game = dataclasses.replace(rules, target=target, hands=hands)
        worths, weights = solved(game)
        place = np.searchsorted(weights, luck.random() * weights[-1], "right")
        state = np.unravel_index(place, worths.terms.shape[:-1])
        word = int(words_for(worths.wins[state][None], game)[0])
        at_stake = at_stake_by(worths.points[state], word, rules)
        return Setting(auction_rules(rules), at_stake, worths.terms[state].astype(np.float32))

    return draw


def solve_for_the_game(folder: Path, runner: Runner) -> None:
    folder.mkdir(exist_ok=True)
    network = Termed.read(PRESETS / "solved-house.npz", HOUSE_NETWORK)
    network.base[SHARES:][: len(ROUGH_SHARES)] = ROUGH_SHARES
    network.changes[:, SHARES:][:, : len(ROUGH_SHARES)] = 0
    for seed, (name, deals, begin) in enumerate(ROUNDS, 1):
        if not (path := folder / f"{name}.npz").exists():
            settings = {"command": "python -m sim.training.game", "seed": seed, "deals": deals}
            train_terms(path, GAME_NETWORK, network, begin, score_drawer(network), settings, runner)
        network = Termed.read(path, GAME_NETWORK)


if __name__ == "__main__":
    solve_for_the_game(Path(sys.argv[1]), Runner(read_threads(None), True))
