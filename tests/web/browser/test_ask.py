import random
import re

import pytest

from tests.web.browser.looking import MARKUP, PHONE, check_words, look_at, press, see, tap

pytestmark = pytest.mark.slow
HAND = "#/ask?hand=Jh+Qh+Ac+9c+Ts&up=9h"


def card(page, name):
    tap(page.locator(f".pack [data-key='{name}']"))


def verdict(page):
    return page.locator(".note .verdict[aria-busy=false]").inner_text()


def moves(page):
    return [" ".join(text.split()) for text in page.locator(".moves button").all_inner_texts()]


def test_seven_taps_lead_to_a_verdict(visit, width):
    page = visit("", width)
    for name in ("Jh", "Qh", "Ac"):
        card(page, name)
    look_at(page, "ask-empty")
    for name in ("9c", "Ts", "9h"):
        card(page, name)
    press(page, "Seat 3")
    see(page, "Right passes")
    assert verdict(page) == verdict(visit(f"{HAND}&seat=3&bids=pass+pass", width))
    look_at(page, "ask")


def test_any_move_can_be_changed_and_the_rest_is_kept(visit, width):
    page = visit(f"{HAND}&seat=2&bids=pass+h", width)
    see(page, "Tap the card that Right played")
    assert page.locator(".pack [data-key=Ac]").is_disabled()
    look_at(page, "ask-their-card")
    card(page, "Kc")
    tap(page.locator(".playable[data-key=Ac]"))
    see(page, "Tap the card that Left played")
    card(page, "Tc")
    see(page, "Tap the card that Partner played")
    card(page, "Qc")
    before = verdict(page), moves(page)
    look_at(page, "ask-card")
    if width == PHONE:
        press(page, "Figures")
        look_at(page, "figures")
        press(page, "Done")

    press(page, "Seat 2")
    press(page, "Cards")
    card(page, "Ts"), card(page, "9s")
    see(page, "You take trick 1")
    assert moves(page) == before[1]
    press(page, re.compile("Right king of clubs"))
    see(page, "Tap the card that Right played")
    card(page, "Kd")
    see(page, "Right takes trick 1")
    assert len(moves(page)) == len(before[1])
    press(page, "Seat 3")
    see(page, "does not fit")
    look_at(page, "ask-unfit")
    page.reload()
    for _ in range(4):
        press(page, "Undo")
    press(page, "Learn", "link"), press(page, "Ask", "link")
    assert (verdict(page), moves(page)) == before


def test_the_order_of_entry_does_not_matter(visit):
    """Each field is first given a wrong value, and put right later."""

    def seat(page, wrong):
        press(page, "Dealer" if wrong else "Seat 2")

    def cards(page, wrong):
        if not page.locator(".picker").count():
            press(page, "Cards")
        for name in ("9c", "Tc", "9d", "Td", "As", "Kh") if wrong else ("As", "9s"):
            card(page, name)
        page.locator(".strip").wait_for()

    def setting(change):
        def fill(page, wrong):
            press(page, "Set-up")
            change(page, wrong)
            press(page, "Done")

        return fill

    def rules(page, wrong):
        press(page, re.compile("House rules"))
        press(page, "Club night: eight hands" if wrong else "Farmer's hand")
        press(page, "Done")

    def score(page, wrong):
        page.get_by_label("Our score").select_option("9" if wrong else "3")

    def table(page, wrong):
        page.get_by_label("The others are").select_option("casual" if wrong else "strong")

    link = "#/ask?hand=9c+Tc+9d+Td+9s&up=Kh&seat=2&rules=stick,farmer&score=3-0&table=strong"
    expected = verdict(visit(link))
    assert "under" in expected
    for seed in range(3):
        fields = [seat, cards, *map(setting, (rules, score, table))] * 2
        random.Random(seed).shuffle(fields)
        page = visit("")
        for place, fill in enumerate(fields):
            fill(page, fill not in fields[:place])
            check_words(page)
        assert verdict(page) == expected


def test_every_claim_can_be_tapped(visit, width):
    page = visit(
        "#/ask?hand=9c+Tc+9d+Td+9s&up=Kh&seat=2&rules=go-under,misdeal=farmer,defend-alone", width
    )
    see(page, "Claim a misdeal")
    press(page, "Keep the hand")
    see(page, "To go under, tap three cards")
    verdict(page), look_at(page, "ask-under")
    for name in ("Td", "9c", "9s"):
        tap(page.locator(f".playable[data-key='{name}']"))
    see(page, "the three cards that you took")
    for name in ("Jh", "Jd", "Ah"):
        card(page, name)
    assert verdict(page).startswith("Order it up")
    press(page, "Right Pass"), press(page, "Order it up alone")
    assert "efend" in verdict(page) or "partner" in verdict(page)
    press(page, "Defend alone")
    see(page, "sits out")
    press(page, "Others No claim")
    look_at(page, "ask-claims")
    press(page, "Right goes under")
    see(page, "Right Under")


def test_it_can_be_typed_and_each_refusal_has_a_way_on(visit, width):
    page = visit(f"{HAND}&seat=1&round=2&rules=hands=8&score=3-2", width)
    see(page, "needs the hands left")
    look_at(page, "ask-refused")
    press(page, "Change the score")
    page.get_by_label("Hands left").select_option("4")
    look_at(page, "setup")
    page.get_by_text("Type or paste it instead").click()
    page.get_by_label("Hand", exact=True).fill(MARKUP)
    press(page, "Done")
    verdict(page), look_at(page, "ask-round-two")
    press(page, "Set-up")
    press(page, "Read it")
    page.get_by_role("alert").wait_for()
    check_words(page)
    press(page, "Set-up")
    page.get_by_text("Type or paste it instead").click()
    page.get_by_label("Hand", exact=True).fill("J♥ J♦ A♥ 9♣ 10♠")
    page.keyboard.press("Enter")
    page.locator(".held[data-key=Jd]").wait_for()
    assert "diamonds" in verdict(page)
