"""Every screen in a real Chromium, on a phone and a desktop, with axe looking on.

They need `chromium` on the PATH, and `npm ci`. `SCREENSHOTS=FOLDER` saves each screen there.
"""

import json
import os
import re
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

from sim.table.syllabus import read_lessons
from tests.serving import ROOT, serving

pytestmark = pytest.mark.slow
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
RECORD = ROOT / "tests" / "promises" / "stored" / "practice.egn"
MARKUP = "<img src=x>"
PATIENCE = 180_000
YOUR_MOVE = ".felt .choice, .felt .playable:not(:only-child)"


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not (chromium and AXE.exists()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs chromium and npm ci")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser, client):
    """Open an address in a browser of its own. Nothing may throw, or come from another host."""
    contexts, faults = [], []

    def opened(address, width, server=client):
        home = str(server.base_url)
        size = {"width": width, "height": 740 if width < 500 else 800}
        contexts.append(context := browser.new_context(viewport=size, has_touch=width < 500))
        context.set_default_timeout(PATIENCE)
        context.on(
            "request", lambda r: re.match(f"{home}|data:|blob:", r.url) or faults.append(r.url)
        )
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.goto(home + address.removeprefix(home))
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(params=[360, 1280])
def width(request):
    return request.param


def look_at(page, name):
    page.wait_for_timeout(400)
    width = page.viewport_size["width"]
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"{name}-{width}.png"), full_page=True)
    page.evaluate(AXE.read_text("utf-8") + ";0")
    found = page.evaluate("axe.run()")["violations"]
    assert [
        (each["id"], each["nodes"][0]["html"])
        for each in found
        if each["impact"] in ("serious", "critical")
    ] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def press(page, name, role="button"):
    control = page.get_by_role(role, name=name, exact=True).first
    control.tap() if page.viewport_size["width"] < 500 else control.click()


def see(page, text):
    page.get_by_text(text).first.wait_for()


def test_ask(visit, width):
    page = visit("", width)
    for card in ("jack of hearts", "queen of hearts", "ace of clubs"):
        press(page, card)
    look_at(page, "ask-empty")
    for card in ("nine of clubs", "ten of spades", "nine of hearts"):
        press(page, card)
    see(page, re.compile(r"From [\d,]+ deals"))
    press(page, "Seat 2")
    page.get_by_label("You", exact=True).select_option(label="Order it up")
    see(page, "Tap the card that seat 1 played")
    assert page.get_by_role("button", name="Add ace of clubs").count() == 0
    press(page, "Add king of clubs")
    see(page, re.compile(r"From [\d,]+ deals"))
    assert page.get_by_role("button", name="Add ").count() == 2  # the clubs
    look_at(page, "ask")
    see(visit(page.url, width), "Played: K♣")

    page.get_by_text("Type or paste it instead").click()
    page.get_by_label("Hand", exact=True).fill(MARKUP)
    press(page, "Read it")
    page.get_by_role("alert").wait_for()
    page.get_by_label("Hand", exact=True).fill("J♥ J♦ A♥ 9♣ 10♠")
    page.keyboard.press("Enter")
    see(page, "with J♥ J♦ A♥")


def test_explore(visit, width):
    page = visit("#/explore", width)
    press(page, "Run it")
    page.get_by_role("button", name="Download CSV").wait_for()
    look_at(page, "chart")
    page.get_by_role("button", name="R x x, 1 side ace, 2 suits").click()
    see(page, "Tap one to ask about it")
    look_at(page, "cell")
    page.locator("dialog a").first.click()
    see(page, "(best)")

    page = visit("#/explore/study", width)
    press(page, "Call next on two trump?", "link")
    for name, start in {
        "Download CSV": b"\xef\xbb\xbfside_aces",
        "Download picture": b"\x89PNG",
    }.items():
        with page.expect_download() as download:
            press(page, name)
        assert download.value.path().read_bytes().startswith(start)
    look_at(page, "study")

    press(page, "House rules", "link")
    page.get_by_text("First:").click()
    page.get_by_label("Canadian loner").first.check()
    page.get_by_label("How long").select_option("100M")
    press(page, "Run it")
    see(page, "PARTIAL")
    press(page, "Stop")
    see(page, "Stopped early. This is")
    see(page, "stick,canadian")
    look_at(page, "compare")


def test_learn(visit, width):
    page, lesson = visit("#/learn", width), read_lessons()[0]
    page.get_by_role("link", name=lesson.title).click()
    press(page, "Hint")
    see(page, "Order it up. Three trump with the best of them")
    page.locator(".lesson-text").get_by_role("button", name="march").click()
    see(page, "All five tricks to the makers")
    look_at(page, "word")
    for number, hand in enumerate(lesson.hands):
        if number:
            press(page, "Next hand")
        for question in hand.questions.values():
            for move in [*[*question.wrong][:1], question.turn.move]:
                choices = [*question.turn.position.moves()]
                if question.turn.position.asks_for_a_card:
                    control = page.locator(f".playable[data-key='{move}']")
                else:
                    control = page.locator(".choice").nth(choices.index(move))
                with page.expect_response("**/lessons/1"):
                    control.click()
                see(page.locator(".tutor"), "Not quite" if move in question.wrong else "Right.")
                page.wait_for_timeout(100)
            if question is next(iter(lesson.hands[0].questions.values())):
                page.locator(YOUR_MOVE).first.wait_for()
                look_at(page, "lesson")
    see(page, "Lesson 1 is complete")
    press(page, "Learn", "link")
    press(page, "The lead", "link")
    page.locator(YOUR_MOVE).first.click()
    page.get_by_role("button", name="Next decision").wait_for()
    see(page, "You chose to lead")
    see(page, " is up.")
    look_at(page, "drill")
    press(page, "Learn", "link")
    page.reload()
    see(page, "✓ Done")
    see(page, "right of 1")
    look_at(page, "learn")


def sit_down(page, name, target, friends):
    page.get_by_label("Your name").fill(name)
    page.get_by_text("House rules:").click()
    look_at(page, "play")
    page.get_by_label("Points to win").fill(str(target))
    page.get_by_label("Invite friends").set_checked(friends)
    press(page, "Sit down")
    page.get_by_label("Show moves quickly").check()


def test_play_with_hints_undo_and_the_last_trick(visit, width):
    page = visit("#/play", width)
    sit_down(page, "Ann", 10, friends=False)
    press(page, "Hint")
    see(page, "Figures")
    look_at(page, "bidding")
    press(page, "Pass")
    page.locator(YOUR_MOVE).first.wait_for()
    press(page, "Undo")
    page.get_by_role("button", name="Order it up", exact=True).wait_for()
    while not (
        page.locator(".barred").count() and page.get_by_text(re.compile("[1-4] trick")).count()
    ):
        page.locator(f"{YOUR_MOVE}, button.main").first.click()
        page.wait_for_timeout(300)
        page.locator(f"{YOUR_MOVE}, button.main").first.wait_for()
    page.locator(".barred").first.click()
    see(page, "Follow suit with")
    press(page, "Last trick")
    see(page, "took it")
    look_at(page, "table")


def test_a_game_by_keyboard_alone(visit):
    page = visit("#/play", 1280)
    sit_down(page, "Ann", 1, friends=False)
    page.reload()
    while not page.get_by_text("Review the game").count():
        if page.locator(":focus").and_(page.locator(f"{YOUR_MOVE}, button.main")).count():
            page.keyboard.press("Enter")
        page.wait_for_timeout(100)
    assert page.locator(":focus").inner_text() == "Review the game"


def test_a_whole_game_between_two_browsers_outlasts_a_reload_and_a_restart(visit, tmp_path):
    def play_on(until):
        for _ in range(6000):
            if until():
                return
            for page in (ann, bob):
                page.evaluate(f"document.querySelector('{YOUR_MOVE}, button.main')?.click()")
            ann.wait_for_timeout(40)
        pytest.fail("the game is stuck")

    with serving(tmp_path) as server:
        ann = visit("#/play", 1280, server)
        sit_down(ann, "Ann", 10, friends=True)
        bob = visit(ann.url, 360, server)
        bob.get_by_label("Your name").fill(MARKUP)
        look_at(bob, "joining")
        press(bob, "Sit here, as partner of East")
        bob.get_by_label("Allow hints").check()
        bob.get_by_label("Show moves quickly").check()
        see(ann, MARKUP)
        look_at(ann, "lobby")
        play_on(lambda: ann.get_by_text("1 trick").count())
        assert ann.get_by_role("button", name="Hint").count() == 0
        bob.reload()
        play_on(lambda: bob.get_by_role("button", name="Next hand").count())
        look_at(bob, "hand-over")
        play_on(lambda: ann.get_by_text("Bidding").count())
        play_on(lambda: ann.get_by_text("1 trick").count())
    see(bob, "The connection is lost")
    with serving(tmp_path, port=server.base_url.port):
        play_on(lambda: all(page.get_by_text("Review the game").count() for page in (ann, bob)))
        scores = [re.findall(r"\d+", page.locator("h1").inner_text()) for page in (ann, bob)]
        assert scores[0] == scores[1][::-1]
        assert max(map(int, scores[0])) >= 10
        look_at(ann, "game-over")
        with ann.expect_download() as download:
            press(ann, "Download as EGN")
        record = json.loads(download.value.path().read_text())["metadata"]
        assert (record["players"][1], record["finalScore"]) == (MARKUP, [*map(int, scores[0])])
        press(ann, "Review the game", "link")
        see(ann, "The costliest decisions")
        assert ann.locator("img").count() == 0
        look_at(ann, "review-game")


def test_review(visit, width):
    page = visit("#/review", width)
    look_at(page, "review-empty")
    page.get_by_label("choose its file").set_input_files(ROOT / "README.md")
    see(page, "not an EGN record")
    page.get_by_label("choose its file").set_input_files(RECORD)
    see(page, "The chance of winning")
    press(page, "Next move")
    page.get_by_role("button", name="Show").first.click()
    see(page, re.compile("Next: .* cost"))
    look_at(page, "review")
    press(page, "Ask about this", "link")
    see(page, "chance of winning the game")


def test_the_page_says_when_the_engine_is_compiling(visit, tmp_path, monkeypatch):
    monkeypatch.setenv("EUCHRE_SIM_CACHE", str(tmp_path / "empty"))
    with serving(tmp_path, ready=False) as server:
        page = visit("", 360, server)
        see(page, "The engine is compiling")
        look_at(page, "compiling")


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
        page.get_by_role("button", name="Sit down").click()
        with page.expect_response("**/moves") as moved:
            page.get_by_role("button", name="Pass", exact=True).click()
        assert moved.value.ok
        page.on("dialog", lambda dialog: dialog.accept())
        page.get_by_role("button", name="Delete the game").click()
        page.get_by_role("button", name="Sit down").wait_for()
        page.goto(f"http://127.0.0.1:{port}/#/table/lost")
        assert "proxy before the server answered 502" in page.locator(".fault").inner_text()
    finally:
        context.close()
        proxy.terminate()
        proxy.wait()
