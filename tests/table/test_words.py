import re
from pathlib import Path

from sim.table.words import meanings, read_words
from tests.cli.terminal.test_learning import right_moves, typed, unwrapped
from tests.lessons import LESSONS, each_lesson, questions


def prose(lesson):
    """In the order in which it is met."""
    told = [lesson.text]
    for hand in lesson.hands:
        told.append(hand.intro)
        for question in hand.questions.values():
            told += [question.ask, *question.wrong.values(), *question.fine.values(), question.why]
    return unwrapped(" ".join(told))


def taught(text):
    """The words whose first use is marked as new."""
    firsts = ((word, word.found_in(text)) for word in read_words())
    return {word for word, first in firsts if first and text[: first.start()].count("*") % 2}


def test_the_words_are_those_of_the_glossary():
    glossary = (Path(__file__).parents[2] / "docs" / "glossary.md").read_text("utf-8")
    rows = re.findall(r"^\| (.+?) \| (.+?) \|$", glossary.partition("## Ours")[0], re.MULTILINE)
    assert rows[1:] == [(word.word, word.means) for word in read_words()]


@each_lesson
def test_no_word_is_met_before_it_is_taught(lesson, command):
    so_far = " ".join(map(prose, LESSONS[: lesson.number]))
    moves = [move for q in questions(lesson) for move in ("hint", *q.wrong, q.turn.move)]
    screen = command("learn", lesson.number, typed=typed(*moves)).stdout.rpartition("Next: ")[0]
    assert "complete" in screen
    met = {word for word in read_words() if word.found_in(so_far + unwrapped(screen))}
    assert [word.word for word in met - taught(so_far)] == []


def test_a_bower_is_never_called_as_a_seat_is():
    assert not re.findall(
        r"\b(?:the|your) (?:right|left)\b(?! bower| idea)", " ".join(map(prose, LESSONS))
    )


def test_a_word_can_be_looked_up_at_the_prompt(command):
    asked = typed("marches?", "what is a side suit", "weather?") + right_moves(LESSONS[0])
    screen = unwrapped(command("learn", 1, typed=asked).stdout)
    assert "March: all five tricks" in screen
    assert meanings("side suit")[0] in screen
    assert "not one of euchre's words" in screen
    assert "complete, with no wrong try" in screen


def test_a_lessons_hint_is_its_own_reason(command):
    first = questions(LESSONS[0])[0]
    assert f"Order it up. {first.why}" in unwrapped(command("learn", 1, typed="hint\n").stdout)
