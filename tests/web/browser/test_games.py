import re

import pytest

from benchmarks.club import save_games
from tests.web.browser.looking import MARKUP, PHONE, look_at, named, play_on, press, see, sit_down

pytestmark = pytest.mark.slow
STOPPED = """% PTN ---
[Dealer "N"]
[Deal "E:AK.9.T.J Q.AK.9.9 J.Q.AK.T T.T.Q.AK"]
[Undealt "S9HJDJCQ"]
[Auction "E"]
Pass Pass Pass Pass
Pass ♥ - -
[Play "E"]
SA SQ - -"""


def test_a_pasted_hand_that_stops_opens_in_ask(visit):
    page = visit("#/review", PHONE)
    page.get_by_label("paste hands").fill(STOPPED)
    press(page, "Read them")
    page.wait_for_url(re.compile("#/ask.*seat=3"))
    page.locator(".playable[data-key=Js]").wait_for()
    press(page, "Review", "link")
    see(page, "Review a game")


def test_dropped_files_make_a_record_with_leaks_to_look_at_and_drill(visit, width, tmp_path):
    names = ("Ann", MARKUP, "Cy", "Di")
    files = save_games(tmp_path, 3, "casual+random,club", 1, names, "stick,hands=3")
    (other := tmp_path / "notes.egn").write_text("no game")
    page = visit("#/review", width)
    press(page, re.compile("Your games"), "link")
    see(page, "No games yet")
    page.get_by_label("choose its file").set_input_files([*files, other])
    page.get_by_label("The record of").select_option("Ann")
    see(page, re.compile(r"Ann won [\d.]+ of 3 games\. With 9 deals, there are too few"))
    see(page, "notes.egn is not an EGN record")
    page.set_viewport_size({"width": width, "height": 1700})
    look_at(page, "games")
    press(page, "Look at it", "link")
    page.locator(".note .verdict").wait_for()
    page.go_back()
    press(page, "Drill it", "link")
    see(page, "What would you do?")
    page.go_back()
    page.get_by_text("What is counted (4)").click()
    page.get_by_role("button", name="Leave out").last.click()
    see(page, re.compile(r"Ann won [\d.]+ of 2 games"))


def test_a_reviewed_file_is_counted_unless_it_is_no_game(visit, tmp_path):
    (game,) = save_games(tmp_path, 1, "club", 1, ("Ann", "Bo", "Cy", "Di"), "stick,hands=1")
    (other := tmp_path / "notes.egn").write_text("no game")
    page = visit("#/review", PHONE)
    page.get_by_label("choose its file").set_input_files(other)
    see(page, "notes.egn is not an EGN record")
    page.get_by_label("choose its file").set_input_files(game)
    page.get_by_label("Told for").wait_for()
    press(page, re.compile("Your games"), "link")
    see(page, "What is counted (1)")


def test_a_game_played_here_is_in_it(visit):
    page = visit("#/play", PHONE)
    sit_down(page, "Zed", 1)
    play_on([page], named(page, "Play again").count)
    page.evaluate("location.hash = '#/games'")
    see(page, re.compile(r"Zed won \d of 1 game"))
    see(page, "Was it the cards?")
