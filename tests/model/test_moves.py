import pytest

from sim import EuchreError, Rules
from sim.model.parse.moves import read_move
from sim.model.parse.position import read_position


def position(hand, **keywords):
    rules = Rules(stick_the_dealer=True, canadian_loner=True)
    return read_position(rules, **{"hand": hand, "up": "9h", "seat": 2} | keywords)


@pytest.mark.parametrize(
    ("at", "text", "reason"),
    [
        (
            position("Jd Ad Ac Kc 9s", bids="h", played="Ah"),
            "Ad",
            "The J♦ is a heart now, and hearts were led",
        ),
        (
            position("Jd Ad Ac Kc 9s", bids="h", played="Kd"),
            "Jd",
            "The J♦ is a heart now, and diamonds were led",
        ),
        (
            position("Qh Ad Ac Kc 9s", bids="h", played="Jd"),
            "Ad",
            "The J♦ is a heart now, and hearts were led",
        ),
        (
            position("Jd Ad Ac Kc 9s", bids="h", played="Qc"),
            "Jd",
            "Clubs were led. Follow suit with the A♣ or K♣",
        ),
        (position("Jd Ad Ac Kc 9s", bids="h", played="Qc"), "Tc", "You do not hold the 10♣"),
        (position("Jd Ad Ac Kc 9s", bids="h", played="Qc"), "6", "from 1 to 5"),
        (position("Jd Ad Ac Kc 9s"), "clubs", "Only hearts"),
        (position("Jd Ad Ac Kc 9s"), "order", "Canadian"),
        (position("Jd Ad Ac Kc 9s"), "pass order", "one answer"),
        (position("Jd Ad Ac Kc 9s"), "!", "one answer"),
        (position("Jd Ad Ac Kc 9s", round=2), "h", "turned down"),
        (position("Jd Ad Ac Kc 9s", seat=4, round=2), "pass", "stuck"),
    ],
)
def test_an_illegal_move_gets_its_reason(at, text, reason):
    with pytest.raises(EuchreError, match=reason):
        read_move(text, at, symbols=True)


@pytest.mark.parametrize("text", ["1", "Jd", "J♦", "jack of diamonds", "L", "left", "play jd", ""])
def test_a_card_is_taken_by_number_or_as_people_type_it(text):
    assert str(read_move(text, position("9s Ad Ac Kc Jd", bids="h", played="Ah"), True)) == "Jd"


@pytest.mark.parametrize("text", ["2", "alone", "order it up alone", "alone hearts", "♥ alone"])
def test_so_is_a_bid(text):
    assert str(read_move(text, position("Jd Ad Ac Kc 9s"), True)) == "h alone"
