import json
import os
import re
from pathlib import Path

import pytest

from tests.lessons import LESSONS, each_lesson, questions


def typed(*moves):
    return "".join(f"{move}\n" for move in moves)


def right_moves(lesson):
    return typed(*(question.turn.move for question in questions(lesson)))


def unwrapped(text):
    return " ".join(text.split())


def progress_file():
    return Path(os.environ["EUCHRE_SIM_DATA"]) / "progress.json"


@each_lesson
def test_a_lesson_plays_to_its_end_by_the_right_moves(lesson, command):
    run = command("learn", lesson.number, typed=right_moves(lesson))
    assert f"Lesson {lesson.number} complete, with no wrong try" in run.stdout
    assert all(unwrapped(question.why) in unwrapped(run.stdout) for question in questions(lesson))
    assert max(map(len, run.stdout.splitlines())) <= 80
    assert json.loads(command("learn", "--list", "--json").stdout)["done"] == [lesson.number]


@each_lesson
def test_a_lesson_plays_to_its_end_by_every_wrong_move(lesson, command):
    asked = questions(lesson)
    tries = [move for q in asked for move in ("7x", *q.wrong, next(iter(q.fine), q.turn.move))]
    run = command("learn", lesson.number, typed=typed(*tries))
    reasons = [reason for question in asked for reason in question.wrong.values()]
    assert f"complete, with {len(reasons)} wrong" in run.stdout
    assert all(unwrapped(reason) in unwrapped(run.stdout) for reason in reasons)


def test_progress_is_remembered_to_the_question(command):
    first, *rest = right_moves(LESSONS[0]).splitlines(keepends=True)
    assert "complete" not in command("learn", typed=first).stdout
    assert "Lesson 1 complete" in command("learn", typed="".join(rest)).stdout
    assert " 1. [x] A first hand" in (run := command("learn", typed="quit\n")).stdout
    assert "== Lesson 2" in run.stdout


@pytest.mark.parametrize(
    "damage", ["", "{", "[1]", '{"format": 1}', '{"format": 1, "lessons": {"a": 1}, "drills": {}}']
)
def test_a_damaged_progress_file_is_set_aside(damage, command):
    progress_file().parent.mkdir()
    for copies in (1, 2):
        progress_file().write_text(damage)
        run = command("learn", 3, typed=right_moves(LESSONS[2]))
        assert "set aside" in run.stderr
        aside = progress_file().parent.glob("progress-damaged*")
        assert [file.read_text() for file in aside] == [damage] * copies
        assert json.loads(progress_file().read_text())["lessons"]["following-suit"]["times"] == 1


def test_progress_from_a_later_release_is_left_alone(command):
    progress_file().parent.mkdir()
    progress_file().write_text('{"format": 2}')
    run = command("learn", 3, typed=right_moves(LESSONS[2]))
    assert "complete" in run.stdout
    assert (run.stderr.count("later release"), progress_file().read_text()) == (1, '{"format": 2}')


def test_a_lesson_runs_where_progress_cannot_be_saved(command):
    progress_file().parent.write_text("a file, not a folder")
    run = command("learn", 3, typed=right_moves(LESSONS[2]))
    assert (run.exit_code, "complete" in run.stdout, run.stderr.count("not be saved")) == (
        0,
        True,
        1,
    )


@pytest.mark.parametrize("kind", ["call", "discard", "lead", "follow"])
def test_a_drill_asks_its_kind_and_keeps_the_points_lost(kind, command):
    words = ["learn", "--drill", kind, "-n", 3, "--seed", 4, "--json"]
    runs = [command(*words, typed="1\n" * 3) for _ in range(2)]
    drill, again = (json.loads(run.stdout)["drill"] for run in runs)
    assert (
        runs[0].stderr.count(f"Your {kind.replace('call', 'bid').replace('follow', 'card')} >")
        == drill["asked"]
        == 3
    )
    costs = [float(cost) for cost in re.findall(r"That costs ([\d.]+)", runs[0].stderr)]
    assert runs[0].stderr.count("You chose to ") == 3
    assert len(costs) == 3 - drill["right"]
    assert all(cost > 0.05 for cost in costs)
    assert sum(costs) == pytest.approx(drill["lost"], abs=0.02)
    kept = json.loads(progress_file().read_text())["drills"][kind]
    assert kept == pytest.approx({key: count + again[key] for key, count in drill.items()})


@pytest.mark.parametrize("words", [["11"], ["one"], ["--drill", "bidz"], ["2", "--rules", "stick"]])
def test_bad_input_is_refused(words, command):
    assert command("learn", *words).exit_code == 2
