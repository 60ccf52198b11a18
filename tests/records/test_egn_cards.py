"""Games with the joker, partner's best and no-trump, written and read back."""

import random

import pytest

from sim import Game, fit, review
from sim.records.reading import read_records

MIXES = [
    "joker,defend-alone,go-under,target=30",
    "stick,joker=hearts,partners-best,target=30",
    "stick,no-trump,partners-best=blind,lone-must-march,target=30",
]


def played(rules, path):
    game, draw = Game(rules, 2), random.Random(1)
    while not game.over:
        game.play(draw.choice(game.legal) if draw.random() < 0.4 else game.usual())
    game.save(path)
    return game


@pytest.mark.parametrize("rules", MIXES)
def test_a_game_is_read_back_whole(rules, tmp_path):
    game = played(rules, path := tmp_path / "game.egn")
    _, (read,), errors = read_records(path)
    assert (errors, read.warnings) == ([], [])
    assert [deal.story for deal in read.game.deals] == [d.story for d in game._game.record.deals]


@pytest.mark.slow
@pytest.mark.parametrize("rules", MIXES)
def test_it_is_reviewed_and_fitted(rules, tmp_path):
    played(rules, path := tmp_path / "game.egn")
    result = review(path, deals=40, seed=1)
    (game,) = result.games
    questions = {decision.grade.position.question for decision in game.decisions}
    assert (game.ungraded, "give" in questions) == (0, "partners-best" in rules)
    result.annotate(tmp_path / "copy.egn")
    assert fit(tmp_path / "copy.egn", seed=1).likelihood["club"].mean > -3
