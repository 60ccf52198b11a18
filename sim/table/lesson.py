"""Taking a lesson: its text, and then its hands, with a reason for every answer."""

from ..cli.screen import Screen
from ..model.game import GameDeal
from ..model.story import Story
from .coach import Coach
from .learner import Progress
from .syllabus import Lesson, Question


def is_done(lesson: Lesson, progress: Progress) -> bool:
    return bool(progress.of("lessons", lesson.name).get("times"))


def list_lessons(lessons: list[Lesson], progress: Progress, screen: Screen) -> None:
    for lesson in lessons:
        screen.say(
            f"{lesson.number:>2}. [{'x' if is_done(lesson, progress) else ' '}] {lesson.title}"
        )


def _answer(question: Question, screen: Screen, coach: Coach) -> int:
    """Ask until the answer is right. Returns the number of wrong ones."""
    turn, slips = question.turn, 0
    story: Story = turn.before
    position = story.position(turn.seat)
    screen.say()
    screen.say(" ".join(screen.with_symbols(question.ask).split()), "cyan")
    screen.table(position, None)
    commands = {"hint": lambda: screen.advice(coach.hint(position, GameDeal.of(3, story)))}
    while (move := screen.ask(position, commands)) in question.wrong:
        screen.tell(f"Not quite. {question.wrong[move]} Try again.", "yellow")
        slips += 1
    if move in question.fine:
        screen.tell(f"Fine. {question.fine[move]} The lesson goes on with {turn.move}.", "green")
    screen.tell("Right. " * (move == turn.move) + question.why, "green")
    return slips


def take_lesson(lesson: Lesson, progress: Progress, screen: Screen, coach: Coach) -> None:
    """A lesson that was left half done goes on from its next question."""
    noted = progress.of("lessons", lesson.name)
    answered, slips, number = int(noted.get("answered", 0)), int(noted.get("slips", 0)), 0
    slips *= bool(answered)
    screen.heading(f"Lesson {lesson.number}: {lesson.title}")
    screen.tell(lesson.text)
    screen.say("Type a move or its number, or hint or quit. Routine moves are made for you.", "dim")
    for place, hand in enumerate(lesson.hands, 1):
        if number + len(hand.questions) <= answered:
            number += len(hand.questions)
            continue
        screen.you = hand.seat
        screen.heading(f"Hand {place} of {len(lesson.hands)}")
        screen.tell(hand.intro)
        screen.deal(hand.story)
        for turn in hand.story.turns():
            number += turn.before in hand.questions
            if turn.before in hand.questions and number > answered:
                slips += _answer(hand.questions[turn.before], screen, coach)
                progress.note("lessons", lesson.name, {"answered": number, "slips": slips})
            screen.move(turn)
        screen.result(hand.story)
    times = progress.of("lessons", lesson.name).get("times", 0) + 1
    progress.note("lessons", lesson.name, {"answered": 0, "times": times})
    tries = f"{slips} wrong {'try' if slips == 1 else 'tries'}" if slips else "no wrong try"
    screen.heading(f"Lesson {lesson.number} complete, with {tries}")


def go_on(
    lessons: list[Lesson],
    chosen: Lesson | None,
    only_list: bool,
    progress: Progress,
    screen: Screen,
    coach: Coach,
) -> None:
    """Take the lesson chosen, or else the first that is not done."""

    def following() -> Lesson | None:
        return next((lesson for lesson in lessons if not is_done(lesson, progress)), None)

    if chosen is None or only_list:
        list_lessons(lessons, progress, screen)
    if not only_list and (lesson := chosen or following()):
        take_lesson(lesson, progress, screen, coach)
    if upcoming := following():
        screen.say(f"Next: euchre-sim learn {upcoming.number}")
    else:
        screen.say("You have done every lesson. Next: euchre-sim learn --drill call, or practice.")
