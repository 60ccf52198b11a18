"""Using a page as a person would, and checking what they would see."""

import math
import os
import re
import time
from pathlib import Path

from tests.serving import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
PHONE, PATIENCE = 360, int(os.environ.get("PATIENCE", 120_000))
MARKUP = "<img src=x>"
YOUR_MOVE = ".felt .choice, .felt .playable:not(:only-child)"
# A flag, an expression, a rule as it is typed, or a name from the source.
NOT_PLAIN = re.compile(
    r"(?<![\w-])--?[a-z]|[a-z]=|==|>=| & |[a-z][(_+][a-z]|\b[A-Z]{5,}\b(?<!ALONE)"
    r"|\b(?:learned|solved|sampler|redeal|polic(?:y|ies)|undefined|null|NaN|nan)\b"
    r"|stick,|-(?:alone|under|euchre)\b"
)
_ALL_TEXT = """() => [
    document.body.innerText,
    ...[...document.querySelectorAll("option")].map((each) => each.text),
    ...[...document.querySelectorAll("[aria-label]")].map((each) => each.ariaLabel),
].join("\\n")"""
_OUT_OF_VIEW = """() => {
    const parts = ".choice, .held, .more :is(button, a), .tools > *, .words, .note, .seat";
    const all = document.querySelectorAll(`.felt :is(${parts}, .upcard, .card, .pack button)`);
    const out = [...all].filter((each) => {
        const { top, left, bottom, right, width } = each.getBoundingClientRect();
        const outside = top < 0 || left < 0 || bottom > innerHeight + 1 || right > innerWidth + 1;
        const cut = each.matches(".note") && each.scrollHeight > each.clientHeight + 1;
        return width && (outside || cut);
    });
    const scrolls = document.documentElement.scrollHeight > innerHeight + 1;
    return [...out.map((each) => each.textContent), ...(scrolls ? ["the page scrolls"] : [])];
}"""
_CLIPPED = """() => [...document.querySelectorAll("table")].filter((table) => {
    const { right, width } = table.getBoundingClientRect();
    return width && right > table.closest(".panel, dialog").getBoundingClientRect().right;
}).length"""
_last_tap = {}


def check_words(page):
    text = page.evaluate(_ALL_TEXT).replace(MARKUP, "")
    odd = [text[max(it.start() - 40, 0) : it.end() + 40] for it in NOT_PLAIN.finditer(text)]
    assert not odd, odd


def check_in_view(page):
    """The moves, the last answer, the upcard and the bids, with no scrolling."""
    if (hidden := page.evaluate(_OUT_OF_VIEW)) and (folder := os.environ.get("SCREENSHOTS")):
        page.screenshot(path=Path(folder, f"out-of-view-{time.time():.0f}.png"))
    assert not hidden, hidden
    check_words(page)


def look_at(page, name):
    width = page.viewport_size["width"]
    page.evaluate(AXE.read_text("utf-8") + ";0")
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        page.wait_for_timeout(350)
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"{name}-{width}-{scheme}.png"))
        found = page.evaluate("axe.run()")["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert not serious, [(each["id"], each["nodes"][0]) for each in serious]
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.evaluate(_CLIPPED) == 0
    check_in_view(page) if page.locator(".stage").count() else check_words(page)


def tap(control):
    """Never so soon after a tap in the same place as to be its second."""
    page = control.page
    for _ in range(20):  # a control may be drawn again while it is being measured
        control.wait_for()
        if box := control.bounding_box():
            break
    place, (before, when) = (
        (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2),
        _last_tap.get(page, ((0, 0), 0)),
    )
    if math.dist(place, before) < 30 or not 0 < place[1] < page.viewport_size["height"]:
        page.wait_for_timeout(max(750 - 1000 * (time.monotonic() - when), 350))
    control.tap() if page.viewport_size["width"] == PHONE else control.click()
    _last_tap[page] = place, time.monotonic()


def named(page, name, role="button"):
    within = page.locator("dialog[open]").last if page.locator("dialog[open]").count() else page
    return within.get_by_role(role, name=name, exact=isinstance(name, str)).first


def press(page, name, role="button"):
    tap(named(page, name, role))


def hurry(page, selector):
    """As the keyboard does it, which is never taken for a second tap."""
    return page.evaluate(
        "(s) => { const it = document.querySelector(s); it?.click(); return !!it }", selector
    )


def see(page, text):
    page.get_by_text(text).filter(visible=True).first.wait_for()


def sit_down(page, name, target=10, friends=False, preset=None):
    page.get_by_label("Your name").fill(name)
    press(page, re.compile("House rules"))
    if preset:
        press(page, preset)
    page.get_by_label("Points to win").fill(str(target))
    press(page, "Done")
    press(page, "Play with friends" if friends else "Play the computer")
    page.wait_for_url(re.compile("#/table/"))


def play_on(pages, until):
    for _ in range(6000):
        if until():
            return
        for page in pages:
            hurry(page, f"{YOUR_MOVE}, button.main:is([data-key='Next hand'], [data-key=Deal])")
        pages[0].wait_for_timeout(40)
    raise AssertionError("the game is stuck")
