"""Making fitted people lose as much by their moves as the recorded ones did, and no more.

A fit explains by chance whatever its terms miss. But much of that is skill, so people who play by
the fitted chances blunder more than those who were recorded. All of their weights are scaled up
until the two lose the same on the same decisions.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ..engine.search.layouts import LAYOUT_WIDTH
from ..model.cards import bits
from ..model.game import GameRecord
from ..model.order import Move
from ..model.position import Position
from ..policies.lineup import Lineup
from ..policies.people.model import People
from ..policies.sides import Side
from ..policies.table import Table
from ..questions.advise.advisor import Advisor
from ..questions.advise.effort import Effort, Judging
from ..questions.advise.packing import move_chances
from ..questions.review.choices import choices_in
from ..questions.review.grading import at_its_score
from ..run.chunks import Runner

MOVE_KINDS = ("bid", "play")
_DEALS, _BY_POINTS = 4096, Judging(("points",), "points")
_FIRMEST, _HALVINGS = 4.0, 10


class Valued(NamedTuple):
    """A recorded decision, with the points that each option loses."""

    position: Position
    move: Move
    losses: dict[str, float]

    @property
    def kind(self) -> str:
        return MOVE_KINDS[self.position.question != "bid"]

    @property
    def lost(self) -> float:
        return self.losses[str(self.move)]


def valued_decisions(
    games: Iterable[GameRecord], people: People, seed: int, runner: Runner
) -> list[list[Valued]]:
    """By deal, those whose hand is known, each at a table of these people."""
    table, found = Table([Side(people.bidder(), people.player())] * 3), list[list[Valued]]()
    for game in games:
        advisor = Advisor(table, game.rules, seed, Effort(_DEALS), runner, _BY_POINTS)
        for deal, score in zip(game.deals[: game.length], game.scores, strict=False):
            found.append([])
            for choice in choices_in(deal)[0]:
                if position := choice.positions.get(deal.story):
                    position = at_its_score(position, deal, score if game.has_end else None)
                    options = advisor.answer(position, why=False).options
                    losses = {option.option: option.behind_best.mean for option in options}
                    found[-1].append(Valued(position, choice.move, losses))
    return found


def expected_losses(people: People, decisions: Sequence[Valued]) -> list[float]:
    bidder, player = people.bidder(), people.player()
    every = {each.position.rules for each in decisions}
    lineups = {rules: Lineup(rules, [bidder] * 4, [player] * 4) for rules in every}
    found = []
    for position, _, losses in decisions:
        layout = np.zeros((1, LAYOUT_WIDTH), np.int32)
        layout[0, position.seat - 1] = bits(position.hand)
        chances = move_chances(position, lineups[position.rules], 0, layout)
        found.append(sum(chance * losses[str(move)] for move, chance in chances.items()))
    return found


def firmer(people: People, kind: str, times: float) -> People:
    def scaled(key: str, value: float) -> float:
        return round(value * times, 4) if key.startswith(kind) and "slip" not in key else value

    return People(people.name, {key: scaled(key, value) for key, value in people.values.items()})


def firmness(people: People, kind: str, decisions: Iterable[Valued]) -> float:
    """By halving the range, as firmer people lose less."""
    own = [each for each in decisions if each.kind == kind]
    low, high, lost = 1.0, _FIRMEST, sum(each.lost for each in own)
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        too_loose = sum(expected_losses(firmer(people, kind, middle), own)) > lost
        low, high = (middle, high) if too_loose else (low, middle)
    return round((low + high) / 2, 2)
