import random

import pytest

from sim import EuchreError, Game, advise, review, simulate
from sim.model.game import GameDeal
from sim.model.parse.position import read_position
from sim.records.reading import read_records

BASIC = {"bidder": "points", "player": "basic"}
EVERY_RULE = "stick,canadian,defend-alone=any,go-under,misdeal=ace-no-face,must-hold-trump,hands=9"
RULES = ["redeal,redeal-by=same", "stick,loner-lead=loner,super-euchre,lone-euchre=4", EVERY_RULE]
RULES += [
    "joker,go-under,defend-alone,partners-best",
    "no-trump,partners-best=blind,lone-must-march",
]


@pytest.mark.parametrize("rules", RULES)
def test_the_quick_game_keeps_step_with_the_story_and_the_typed_position(rules):
    draw, spelt = random.Random(1), set()
    for seed in range(6):
        game = Game(rules, seed)
        while not game.over:
            keywords = game.position
            typed = read_position(game.rules, **{k: v for k, v in keywords.items() if k != "rules"})
            deal = game._game.record.deals[-1]
            assert game.turn == GameDeal.chair(deal, deal.story.seat)
            assert game.legal == [str(move) for move in typed.moves()]
            spelt.update(move.split()[0] for move in game.legal)
            game.play(
                "pass" if "pass" in game.legal and draw.random() < 0.6 else draw.choice(game.legal)
            )
        record = game._game.record
        assert (record.length, record.scores[-1]) == (len(record.deals), game.score)
        assert (game.turn, game.legal) == (None, [])
    assert rules != EVERY_RULE or {"under", "defend"} <= spelt


def test_the_usual_moves_play_the_hands_that_simulate_does():
    game = Game("stick", 4)
    while not game.over:
        game.play(game.usual(**BASIC))
    deals = game._game.record.deals
    rows = simulate(len(deals), rules="stick", seed=4, **BASIC).rows()
    played = [" ".join(map(str, deal.story.played)) for deal in deals]
    assert played == [plays.replace(" |", "").replace(",", "") for plays in rows.plays]


def test_advise_takes_the_position_and_review_the_saved_game(tmp_path):
    game = Game("stick,target=3", seed=1)
    advice = advise(**game.position, deals=200, **BASIC)
    assert {option.option for option in advice.options} == {*game.legal}
    while not game.over:
        game.play(game.usual(**BASIC))
    game.save(tmp_path / "game.egn")
    assert read_records(tmp_path / "game.egn")[1][0].game.final_score == game.score
    assert len(review(tmp_path / "game.egn", deals=20, by_points=True, **BASIC).frame) > 4


def test_a_refused_move_changes_nothing():
    game = Game(seed=1, rules="target=1")
    before = game.position
    for move in ("Zz", "pass pass order", 3, None):
        with pytest.raises(EuchreError):
            game.play(move)
    assert game.position == before
    game.play("Order it up")
    while not game.over:
        game.play(game.legal[0])
    for late in (lambda: game.play("pass"), game.usual, lambda: game.position):
        with pytest.raises(EuchreError, match="game is over"):
            late()
