import json
import os
import re
import shutil
import socket
import subprocess

import pytest

from tests.serving import ROOT, serving
from tests.web.browser.looking import (
    PATIENCE,
    PHONE,
    YOUR_MOVE,
    check_in_view,
    check_words,
    hurry,
    look_at,
    named,
    play_on,
    press,
    see,
    sit_down,
    tap,
)

pytestmark = pytest.mark.slow
MANY_RULES = "stick,go-under,misdeal=ace-no-face,defend-alone=any,target=4"


def test_every_state_of_a_game_fits_a_phone(visit, tmp_path):
    """With a hint at each decision. To pass where it may brings round two."""
    with serving(tmp_path) as server:
        page, seen = visit("#/play", PHONE, server), set()
        page.evaluate(
            "(it) => localStorage.setItem('euchre-sim/1/choices', it)",
            json.dumps({"quick": True, "rules": MANY_RULES}),
        )
        press(page, "Play the computer")
        for _ in range(300):
            page.locator(f"{YOUR_MOVE}, .more .main").first.wait_for()
            check_in_view(page)
            if not page.locator(YOUR_MOVE).count():
                if len(seen) == 6 and named(page, "Play again").count():
                    return
                hurry(page, ".more .main"), page.wait_for_timeout(300)
                continue
            hurry(page, "[data-key=Hint]")
            page.locator(".note .verdict").wait_for()
            kind = re.search(
                "Your card|Your bid|discard it|go under|Your choice",
                page.locator(".words").inner_text(),
            )[0]
            kind = "round two" if page.locator(".suits").count() else kind
            check_in_view(page) if kind in seen else look_at(page, f"hint-{kind.split()[-1]}")
            seen.add(kind)
            if hurry(page, ".barred"):
                see(page, re.compile("Follow suit with|may not go under"))
                check_in_view(page)
            if hurry(page, "[data-key='Last trick']:enabled"):
                see(page, "took it"), check_in_view(page)
            with page.expect_response("**/moves") as moved:
                for _ in range(3 if kind == "go under" else 1):
                    hurry(page, ".playable:not([aria-pressed=true])") or hurry(page, ".choice")
            assert moved.value.ok
            page.locator(".note .verdict").wait_for(state="detached")
        pytest.fail(f"only these decisions came up: {seen}")


def test_undo_reaches_back_from_the_last_trick_and_a_game_can_be_played_again(visit, width):
    page = visit("#/play", width)
    look_at(page, "play")
    sit_down(page, "Ann", 1, preset="Stick the dealer")
    press(page, "Pass")
    page.locator(f"{YOUR_MOVE}, .more .main").first.wait_for()
    press(page, "Undo"), press(page, "Order it up")
    play_on([page], lambda: page.locator(".middle .card").count() == 3)
    look_at(page, "table")
    assert (
        "Pass" not in page.locator(".seat.near").inner_text()
        and page.locator(".near .said").count()
    )
    play_on([page], named(page, "Play again").count)
    look_at(page, "game-over")
    press(page, "Undo")
    page.locator(".playable").first.wait_for()
    assert page.locator(".held").count() == 2
    play_on([page], named(page, "Play again").count)
    first = page.url
    press(page, "Play again")
    page.wait_for_url(lambda url: url != first)
    page.get_by_role("button", name="Pass").wait_for()
    play_on([page], named(page, "Play again").count)
    see(page, re.compile(r"You have won \d of 2"))


def test_a_game_by_keyboard_alone(visit):
    page = visit("#/play", 1280)
    sit_down(page, "Ann", 1)
    page.reload()
    while not page.get_by_text("Review the game").count():
        if (
            page.locator(":focus")
            .and_(page.locator(f"{YOUR_MOVE}, [data-key='Next hand']"))
            .count()
        ):
            page.keyboard.press("Enter")
        page.wait_for_timeout(100)
    assert page.locator(":focus").inner_text() == "Play again"


def test_a_hidden_page_holds_no_connection_and_a_dead_one_is_given_up(visit):
    page, waiting = visit("#/play"), set()
    page.clock.install()
    page.on("request", lambda request: re.search(r"after=\d", request.url) and waiting.add(request))
    page.on("requestfailed", waiting.discard), page.on("requestfinished", waiting.discard)
    sit_down(page, "Ann")
    named(page, "Pass").wait_for()

    def hide(hidden):
        page.evaluate(
            """(value) => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
            hidden,
        )
        page.wait_for_timeout(500)
        return len(waiting)

    assert (hide(True), hide(False)) == (0, 1)
    page.clock.fast_forward(23_000)
    see(page, "The connection is lost")
    page.get_by_text("The connection is lost").wait_for(state="detached")


def test_a_table_from_the_last_release_still_opens(visit, tmp_path):
    shutil.copy(ROOT / "tests/promises/stored/tables.sqlite", tmp_path)
    with serving(tmp_path) as server:
        page = visit("#/play", PHONE, server)
        seats = {"first": {"secret": "a secret", "since": 1, "standing": "us 2, them 0"}}
        page.evaluate("(it) => localStorage.setItem('euchre-sim/1/seats', it)", json.dumps(seats))
        page.reload()
        tap(page.locator(".list a"))
        see(page, "Us 2, them 0")
        play_on([page], named(page, "Next hand").count)


def test_the_page_says_when_the_engine_is_compiling(visit, tmp_path, monkeypatch):
    monkeypatch.setenv("EUCHRE_SIM_CACHE", str(tmp_path / "empty"))
    with serving(tmp_path, ready=False) as server:
        page = visit("", 360, server)
        see(page, "The engine is compiling")
        check_words(page)


def test_play_works_behind_the_manuals_proxy_with_a_password(browser, client, tmp_path):
    if not (nginx := shutil.which("nginx")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs nginx")
    (snippet,) = re.findall(
        r"(?s)```nginx\n(.*?)```", (ROOT / "docs/players/browser.md").read_text("utf-8")
    )
    (tmp_path / "passwords").write_text("ann:{PLAIN}secret\n")
    snippet = snippet.replace("/etc/nginx/euchre.htpasswd", str(tmp_path / "passwords"))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    folders = "".join(
        f"{kind}_temp_path {tmp_path};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {tmp_path}/pid; events {{}} http {{ access_log off; "
        f"{folders} server {{ listen 127.0.0.1:{port}; "
        f"{snippet.replace(':8000', f':{client.base_url.port}')} "
        "location /api/tables/lost { return 502; } } }"
    )
    proxy = subprocess.Popen([nginx, "-c", tmp_path / "nginx.conf", "-e", tmp_path / "log"])
    context = browser.new_context(http_credentials={"username": "ann", "password": "secret"})
    try:
        context.set_default_timeout(PATIENCE)
        (page := context.new_page()).wait_for_timeout(500)
        page.goto(f"http://127.0.0.1:{port}/#/play")
        press(page, "Play the computer")
        with page.expect_response("**/moves") as moved:
            page.get_by_role("button", name="Pass", exact=True).click()
        assert moved.value.ok
        press(page, "Table"), press(page, "Delete the game"), press(page, "Yes, delete it")
        see(page, "Play the computer")
        page.goto(f"http://127.0.0.1:{port}/#/table/lost")
        assert "proxy before the server answered 502" in page.locator(".fault").inner_text()
    finally:
        context.close()
        proxy.terminate()
        proxy.wait()
