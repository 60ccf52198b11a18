import re

import pytest

from sim.table.syllabus import read_lessons
from tests.web.browser.looking import YOUR_MOVE, check_in_view, hurry, look_at, press, see, tap

pytestmark = pytest.mark.slow


def answer(page, move):
    with page.expect_response("**/lessons/*"):
        assert hurry(page, f":is(.playable, .choice)[data-key='{move}']")
    page.wait_for_timeout(30)
    check_in_view(page)


def take(page, lesson, name=""):
    """With a hint and every wrong answer, and then the longest that is right."""
    page.locator(".held").first.wait_for()
    if page.locator("dialog[open]").count():
        name and look_at(page, "lesson-text")
        press(page, "Done")
    for number, hand in enumerate(lesson.hands):
        if number:
            page.get_by_role("button", name="Next hand").wait_for()
            check_in_view(page), hurry(page, ".more .main")
        for question in hand.questions.values():
            page.locator(".asked p").wait_for()
            check_in_view(page), hurry(page, "[data-key=Hint]"), check_in_view(page)
            for move in question.wrong:
                answer(page, move)
                see(page, "Not quite")
            name and question.wrong and (name := look_at(page, name))
            answer(
                page,
                max(question.fine, key=lambda m: len(question.fine[m]), default=question.turn.move),
            )
    see(page, f"Lesson {lesson.number} is complete")
    check_in_view(page)


@pytest.mark.parametrize("lesson", read_lessons(), ids=lambda lesson: lesson.name)
def test_every_state_of_a_lesson_fits_a_phone(visit, lesson):
    take(visit(f"#/lesson/{lesson.number}"), lesson)


@pytest.mark.parametrize("kind", ["call", "discard", "lead", "follow"])
def test_every_state_of_a_drill_fits_a_phone(visit, kind):
    page = visit(f"#/drill/{kind}")
    for _ in range(5):
        see(page, "What would you do?")
        check_in_view(page), hurry(page, YOUR_MOVE)
        see(page, "You chose to")
        check_in_view(page), hurry(page, ".more .main")


def test_progress_is_kept_and_can_be_carried(visit, width):
    page, lesson = visit("#/learn", width), read_lessons()[0]
    press(page, re.compile(lesson.title), "link")
    press(page, "march")
    see(page, "All five tricks to the makers")
    press(page, "Done")
    take(page, lesson, "lesson")
    page.reload()
    page.locator(".asked p").wait_for()
    page.keyboard.press("Escape")
    answer(page, "h")
    press(page, "Learn", "link"), press(page, "The lead", "link")
    tap(page.locator(YOUR_MOVE).first)
    see(page, "You chose to lead")
    look_at(page, "drill")
    press(page, "Open in Ask", "link")
    page.locator(".moves button").first.wait_for()
    page.go_back()
    see(page, "You chose to lead")
    press(page, "Learn", "link")
    see(page, "✓ Done; 1 of")
    look_at(page, "learn")
    press(page, re.compile("Carry my progress"))
    page.locator(".code svg").wait_for()
    look_at(page, "carry")
    link = page.get_by_label("The link to your progress").input_value()
    other = visit(link, width)
    see(other, "✓ Done; 1 of"), see(other, "right of 1")
    see(visit(link[:-20], width), "cut short")
