import json
import re

import pytest

from tests.serving import serving
from tests.web.browser.looking import (
    MARKUP,
    PHONE,
    YOUR_MOVE,
    check_in_view,
    look_at,
    named,
    play_on,
    press,
    see,
    sit_down,
)

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def hasty(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("hasty"), idle=3) as server:
        yield server


def two_at_a_table(visit, server, target=10, widths=(PHONE, PHONE), name="Bob"):
    ann = visit("#/play", widths[0], server)
    sit_down(ann, "Ann", target, friends=True, preset="Stick the dealer")
    ann.locator(".code svg").wait_for()
    bob = visit(ann.get_by_label("The invitation").input_value(), widths[1], server)
    bob.get_by_label("Your name").fill(name)
    press(bob, "Sit here, as partner of East")
    see(ann, name), named(bob, "Deal").wait_for()
    return ann, bob


def test_chairs_and_names_change_before_the_deal_and_nothing_typed_is_lost(visit, client, width):
    ann, bob = two_at_a_table(visit, client, widths=(width, width))
    cy = visit(ann.url, width)
    cy.get_by_label("Your name").fill("C")
    press(bob, "Move here, in place of North")
    named(cy, "Sit here, as partner of East").wait_for()
    cy.keyboard.type("y")
    look_at(cy, "joining")
    press(cy, "Sit here, as partner of East")
    ann.get_by_label("Your name").fill("Annie")
    ann.keyboard.press("Enter")
    see(bob, "Annie"), see(ann, "Cy")
    look_at(ann, "lobby")
    deal = named(ann, "Deal").bounding_box()
    assert deal["y"] + deal["height"] <= ann.viewport_size["height"]
    press(ann, "Deal")
    assert "Bob" in ann.locator(".seat.across").inner_text()

    press(ann, "Table")
    ann.route("**/seat", lambda route: route.abort())
    ann.get_by_label("Allow hints").click()
    see(ann, "cannot be reached")
    assert not ann.get_by_label("Allow hints").is_checked()
    look_at(ann, "menu")


def test_a_lost_seat_is_got_back_by_link_or_by_consent(visit, hasty):
    ann, bob = two_at_a_table(visit, hasty)
    press(ann, "Deal"), press(bob, "Table")
    bob.get_by_text("Move my seat").click()
    link, cards = (
        bob.get_by_label("Your private link").input_value(),
        bob.locator(".hand").inner_text(),
    )
    phone = visit(link, PHONE, hasty)
    assert (phone.locator(".hand").inner_text(), "seat=" in phone.url) == (cards, False)

    stranger = visit(ann.url, PHONE, hasty)
    press(stranger, "This is my seat: Bob")
    press(ann, "Let them in")
    stranger.wait_for_timeout(500)
    assert stranger.locator(".hand").count() == 0
    look_at(phone, "knock"), press(phone, "Refuse")
    see(stranger, "You were not let in")

    press(phone, "Table"), phone.get_by_label("Let the computer play for me").check()
    bob.close(), phone.close()
    press(stranger, "This is my seat: Bob")
    code = re.search(
        r"number (\d{4})", stranger.locator(".verdict", has_text="number").inner_text()
    )[1]
    look_at(stranger, "asking"), see(ann, code), press(ann, "Let them in")
    assert stranger.locator(".hand").inner_text() == cards


def test_an_idle_seat_is_handed_over_or_freed_and_blocks_no_hints(visit, hasty):
    ann, bob = two_at_a_table(visit, hasty)
    press(ann, "Deal"), press(ann, "Pass")
    see(ann, "Waiting for Bob")
    press(ann, "Table"), ann.get_by_label("Allow hints").check()
    see(ann, "wait for Bob to agree"), press(ann, "Done")
    see(ann, "Bob has kept the table waiting")
    look_at(ann, "idle"), press(ann, "Let the computer play: Bob")
    ann.locator(YOUR_MOVE).first.wait_for()
    press(ann, "Undo")
    see(bob, "Ann took a move back"), check_in_view(bob)
    press(bob, "Take my seat back")
    named(ann, "Hint").wait_for(state="detached")
    press(ann, "Pass"), press(ann, "Free the seat: Bob")
    see(bob, "no longer has a seat here")
    named(bob, "Sit here, as partner of East").wait_for()


def test_a_game_outlasts_a_restart_and_is_reviewed_and_played_again_by_both(visit, tmp_path):
    with serving(tmp_path) as server:
        pages = ann, bob = two_at_a_table(visit, server, 5, (1280, PHONE), MARKUP)
        play_on(pages, ann.get_by_text("1 trick").count)
        assert named(ann, "Hint").count() == 0
        bob.reload()
        play_on(pages, lambda: bob.locator(".shown").count())
        look_at(bob, "hand-over")
        play_on(pages, ann.get_by_text("Round one").count)
    see(bob, "The connection is lost")
    with serving(tmp_path, port=server.base_url.port):
        play_on(pages, lambda: all(named(page, "Play again").count() for page in pages))
        scores = [re.findall(r"\d+", page.locator("h1").inner_text()) for page in pages]
        assert scores[0] == scores[1][::-1]
        costs = []
        for page, (us, them) in zip(pages, scores, strict=True):
            press(page, "Review the game", "link")
            see(page, f"{'won' if int(us) > int(them) else 'lost'} {us}-{them}")
            chances = page.locator(".chances").get_attribute("aria-label")
            assert chances.endswith("100%" if int(us) > int(them) else " 0%")
            page.locator(".busy").wait_for(state="detached")
            costs.append(page.get_by_text("which cost").all_inner_texts())
            look_at(page, "review-game")
        assert (sorted(costs[0]), costs[0][0] != costs[1][0]) == (sorted(costs[1]), True)
        assert ann.locator("img").count() == 0
        with ann.expect_download() as download:
            press(ann, "Download the record")
        record = json.loads(download.value.path().read_text())["metadata"]
        assert (record["players"][1], record["finalScore"]) == (MARKUP, [*map(int, scores[0])])

        for page in pages:
            press(page, "Back to the table", "link"), press(page, "Play again")
            see(page, "Games won, of 1")
        assert ann.url == bob.url
        press(bob, "Move here, in place of North"), look_at(bob, "again")
        press(ann, "Ready"), see(ann, f"Waiting for {MARKUP}"), press(bob, "Ready")
        assert MARKUP in ann.locator(".seat.across").inner_text()
        press(ann, "Table"), see(ann.locator("dialog[open]"), "Game to 5")
