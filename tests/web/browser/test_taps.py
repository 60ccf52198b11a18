"""Each control is tapped twice, on a line with half a second of delay."""

import collections

import pytest

from tests.serving import Seat
from tests.web.browser.looking import press

pytestmark = pytest.mark.slow
ASK = "#/ask?hand=Jh+Qh+Ac+9c+Ts&up=9h&seat=2"
DELAY = 500
# One of each kind in a group, such as a key of the pack.
CONTROLS = """() => {
    const all = document.querySelectorAll("main :is(button:enabled, a, summary, [type=checkbox])");
    const groups = ".pack, .hand, .moves, .segments, .list, .note p";
    const kind = (each) => each.closest(groups)?.className ?? each;
    const shown = [...all].filter((each) => each.checkVisibility());
    return [...new Map(shown.map((each) => [kind(each), each])).values()];
}"""


def tap_twice(page, control, gap):
    """The requests that came of it, and how many taps reached the page."""
    session, sent = page.context.new_cdp_session(page), collections.Counter()

    def count(request):
        sent[request.url.partition("/api/")[2].split("/")[-1]] += request.method != "GET"

    def slow(latency):
        rates = {"downloadThroughput": -1, "uploadThroughput": -1}
        session.send(
            "Network.emulateNetworkConditions", {"offline": False, "latency": latency, **rates}
        )

    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    page.evaluate("window.taps = 0; onclick = (event) => { taps += event.isTrusted }; 0")
    session.send("Network.enable"), slow(DELAY), page.on("request", count)
    for wait in (gap, DELAY + 400):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(wait)
    slow(0), page.remove_listener("request", count)
    return +sent, page.evaluate("taps")


@pytest.mark.parametrize(
    ("address", "ready"),
    [
        ("#/ask?hand=Jh", ".pack"),
        (ASK, ".verdict[aria-busy=false]"),
        (f"{ASK}&bids=order", ".pack"),
        ("#/explore/chart?draft=1", ".foot"),
        ("#/learn", ".list"),
        ("#/lesson/2", "dialog"),
        ("#/drill/lead", ".playable"),
        ("#/play", ".opener"),
        ("alone", ".choice"),
        ("friends", ".code svg"),
        ("guest", ".chair"),
    ],
)
def test_a_second_tap_does_nothing_more(visit, client, address, ready):
    def opened():
        link = address
        if "#" not in link:
            room = Seat.host(client, name="Ann", friends=link != "alone").room
            link = f"#/table/{room['id']}" + f"?seat={room['secret']}" * (link != "guest")
        (page := visit(link)).locator(ready).first.wait_for()
        page.keyboard.press("Escape")
        page.wait_for_timeout(200)
        return page, [*page.evaluate_handle(CONTROLS).get_properties().values()]

    count = len(opened()[1])
    assert count
    for place in range(count):
        page, controls = opened()
        name = (control := controls[place].as_element()).inner_text()
        sent, taps = tap_twice(page, control, (100, DELAY)[place % 2])
        assert (name, taps, max(sent.values(), default=0) <= 1) == (name, 1, True)
        page.context.close()


@pytest.mark.parametrize("gap", [100, DELAY, DELAY + 200])
def test_a_second_tap_does_not_play_the_next_card(visit, client, gap):
    room = Seat.host(client, name="Ann", rules="stick").room
    page = visit(f"#/table/{room['id']}?seat={room['secret']}")
    press(page, "Order it up alone")
    page.locator(".playable").first.wait_for(), page.wait_for_timeout(800)
    assert tap_twice(page, page.locator(".playable").nth(2), gap) == ({"moves": 1}, 1)
