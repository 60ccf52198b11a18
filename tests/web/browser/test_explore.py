import re

import pytest

from tests.web.browser.looking import PHONE, check_words, look_at, press, see, tap

pytestmark = pytest.mark.slow


def finished(page):
    page.get_by_role("button", name="Download CSV").wait_for()
    page.locator(".busy").wait_for(state="detached")


def ask_again(page):
    if page.viewport_size["width"] == PHONE:
        press(page, "Change the question")


def test_the_chart_keeps_its_headings_and_its_place(visit, width):
    page = visit("#/explore", width)
    page.get_by_label("Turn").select_option("next")
    look_at(page, "explore")
    press(page, "Run it")
    finished(page)
    look_at(page, "chart")
    page.evaluate("scrollTo(0, 500)")
    assert page.locator(".chart thead").bounding_box()["y"] == pytest.approx(0, abs=2)
    press(page, re.compile(r"\*: L x, 1 side ace, 4 suits"))
    see(page, "With a green jack: pass")
    see(page, "Tap one to ask about it")
    look_at(page, "cell")
    depth, asked = page.evaluate("scrollY"), []
    tap(page.locator("dialog a").first)
    page.locator(".note .verdict").wait_for()
    page.on("request", lambda request: asked.append(request.url))
    for come_back in (page.go_back, page.reload):
        come_back()
        finished(page)
        page.wait_for_function(f"scrollY === {depth}")
    assert not any("api/chart" in url for url in asked)

    ask_again(page)
    page.get_by_label("Seat").select_option("all")
    assert page.get_by_label("Upcard").count() == page.get_by_label("Our score").count() == 0
    press(page, "Run it")
    see(page, "A team that follows this page")
    finished(page), look_at(page, "one-page")


def test_a_class_is_built_from_controls(visit, width):
    page = visit("#/explore/study", width)
    press(page, re.compile("House rules:"))
    look_at(page, "rules")
    press(page, "Canadian"), press(page, "Done")
    page.get_by_label("The others are").select_option("casual")
    look_at(page, "class")
    press(page, "Call next on two trump?")
    see(page, "This rule loses")
    finished(page)
    (
        see(page, "hands with exactly two trump"),
        see(page, "Stick the dealer + Canadian loner"),
        see(page, "The others are casual"),
    )
    for name, start in {
        "Download CSV": b"\xef\xbb\xbfside_aces",
        "Download picture": b"\x89PNG",
    }.items():
        with page.expect_download() as download:
            press(page, name)
        assert download.value.path().read_bytes().startswith(start)
    page.evaluate("scrollTo(0, 0)"), look_at(page, "study")

    ask_again(page)
    page.get_by_label("Find a rule").uncheck()
    for label, value in {
        "The decision": "2",
        "The maker": "1",
        "In the trick": "leading",
        "Trump": "5",
    }.items():
        page.get_by_label(label, exact=True).select_option(value)
    page.get_by_label("Highest trump").check()
    press(page, "Run it")
    see(page, "No hand at this moment comes with exactly five trump")
    check_words(page), ask_again(page)
    page.get_by_label("Trump", exact=True).select_option("1+")
    page.reload()
    press(page, "Run it")
    see(page, "The usual card is")
    finished(page), look_at(page, "study-card")


def test_rules_are_compared_and_two_targets_by_games(visit, width):
    page = visit("#/explore/compare", width)
    press(page, re.compile("First:"))
    page.get_by_label("Canadian loner").check()
    press(page, "Done")
    page.get_by_label("How long").select_option("100M")
    press(page, "Run it")
    see(page, "Makers are euchred")
    press(page, "Stop")
    see(page, "Stopped early. This is")
    look_at(page, "compare")
    page = visit("#/explore/compare?first=target=5&second=target=10", width)
    see(page, "100,000 games under each")
    check_words(page)


@pytest.mark.parametrize(
    ("link", "told"),
    [
        ("study?seat=1&suit=next&where=trumps+%3D%3D+2&by=side_aces", "exactly two trump"),
        ("study?seat=1&bids=pass+pass+order&try_=highest(hand+%26+TRUMP)", "highest trump"),
        ("chart?seat=4&up=9&suit=next&rules=stick&table=club", "so there is no chart"),
    ],
)
def test_a_link_from_the_last_release_still_opens(visit, link, told):
    page = visit(f"#/explore/{link}")
    see(page, told)
    check_words(page)
