"""A model for each person, and what to do against them."""

import json
import re
from pathlib import Path

import pytest

from benchmarks.club import PLANTED, person, save_games
from sim import chart, fit, study
from sim.policies.people.bidding import TURN_NAMES
from sim.questions.fit.each import file_names
from tests.promises.surface import STORED

EIGHT = "stick,hands=8"


def test_each_planted_trait_is_found_and_moves_that_persons_model(tmp_path):
    save_games(tmp_path, 25, [person(changes) for _, changes in PLANTED.values()], 1, rules=EIGHT)
    found = fit(tmp_path, each=True, seed=1)
    for one, (habit, (more, changes)) in zip(found.people, PLANTED.items(), strict=True):
        assert (habit, more) in [(trait.habit, trait.clearness > 0) for trait in one.traits]
        moved = sum(one.values[key].mean - found.values[key].mean for key in changes)
        assert moved * sum(changes.values()) > 0
    assert re.search(r"A, in 200 deals, .*goes alone a third as often as the others", str(found))


@pytest.mark.slow
def test_people_who_are_alike_are_seldom_told_apart(tmp_path):
    people = []
    for seed in range(10):
        games = save_games(tmp_path, 25, "club", seed, rules=EIGHT)
        people += fit(games, each=True, seed=1).people
    assert sum(bool(one.traits) for one in people) <= 5


def test_one_night_gives_nothing_wild_and_the_files_can_be_seated(tmp_path, command):
    games = save_games(tmp_path, 2, "club", 1, ("../Al", "al, jr", "CON", "Zoë"), EIGHT)
    told = json.loads(command("fit", *games, "--each", "--out", "new/club", "--json").stdout)
    files = [each["out"] for each in told["people"]]
    assert sorted(map(Path, files)) == sorted(Path("new/club").iterdir())
    for each in told["people"]:
        gaps = (abs(e["mean"] - told["values"][key]["mean"]) for key, e in each["values"].items())
        assert max(gaps) < 0.6
    assert command("study", "--seat", 1, "--table", ",".join(files[:3]), "-n", 500).exit_code == 0
    assert "is a folder" in command("fit", *games, "--each", "--out", "one.toml").stderr


def test_names_that_differ_get_files_that_differ():
    assert [*file_names(["A/B", "a,b", "..", "nul"])] == [
        "A_B.toml",
        "a_b-2.toml",
        "_.toml",
        "nul_.toml",
    ]


def test_the_computers_chairs_are_not_people():
    assert [one.name for one in fit(STORED / "practice.egn", each=True).people] == ["You"]


@pytest.mark.parametrize("ask", [chart, study])
def test_against_people_who_always_call_it_finds_what_to_change(ask):
    wild = person({f"bid.lean.{name}": 6 for name in TURN_NAMES})
    asked = {"deals": 60_000, "seed": 1, "rules": "redeal"}
    found = ask(1, "9", table=[wild] * 3 if ask is chart else [[wild] * 3], **asked)
    assert found.adjustments.gain.low > 0
    assert "choose differently" in str(found) and found.to_dict()["adjustments"]["changes"]
    assert ask(2, "9", table="casual", **asked | {"deals": 500}).adjustments is None
