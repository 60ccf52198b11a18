"""Taking a lesson: its hands, one question at a time, with a reason for every answer."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from ..display.words import move_name
from ..engine.game.order import DEALER
from ..model.errors import EuchreError
from ..model.game import GameDeal
from ..model.order import Move
from ..model.parse.moves import checked
from ..questions.advise.result import Advice
from .coach import Coach
from .learner import Marks, Marksheet
from .seat_view import SeatView
from .syllabus import Lesson, Question


class Feedback(NamedTuple):
    """`words` are paragraphs, in which cards are written as `Jh`."""

    verdict: Literal["right", "fine", "wrong"]
    words: list[str]


def is_done(lesson: Lesson, learner: Marksheet) -> bool:
    return bool(learner.of("lessons", lesson.name).get("times"))


def first_not_done(lessons: Iterable[Lesson], learner: Marksheet) -> Lesson | None:
    return next((lesson for lesson in lessons if not is_done(lesson, learner)), None)


class Attempt:
    """One go at a lesson. A lesson that was left half done goes on from its next question.

    The hand stands at the question that is `asked`, or else at its end, until `next_hand`.
    """

    def __init__(self, lesson: Lesson, learner: Marksheet) -> None:
        self.lesson, self._learner = lesson, learner
        self._questions = [
            (place, question)
            for place, hand in enumerate(lesson.hands)
            for question in hand.questions.values()
        ]
        noted = learner.of("lessons", lesson.name)
        self._answered = min(int(noted.get("answered", 0)), len(self._questions))
        self.slips = int(noted.get("slips", 0)) * bool(self._answered)
        self.place, self.done = -1, False  # `place` is among the lesson's hands
        self.next_hand()

    @property
    def _question(self) -> Question | None:
        place, question = (*self._questions, (None, None))[self._answered]
        return question if place == self.place else None

    @property
    def asked(self) -> str | None:
        return self._question.ask if self._question else None

    @property
    def intro(self) -> str:
        return self.lesson.hands[self.place].intro

    @property
    def view(self) -> SeatView:
        hand = self.lesson.hands[self.place]
        return SeatView.of(self._question.turn.before if self._question else hand.story, hand.seat)

    def _open_question(self) -> Question:
        if self._question is None:
            raise EuchreError("This hand has no question left.")
        return self._question

    @property
    def hint(self) -> str:
        question = self._open_question()
        return f"{move_name(question.turn.move, self.view.position, False)}. {question.why}"

    def advice(self, coach: Coach) -> Advice:
        story = self._open_question().turn.before
        return coach.hint(self.view.position, GameDeal.of(DEALER, story))

    def answer(self, given: Move | str) -> Feedback:
        """After any answer but a wrong one, the lesson goes on with its own move."""
        question = self._open_question()
        move, taught = checked(given, self.view.position), question.turn.move
        if move in question.wrong:
            self.slips += 1
            return Feedback("wrong", [f"Not quite. {question.wrong[move]} Try again."])
        self._answered += 1
        self._note({"answered": self._answered, "slips": self.slips})
        if move == taught:
            return Feedback("right", [f"Right. {question.why}"])
        fine = f"Fine. {question.fine[move]} The lesson goes on with {taught}."
        return Feedback("fine", [fine, question.why])

    def _note(self, marks: Marks, more: Marks | None = None) -> None:
        self._learner.note("lessons", self.lesson.name, marks, more)

    def next_hand(self) -> None:
        if self.asked or self.done:
            raise EuchreError("The lesson is over." if self.done else "Answer the question first.")
        if self._answered < len(self._questions):
            self.place = self._questions[self._answered][0]
        else:
            self.done = True
            self._note({"answered": 0}, {"times": 1})
