"""A person's record, luck and skill, and the grades that are kept."""

import contextlib
import json
import shlex
import shutil

import numpy as np
import pytest

from benchmarks.club import save_games
from sim import EuchreError, review
from sim.notebook import luck_in_games, mean_of
from sim.questions.review import gradebook
from sim.questions.review.grading import Grader
from tests.records.test_egn import SHARED, needs_shared

QUICK = {"deals": 30, "seed": 1, "table": "points+basic", "by_points": True}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    save_games(
        folder, 4, "random+random,points+basic", 1, ("Ann", "Bo", "Cy", "Di"), "stick,hands=5"
    )
    return folder


@needs_shared
def test_a_matchs_standings_are_as_counted_from_its_scores():
    found, counted = review(SHARED / "league-night.emn", replay_only=True).to_dict(), {}
    for game in found["games"]:
        for chair, name in enumerate(game["players"]):
            ours, theirs = game["final_score"][:: (-1) ** chair]
            counted[name] = counted.get(name, 0) + np.array([1, ours > theirs, ours])
    order = sorted(counted, key=lambda name: (-counted[name][1], -counted[name][2]))
    for people in (found["people"], found["matches"][0]["standings"]):
        told = [[each[key] for key in ("name", "games", "wins", "points")] for each in people]
        assert told == [[name, *counted[name]] for name in order]
    assert [each["games"] for each in found["people"]] == [6] * 4


def test_a_record_adds_up_the_games_of_a_folder(folder):
    found = review(folder, **QUICK)
    people = {person.name: person for person in found.people}
    ann, bo = people["Ann"], people["Bo"]
    totals = [game.total(0).mean for game in found.games]
    assert (ann.games, ann.deals, ann.wins + bo.wins) == (4, 20, 4)
    assert ann.trend == pytest.approx(np.array(totals) / 5)
    assert ann.lost.mean == pytest.approx(sum(totals) / 20) and ann.lost.mean > bo.lost.mean
    assert ann.luck.mean == pytest.approx(-bo.luck.mean) == people["Cy"].luck.mean
    costs = [leak.lost for leak in ann.leaks]
    assert costs == sorted(costs, reverse=True) and costs[0] >= ann.leaks[0].example.points > 0
    assert (ann.too_few, ann.change) == (False, None) and "too few to tell" in str(found)


def test_cards_decisions_and_the_rest_add_up(folder):
    for game in review(folder, **QUICK).games:
        result, cards, decisions, rest, (ours, theirs) = game.split
        assert result == np.subtract(*game.final_score) == pytest.approx(cards + decisions + rest)
        assert ours == pytest.approx(game.total(0).mean + game.total(2).mean)
        assert (cards, decisions) == pytest.approx((sum(game.luck), theirs - ours))


def test_only_what_is_new_is_graded(folder, monkeypatch, tmp_path):
    asked, graded, grade = QUICK | {"seed": None, "who": "Bo"}, [], Grader.grade
    before = review(folder, **asked).to_dict()
    monkeypatch.setattr(Grader, "grade", lambda *given: graded.append(1) or grade(*given))
    assert (review(folder, **asked).to_dict(), graded) == (before, [])
    new = save_games(
        tmp_path, 1, "club", before["seed"] % 1000 + 2, ("Ann", "Bo", "Cy", "Di"), "hands=2"
    )
    monkeypatch.setattr("sim.questions.review.gradebook.folder", lambda: tmp_path)
    review(folder, **(asked := asked | {"seed": 1})), graded.clear()
    assert len(review(folder, new, **asked).games[-1].decisions) == len(graded) > 0
    review(folder, **asked | {"table": "guide+basic"})
    assert len(graded) > 20


def test_a_full_gradebook_drops_its_oldest_grades_and_never_its_seed(monkeypatch, tmp_path):
    monkeypatch.setattr(gradebook, "folder", lambda: tmp_path)
    monkeypatch.setattr(gradebook, "_MOST_KEPT", 3)
    with contextlib.closing(gradebook.Gradebook()) as book:
        assert book.first_seed(7) == 7
        for deal in range(5):
            book.kept(deal, lambda: "kept")
        assert [book.kept(deal, lambda: "again") for deal in (4, 2, 1)] == ["kept", "kept", "again"]
        assert book.first_seed(8) == 7


def test_a_damaged_gradebook_changes_nothing(folder, monkeypatch, tmp_path):
    one = next(folder.iterdir())
    before = review(one, **QUICK).to_dict()
    (tmp_path / "grades.sqlite").write_text("not a database")
    monkeypatch.setattr("sim.questions.review.gradebook.folder", lambda: tmp_path)
    assert review(one, **QUICK).to_dict() == before


def test_a_copy_counts_once_and_games_go_by_date_or_else_by_number(folder, tmp_path):
    for number, file in enumerate(sorted(folder.iterdir()), 8):
        shutil.copy(file, tmp_path / f"game {number}.egn")
    (tmp_path / "notes.txt").write_text("not a game")
    first = review(folder, **QUICK).people[0]
    assert review(tmp_path, folder, **QUICK).people[0].to_dict()["trend"] == first.trend
    for file in tmp_path.glob("*.egn"):
        data = json.loads(file.read_text())
        data["metadata"]["date"] = f"2026-01-{30 - int(file.stem[5:])}T20:00:00Z"
        file.write_text(json.dumps(data))
    assert review(tmp_path, **QUICK).people[0].trend == first.trend[::-1]


def test_an_empty_folder_is_refused(tmp_path):
    with pytest.raises(EuchreError, match=r"has no \.egn, \.emn or \.ptn file"):
        review(tmp_path)


def test_luck_averages_nothing_and_is_paid_in_full():
    deals = luck_in_games(100, "points+basic", "stick,go-under", 1)
    assert abs(mean_of(deals.luck).mean) < 3 * mean_of(deals.luck).stderr
    assert np.polyfit(deals.luck, deals.points, 1)[0] == pytest.approx(1, abs=0.05)


@pytest.mark.slow
def test_the_command_draws_the_record_and_names_a_drill_that_runs(folder, command):
    flags = "-n", 30, "--seed", 1, "--plot", "record.png", "--html", "record.html"
    short, full = (command("review", folder, *flags, *more).stdout for more in ([], ["--in-full"]))
    assert (short.count("after 5 deals"), full.count("after 5 deals")) == (0, 4)
    for heading in ("Drill it: ", "Look at it: "):
        words = shlex.split(short.partition(heading)[2].partition("\n")[0])
        assert command(*words, "-n", 1, typed="1\n2\n3\n4\n5\n").exit_code == 0
