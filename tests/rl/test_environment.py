import numpy as np
import pytest

from sim import EuchreError, Game
from sim.rl import ACTIONS, env

checks = pytest.importorskip("pettingzoo.test")


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "rules",
    [
        "redeal",
        "stick,defend-alone,go-under,misdeal=farmer,hands=8",
        "joker,partners-best",
        "no-trump",
    ],
)
def test_pettingzoos_own_checks(rules):
    checks.api_test(env(rules=rules), num_cycles=300)
    checks.seed_test(lambda: env(rules=rules))


@pytest.mark.parametrize("reward", ["game", "points"])
def test_it_is_the_game_of_that_seed(reward):
    table, game, draw = env("stick", reward=reward), Game("stick", 3), np.random.default_rng(1)
    table.reset(seed=3)
    earned = dict.fromkeys(table.agents, 0)
    for agent in table.agent_iter():
        seen, gain, over, _, _ = table.last()
        earned[agent] += gain
        legal = np.flatnonzero(seen["action_mask"])
        assert {ACTIONS[action] for action in legal} == {*game.legal}
        table.step(action := None if over else draw.choice(legal))
        if not over:
            game.play(ACTIONS[action])
    lead = game.score[0] - game.score[1]
    lead = lead if reward == "points" else np.sign(lead)
    assert [*earned.values()] == [lead, -lead] * 2


def test_no_seat_sees_another_hand_or_the_dealers_discard():
    def seen(discard):
        table = env()
        table.reset(seed=1)
        for place in (1, discard):
            table.step(np.flatnonzero(table.last()[0]["action_mask"])[place])
        return [table.observe(agent)["observation"] for agent in table.agents]

    one, other = seen(0), seen(1)
    assert [(a == b).all() for a, b in zip(one, other, strict=True)] == [True] * 3 + [False]
    assert one[0].sum() == 5 + 1 + 1 + 1  # its cards, the upcard, its seat and the bid


def test_an_illegal_action_is_refused():
    table = env()
    table.reset(seed=1)
    for action in (0, -1, len(ACTIONS), None):
        with pytest.raises(EuchreError, match="action_mask"):
            table.step(action)


def test_pettingzoos_own_check_of_rendering_passes(capsys):
    from pettingzoo.test import render_test

    render_test(env)
    assert "player_0 to move" in capsys.readouterr().out
