import re
from xml.etree import ElementTree

import pytest

from sim import EuchreError, advise, draw, explorer, simulate


def faces(svg):
    ElementTree.fromstring(svg)
    return ["".join(pair) for pair in re.findall(r">(\w+)</text><text[^>]*>([♣♠♦♥])", svg)]


def test_a_hand_is_drawn_with_the_left_bower_among_the_trump():
    assert faces(draw("9c Ad Jd Th Jh", up="9h").svg) == ["J♥", "J♦", "10♥", "A♦", "9♣", "9♥"]


def test_a_row_is_drawn_as_a_deal_and_advice_shows_the_hand():
    rows = simulate(3, player="basic", seed=1).rows()
    assert len({*faces(draw(rows.iloc[0])._repr_svg_())}) == 21
    assert "<svg" in advise("Jh Jd Ah 9c Ts", "9h", 1, deals=10)._repr_html_()


@pytest.mark.parametrize("hands", [("Jh", "Jd"), ("Jh", "Jd", "Ah", "Jh"), ("Zz",), ()])
def test_what_is_no_hand_or_deal_is_refused(hands):
    with pytest.raises(EuchreError):
        draw(*hands)


def test_clicking_cards_and_a_seat_gives_the_advice():
    pytest.importorskip("ipywidgets")

    def within(widget):
        return [widget, *(w for child in getattr(widget, "children", ()) for w in within(child))]

    box = explorer(seed=1)
    buttons, answer = {widget.tooltip: widget for widget in within(box)}, box.children[-1]
    for card in ("Ac", "Jh", "Jd", "Ah", "9c", "9h"):
        buttons[f"hand {card}"].click()
    buttons["up 9h"].click()
    assert "(4 so far)" in answer.value
    buttons["hand Ts"].click()
    box.children[1].children[0].value = 4
    expected = advise("Jh Jd Ah 9c Ts", "9h", 4, precision=0.02, seed=1)
    assert answer.value == expected._repr_html_()
