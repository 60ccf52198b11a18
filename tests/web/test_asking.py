import random

import pytest

from sim import Game
from sim.model.parse.position import read_position
from sim.model.parse.rules import read_rules
from sim.web.asking.view import draft_shown

HAND = {"hand": "Jh Qh Ac 9c Ts", "up": "9h"}
CLAIMS = "stick,canadian,defend-alone=any,must-hold-trump,go-under,misdeal=ace-no-face"
CARDS = [
    "joker,partners-best,defend-alone,target=40",
    "stick,no-trump,partners-best=blind,go-under,target=40",
]


def shown(rules, *parts):
    given = {name: value for part in parts for name, value in part.items()}
    return draft_shown(read_rules(rules), {name: it for name, it in given.items() if it != ""})


def taken(built, step, draw):
    cards = " ".join(draw.sample(built["felt"].get("takeable", "..."), 3))
    return step | {"bids": step["bids"].replace("{taken}", cards)}


@pytest.mark.parametrize(
    ("rules", "up"), [("redeal", "Kh"), (CLAIMS, "Kh"), (CARDS[0], "B"), (CARDS[1], "Kh")]
)
def test_every_step_can_be_taken_at_any_moment_and_taken_back(rules, up):
    draw, longest = random.Random(1), 0
    for seat in (1, 2, 3, 4):
        built = shown(rules, {"hand": "9c Tc 9d Td Ah", "up": up, "seat": seat})
        for _ in range(45):
            if built["ask"]:
                read_position(read_rules(rules), **built["ask"])
            if built["moves"] and (not built["steps"] or draw.random() < 0.1):
                built = shown(rules, built["draft"], {"at": draw.randrange(len(built["moves"]))})
            step, at = draw.choice([*built["steps"].values()]), built["at"]
            before = built["moves"][:at]
            built = shown(rules, built["draft"], taken(built, step, draw))
            assert (
                len(built["moves"]) > at
                or "X" in step["played"]
                or "claim" in str(before[:1])
                or not at
            ), (step, built["unfit"])
            assert [m.get("card") for m in built["moves"][:at]] == [m.get("card") for m in before]
            longest = max(longest, sum("card" in move for move in built["moves"]))
        for _ in range(40):
            built = shown(rules, built["draft"], built["back"] or {})
        assert built["back"] is None
    assert longest >= 15


@pytest.mark.parametrize("rules", ["stick", CLAIMS, *CARDS])
def test_every_position_of_a_real_game_is_asked_as_it_stands(rules):
    game, draw = Game(rules, 2), random.Random(2)
    while not game.over:
        position = {key: value for key, value in game.position.items() if key != "rules"}
        built = shown(rules, position)
        assert (built["ask"], built["unfit"]) == (position, [])
        assert {*built["steps"]} == {*game.legal}
        game.play(draw.choice(game.legal))


def test_what_stops_fitting_is_kept_and_comes_back():
    entered = HAND | {"seat": 2, "bids": "pass h", "played": "Kc Ac Tc Qc"}
    first = shown("redeal", entered)
    wrong = shown("redeal", first["draft"], {"hand": "Jh Qh Ac Tc Ts", "up": "9s"})
    assert (wrong["unfit"], wrong["moves"][1]["said"]) == (["10♣", "Q♣"], "Spades")
    assert shown("redeal", wrong["draft"], HAND) == first


def test_a_farmers_hand_is_asked_about_going_under_whenever_the_rule_was_chosen():
    first = shown("redeal", {"hand": "9c Tc 9d Td 9s", "up": "Kh", "seat": 2})
    assert first["felt"]["question"] == "bid"
    assert shown("farmer", first["draft"])["felt"]["question"] == "swap"


def test_a_card_that_was_entered_for_later_changes_places():
    built = shown(
        "redeal", HAND, {"seat": 4, "bids": "h", "discard": "Ts", "played": "Kc Tc Qc", "at": 2}
    )
    assert built["steps"]["Qc"]["played"] == "Qc Tc Kc"
