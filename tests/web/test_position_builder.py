import random

import pytest

from sim import Game
from sim.model.parse.rules import read_rules
from sim.web.position_builder import next_steps


def offered(built):
    steps = [*built["claims"], *built["cards"]]
    return steps + [s for turn in built["auction"] if turn["said"] is None for s in turn["steps"]]


@pytest.mark.parametrize("rules", ["redeal", "stick,canadian,defend-alone=any,must-hold-trump"])
def test_every_step_that_is_offered_can_be_taken(rules):
    draw, longest = random.Random(1), 0
    for seat in (1, 2, 3, 4) * 2:
        built = next_steps(read_rules(rules), {"hand": "Jh Qh Ac 9c Ts", "up": "9h", "seat": seat})
        while steps := offered(built):
            assert built["ready"] == (built["turn"] == seat) or built["tricks"]
            built = next_steps(read_rules(rules), draw.choice(steps)["keywords"])
        longest = max(longest, len(built["tricks"]))
    assert longest == 5


def test_every_card_that_is_really_played_was_on_offer():
    game, rules, draw = Game("stick", 2), read_rules("stick"), random.Random(2)
    before = {}
    while not game.over:
        position = {key: value for key, value in game.position.items() if key != "rules"}
        built = next_steps(rules, position)
        assert built["ready"]
        if built["question"] == "card":
            assert {step["label"] for step in built["cards"]} == {*game.legal}
            if "played" in position:
                before = next_steps(rules, built["back"])
                assert built["keywords"] in [step["keywords"] for step in before["cards"]]
        game.play(draw.choice(game.legal))
    assert before
