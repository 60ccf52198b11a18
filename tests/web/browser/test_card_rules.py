"""The joker, partner's best and no-trump, in each screen."""

import re

import pytest

from tests.web.browser.looking import (
    PHONE,
    YOUR_MOVE,
    check_in_view,
    hurry,
    look_at,
    named,
    press,
    see,
    sit_down,
    tap,
)
from tests.web.browser.test_ask import card, verdict
from tests.web.browser.test_explore import finished

pytestmark = pytest.mark.slow


def test_a_turned_up_joker_and_partners_card_are_tapped_in(visit, width):
    page = visit("#/ask?rules=joker,partners-best&seat=4", width)
    for name in ("Jh", "Jd", "Ah", "Ac", "9s"):
        card(page, name)
    look_at(page, "joker-pack")
    card(page, "B")
    see(page, "Which suit was it?")
    look_at(page, "joker-naming")
    press(page, "Hearts")
    assert "Go alone" in verdict(page)
    look_at(page, "joker-up")
    inks = page.locator(".card").evaluate_all(
        "(all) => all.map((it) => getComputedStyle(it).color)"
    )
    assert len({*inks}) == 3
    press(page, "Go alone")
    see(page, "Tap a card to discard it")
    tap(page.locator(".playable[data-key='9s']"))
    see(page, "Tap the card that partner gave you")
    card(page, "Kh")
    assert "Discard" in verdict(page)
    look_at(page, "joker-given")
    tap(page.locator(".playable[data-key=Ac]"))
    see(page, "Tap the card that Left played")
    look_at(page, "joker-lead")


def test_no_trump_is_offered_in_round_two(visit):
    page = visit("#/ask?hand=Ac+Kc+Ad+As+Ks&up=9h&seat=1&round=2&rules=no-trump", PHONE)
    assert "no-trump" in verdict(page)
    look_at(page, "no-trump-bid")
    press(page, "Call no-trump")
    see(page, "Nothing to choose")
    assert "No-trump" in page.locator(".facts").inner_text()
    look_at(page, "no-trump-lead")


def test_the_joker_and_no_trump_put_each_other_out(visit):
    page = visit("#/play", PHONE)
    press(page, re.compile("House rules"))
    press(page, "British")
    page.get_by_label("No-trump").check()
    assert page.get_by_label("The joker, or Benny").input_value() == ""
    page.get_by_label("The joker, or Benny").select_option("joker=spades")
    assert not page.get_by_label("No-trump").is_checked()
    look_at(page, "card-rules")


def test_a_british_game_with_partners_best_is_played_and_reviewed(visit):
    page = visit("#/play", PHONE)
    press(page, re.compile("House rules"))
    press(page, "British")
    page.get_by_label("Partner's best").select_option("partners-best")
    press(page, "Done")
    sit_down(page, "Ann", 3)
    while not named(page, "Play again").count():
        page.locator(f"{YOUR_MOVE}, .more .main").first.wait_for()
        check_in_view(page)
        hurry(page, ".choice[data-key$=alone]") or hurry(
            page, f"{YOUR_MOVE}, [data-key='Next hand']"
        )
        page.wait_for_timeout(200)
    look_at(page, "british-over")
    press(page, "Review the game", "link")
    see(page, "Your chance of winning")


@pytest.mark.parametrize(
    ("rules", "menu", "chosen", "told"),
    [
        ("no-trump", "Turn", "nt", "a call of no-trump"),
        ("joker=spades", "Upcard", "B", "of spades"),
    ],
)
def test_the_chart_has_their_turns(visit, rules, menu, chosen, told):
    page = visit(f"#/explore?rules={rules}", PHONE)
    press(page, "Change the question")
    page.get_by_label(menu).select_option(chosen)
    press(page, "Run it")
    finished(page)
    look_at(page, f"chart-{chosen}")
    tap(page.locator(".chart button").first)
    see(page, told)
