"""Lessons and drills at the prompt."""

from ...table.coach import Coach
from ...table.drill import Drill
from ...table.learner import Learner, Marks
from ...table.lesson import Attempt, first_not_done, is_done
from ...table.syllabus import Lesson
from .screen import LOOKING_UP, Screen


def list_lessons(lessons: list[Lesson], learner: Learner, screen: Screen) -> None:
    for lesson in lessons:
        screen.say(
            f"{lesson.number:>2}. [{'x' if is_done(lesson, learner) else ' '}] {lesson.title}"
        )


def _ask_until_right(sitting: Attempt, asked: str, coach: Coach, screen: Screen) -> None:
    screen.say()
    screen.say(" ".join(screen.with_symbols(asked).split()), "cyan")
    screen.before_asking(view := sitting.view)
    verdict, commands = "wrong", screen.coaching(lambda: sitting.advice(coach))
    commands |= dict.fromkeys(("hint", "why"), lambda: screen.tell(sitting.hint, "cyan"))
    while verdict == "wrong":
        verdict, words = sitting.answer(screen.ask(view.position, commands))
        screen.tell("\n\n".join(words), "yellow" if verdict == "wrong" else "green")


def take_lesson(sitting: Attempt, coach: Coach, screen: Screen) -> None:
    lesson = sitting.lesson
    screen.heading(f"Lesson {lesson.number}: {lesson.title}")
    screen.tell(lesson.text)
    screen.say("Type a move or its number, or hint or quit. Routine moves are made for you.", "dim")
    screen.say(LOOKING_UP, "dim")
    while not sitting.done:
        screen.heading(f"Hand {sitting.place + 1} of {len(lesson.hands)}")
        screen.tell(sitting.intro)
        screen.deal(sitting.view)
        while asked := sitting.asked:
            _ask_until_right(sitting, asked, coach, screen)
            screen.follow(sitting.view)
        screen.result(sitting.view.order)
        sitting.next_hand()
    slips = sitting.slips
    tries = f"{slips} wrong {'try' if slips == 1 else 'tries'}" if slips else "no wrong try"
    screen.heading(f"Lesson {lesson.number} complete, with {tries}")


def say_what_is_next(lessons: list[Lesson], learner: Learner, screen: Screen) -> None:
    if upcoming := first_not_done(lessons, learner):
        screen.say(f"Next: euchre-sim learn {upcoming.number}")
    else:
        screen.say("You have done every lesson. Next: euchre-sim learn --drill call, or practice.")


def _told(marks: Marks) -> str:
    return f"{marks['right']} right of {marks['asked']}, {marks['lost']:.2f} points lost"


def run_drill(drill: Drill, screen: Screen) -> None:
    while not drill.done:
        view = drill.next_decision()
        screen.heading(f"{drill.kind.capitalize()} {drill.today['asked'] + 1} of {drill.length}")
        screen.deal(view)
        screen.before_asking(view)
        marked = drill.answer(screen.ask(view.position, {}))
        screen.say(marked.told(screen.symbols), "bold")
        screen.advice(marked.advice)
        screen.say(f"This drill: {_told(drill.today)}. In all: {_told(drill.ever)}.", "bold")
