import pytest

from sim import advise
from sim.model.parse.position import read_position
from sim.table.syllabus import RULES
from tests.lessons import LESSONS, each_lesson, questions


def test_there_are_ten():
    assert len(LESSONS) == 10


@each_lesson
def test_every_move_is_legal_and_every_answer_has_a_reason(lesson):
    for hand in lesson.hands:
        assert hand.story.seat is None
        assert len({card for cards in hand.story.hands for card in cards}) == 20
        for turn in hand.story.turns():
            assert turn.move in read_position(RULES, **turn.position.keywords()).moves()
    for question in questions(lesson):
        answers = [question.turn.move, *question.fine, *question.wrong]
        assert sorted(map(str, answers)) == sorted(map(str, question.turn.position.moves()))


@pytest.mark.slow
@each_lesson
def test_the_advisor_agrees(lesson):
    """What is taught is the best within the error, and what is fine costs under 0.03."""
    for question in questions(lesson):
        advice = advise(**question.turn.position.keywords(), precision=0.005, seed=1)
        assert str(question.turn.move) in (advice.best.option, *advice.too_close)
        behind = {option.option: option.behind_best for option in advice.options}
        assert all(behind[str(move)].high < 0.03 for move in question.fine)
        assert advice.best.option not in map(str, question.wrong)
        assert not advice.softened
