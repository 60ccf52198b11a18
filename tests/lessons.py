import pytest

from sim.table.syllabus import read_lessons

LESSONS = read_lessons()
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)


def questions(lesson):
    return [question for hand in lesson.hands for question in hand.questions.values()]
