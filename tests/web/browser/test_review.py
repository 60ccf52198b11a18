import re

import pytest

from tests.serving import ROOT
from tests.web.browser.looking import (
    check_in_view,
    check_words,
    hurry,
    look_at,
    named,
    press,
    see,
    tap,
)

pytestmark = pytest.mark.slow
RECORD = ROOT / "tests" / "promises" / "stored" / "practice.egn"


def test_a_file_is_called_by_its_name_and_a_review_keeps_its_place(visit, width):
    page = visit("#/review", width)
    look_at(page, "review-empty")
    page.get_by_label("choose its file").set_input_files(ROOT / "docs/pictures/call.png")
    see(page, "call.png is not an EGN record of a game, or a hand from Trickster")
    check_words(page)
    page.get_by_label("choose its file").set_input_files(RECORD)
    see(page, "Your chance of winning")
    look_at(page, "review")
    press(page, re.compile("Deal "), "link")
    see(page, re.compile("Next: .*"))
    look_at(page, "replay")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    press(page, "Next ›")
    place = page.locator(".felt").inner_text()
    tap(page.locator(".tools a", has_text="Ask"))
    page.locator(".moves button").first.wait_for()
    for come_back in (
        page.go_back,
        page.reload,
        lambda: (press(page, "Learn", "link"), press(page, "Review", "link")),
    ):
        come_back()
        named(page, "Next ›").wait_for()
        assert page.locator(".felt").inner_text() == place
    assert not any("api/review" in url for url in asked)
    for _ in range(60):
        hurry(page, ".tools .main"), check_in_view(page)
