"""Programs keep working, and stored files keep opening.

Never edit a file in `stored`, or take a line out of `surface.txt`: add to them.
"""

import json
import os
import shutil
from pathlib import Path

import pytest

from sim import Rules, load, review, simulate
from sim.policies.lineup import Lineup
from sim.training import bidding, play
from tests.promises.surface import PINNED, STORED, broken, surface


def test_names_signatures_flags_and_json_keys_are_as_pinned():
    pinned, found = set(PINNED.read_text().splitlines()), surface()
    assert broken(pinned, found) == [], "these promises are broken"
    assert sorted(found - pinned) == [], "if these are meant, run python -m tests.promises.surface"


@pytest.mark.parametrize(
    ("now", "binds"),
    [
        ({"f(a): 0", "f(b = 1): 1", "f(c = 2): keyword_only", "g(new): 0"}, True),
        ({"f(a = None): 0", "f(b = 1): 1"}, True),
        ({"f(a): 0", "f(b): 1"}, False),
        ({"f(a): 0", "f(b = 2): 1"}, False),
        ({"f(b = 1): 0", "f(a = 1): 1"}, False),
        ({"f(a): 0", "f(b = 1): 1", "f(c): keyword_only"}, False),
        ({"f(a): keyword_only", "f(b = 1): 1"}, False),
    ],
)
def test_the_pin_tells_whether_an_old_call_binds(now, binds):
    assert (broken({"f(a): 0", "f(b = 1): 1"}, now) == []) == binds


@pytest.mark.parametrize(
    ("asked", "euchres"),
    [
        ({"bidder": STORED / "count.toml", "player": "basic"}, 807),
        ({"bidder": STORED / "table.npz", "player": "basic"}, 984),
        ({"bidder": "points", "player": STORED / "weights.npz"}, 1229),
    ],
)
def test_a_stored_policy_plays_as_it_did(asked, euchres):
    run = simulate(5000, rules=STORED / "rules.toml", seed=1, **asked)
    assert run.rules == Rules(stick_the_dealer=True, lone_euchre=4, target=11)
    assert sum(count["hands"] for count in run.counts if count["tricks"] < 3) == euchres


def test_a_stored_dataset_loads_whole():
    run, was = load(STORED / "run.parquet"), json.loads((STORED / "run.json").read_text())
    assert {key: value for key, value in run.to_dict().items() if key in was} == was
    assert run.rows().to_csv(index=False, lineterminator="\n") == (STORED / "run.csv").read_text()


def test_a_stored_game_is_reviewed_and_goes_on(command):
    for name in ("practice.egn", "annotated.egn"):
        (game,) = review(STORED / name, replay_only=True).games
        assert (game.final_score, len(game.to_dict()["deals"])) == ((0, 2), 2)
    shutil.copy(STORED / "practice.egn", "game.egn")
    run = command("practice", "--resume", "game.egn", "--json", typed="1\n2\n3\n4\n5\n" * 300)
    assert {key: json.loads(run.stdout)[key] for key in ("seed", "finished")} == {
        "seed": 3,
        "finished": True,
    }


def test_stored_progress_is_remembered(command):
    Path(os.environ["EUCHRE_SIM_DATA"]).mkdir()
    shutil.copy(STORED / "progress.json", os.environ["EUCHRE_SIM_DATA"])
    run = command("learn", "--drill", "lead", "-n", 1, "--json", typed="1\n2\n3\n")
    assert json.loads(run.stdout)["done"] == [1]
    assert " of 3, " in run.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "train", "options"),
    [
        ("play", play.train_play, {"bidder": "points"}),
        ("bidding", bidding.train_bidding, {"player": "basic"}),
    ],
)
def test_a_stored_checkpoint_goes_on(name, train, options, tmp_path):
    shutil.copy(STORED / f"{name}.unfinished.npz", tmp_path)
    assert train(tmp_path / f"{name}.npz", 12_000, **options)["seed"] == 77
    assert [file.name for file in tmp_path.iterdir()] == [f"{name}.npz"]


@pytest.mark.parametrize("name", ["unfinished-1.parquet", "unfinished-2.parquet"])
def test_an_unfinished_dataset_loads_and_goes_on(name, tmp_path):
    folder = shutil.copytree(STORED / name, tmp_path / name)
    assert (load(folder).hands, load(folder).partial) == (40, True)
    seated = {"bidder": STORED / "plugin.py", "player": "basic"}
    simulate(out=folder, resume=True, **seated)
    assert load(folder).rows().equals(simulate(100, seed=5, **seated).rows())


def test_stored_people_play_as_they_did():
    run = simulate(50_000, bidder=STORED / "people.toml", player=STORED / "people.toml", seed=1)
    assert run.rates["euchre"].mean == pytest.approx(0.191, abs=0.006)
    assert run.rates["redeal"].mean == pytest.approx(0.027, abs=0.003)


def test_stored_weights_of_format_2_play_as_they_did():
    seated = {"bidder": "points", "player": STORED / "weights-2.npz"}
    run = simulate(5000, rules=STORED / "rules.toml", seed=1, **seated)
    assert sum(count["hands"] for count in run.counts if count["tricks"] < 3) == 1079


@pytest.mark.slow
def test_a_stored_checkpoint_of_format_2_goes_on(tmp_path):
    shutil.copy(STORED / "play-2.unfinished.npz", tmp_path)
    assert play.train_play(tmp_path / "play-2.npz", 12_000, bidder="points")["seed"] == 77


def test_a_servers_tables_still_open(tmp_path):
    from sim.web.tables.store import Store

    room = Store(Path(shutil.copy(STORED / "tables.sqlite", tmp_path))).room("first")
    assert (room.chair_of("a secret"), room.names[0], room.game.hands) == (0, "Ann", 2)
    assert (room.game.score, room.game.turn, [*room.game.legal]) == ((2, 0), 2, ["9c"])


def test_tables_of_format_2_keep_their_tally_and_who_stood_in(tmp_path):
    from sim.web.tables.store import Store

    room = Store(Path(shutil.copy(STORED / "tables-2.sqlite", tmp_path))).room("second")
    assert (room.chair_of("nKMMSnW0itF9mRiulDKIznxqAUF5FDCe"), room.names[1]) == (0, "Bob")
    assert (room.game.score, room.games, room.wins_of(0)) == ((2, 0), 2, 2)
    assert room.stood_in == [0b1000_0010_0010_0010_0010_0010]


def test_stored_people_keep_the_digest_that_datasets_know_them_by():
    digest = Lineup.read(None, STORED / "people.toml", STORED / "people.toml").digest()
    assert digest == "66fa065414c7b5fd537f7a7c9b631f9dc63f75e0e009f082a9f3b82f7125abcc"


def test_stored_people_of_format_2_play_as_they_did():
    run = simulate(50_000, table=STORED / "people-2.toml", seed=1)
    assert run.rates["loner"].mean == pytest.approx(0.175, abs=0.007)
    assert run.rates["euchre"].mean == pytest.approx(0.208, abs=0.007)


def test_a_table_for_the_joker_bids_as_it_did():
    run = simulate(5000, bidder=STORED / "table-2.npz", player="basic", rules="joker", seed=1)
    assert round(5000 * run.dealer_points.mean) == 1856
