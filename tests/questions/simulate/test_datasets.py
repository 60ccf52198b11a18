import errno
import json
import os
import random
import re
import shutil
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from sim import EuchreError, Interrupted, bidder, load, simulate
from sim.model.parse.rules import read_rules
from sim.policies.bidding.score.stakes import Stakes, stakes_under
from sim.policies.lineup import Lineup
from sim.policies.play.learned.weights import learned_player, new_rows, shipped_rows
from sim.questions.simulate import datasets

QUICK = {"bidder": "cautious", "player": "basic", "seed": 1}
FLAGS = ["--bidder", "cautious", "--player", "basic", "--seed", "1"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(datasets, "_PART_HANDS", 1024)
    return tmp_path / "run.parquet"


def ctrl_c(progress):
    raise KeyboardInterrupt


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("size", [{"hands": 5000}, {"games": 300}, {"hands": 1}])
def test_a_dataset_has_the_runs_rows_and_loads_as_its_result(size, folder):
    run = simulate(**size, out=folder, rules="canadian", **QUICK)
    loaded = load(folder)
    assert type(loaded) is type(run)
    assert (
        loaded.to_dict() == run.to_dict() == simulate(**size, rules="canadian", **QUICK).to_dict()
    )
    assert str(loaded) == str(run)
    pd.testing.assert_frame_equal(loaded.by("seat", "alone"), run.by("seat", "alone"))
    assert loaded.rows().to_csv() == run.rows().to_csv() == pd.read_parquet(folder).to_csv()
    assert str(loaded.replay(run.hands - 1)) == str(run.replay(run.hands - 1))


def test_columns_are_compact_and_typed(folder):
    run = simulate(3000, out=folder, **QUICK)
    kinds = pd.read_parquet(folder).dtypes.astype(str)
    assert kinds[["hand", "seat1", "trump", "maker", "alone", "dealer_points"]].tolist() == [
        *("int64", "category", "category", "Int8", "boolean", "int8")
    ]
    assert load(folder).rows().dtypes.equals(run.rows().dtypes)


def test_any_row_replays_as_its_hand(folder):
    simulate(2100, out=folder, rules="loner-lead=loner", **QUICK)
    loaded, rows = load(folder), pd.read_parquet(folder)
    for row in (*rows[1020:1028].itertuples(), *rows[rows.trump.isna()][:1].itertuples()):
        told = " ".join(str(loaded.replay(row.hand)).split())
        assert f"Seat 1 {row.seat1} Seat 2 {row.seat2}" in told
        assert "thrown in" in told if pd.isna(row.trump) else f">{row.plays[:2]}" in told
    with pytest.raises(EuchreError, match="from 0 to 2,099"):
        loaded.replay(2100)


def test_ctrl_c_leaves_a_partial_dataset_that_resumes_with_its_own_seed_and_size(folder):
    with pytest.raises(Interrupted) as stopped:
        simulate(5000, out=folder, resume=True, progress=ctrl_c, **QUICK)
    assert load(folder).to_dict() == stopped.value.result.to_dict()
    assert (load(folder).partial, load(folder).hands) == (True, 1024)
    run = simulate(out=folder, resume=True, bidder="cautious", player="basic")
    assert run.to_dict() == simulate(5000, **QUICK).to_dict()


@pytest.mark.parametrize("size", [{"hands": 3000}, {"games": 150}])
@pytest.mark.parametrize("failing", range(8))
def test_a_disk_that_fills_at_any_write_loses_nothing(size, failing, folder, monkeypatch):
    simulate(**size, out=(whole := folder.with_name("whole.parquet")), **QUICK)
    writes, write = iter(range(100)), Path.write_bytes

    def filling(path, content):
        if next(writes) == failing:
            write(path, bytes(content)[: len(content) // 2])
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return write(path, content)

    with monkeypatch.context() as patch, pytest.raises(EuchreError, match="No space.*--resume"):
        patch.setattr(Path, "write_bytes", filling)
        simulate(**size, out=folder, **QUICK)
    assert all(
        content == files(whole)[name]
        for name, content in files(folder).items()
        if "part" in name and len(pd.read_parquet(folder / name))
    )
    simulate(**size, out=folder, resume=True, **QUICK)
    assert files(folder) == files(whole)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
@pytest.mark.slow
def test_a_write_that_the_system_refuses_is_told_plainly(process, tmp_path):
    import resource

    def limited():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    simulate(10, out=tmp_path / "compiled.parquet", **QUICK)
    words = ("simulate", "-n", "50k", "--out", "run.parquet", "--resume", *FLAGS)
    said = (child := process(*words, preexec_fn=limited)).communicate()[1]
    assert (child.returncode, said.count("\n"), "--resume" in said) == (2, 1, True)
    assert process(*words).wait() == 0
    assert pd.read_parquet(tmp_path / "run.parquet").hand.tolist() == list(range(50_000))


@pytest.mark.slow
def test_twenty_kills_at_random_moments_lose_and_repeat_no_row(process, tmp_path):
    def parts():
        return len(list((tmp_path / "killed.parquet").glob("part-*")))

    simulate("20M", out=tmp_path / "whole.parquet", **QUICK)
    words, luck = (
        ("simulate", "-n", "20M", "--out", "killed.parquet", "--resume", *FLAGS),
        random.Random(1),
    )
    for kill in range(20):
        before, child, deadline = parts(), process(*words, "--threads", "1"), time.monotonic() + 60
        while (
            kill % 4 and parts() == before and child.poll() is None and time.monotonic() < deadline
        ):
            time.sleep(0.001)  # three kills in four come just after a part appears
        time.sleep(luck.random() ** 3 * (0.25 if kill % 4 else 1.2))
        child.kill()
        assert child.wait() != 0
    assert process(*words).wait() == 0
    assert files(tmp_path / "killed.parquet") == files(tmp_path / "whole.parquet")


@pytest.mark.parametrize(
    ("other", "named"),
    [
        ({"seed": 2}, "seed '1'"),
        ({"hands": 3000}, "hands '2000'"),
        ({"hands": None, "games": 2000}, "hands '2000'"),
        ({"rules": "stick"}, "rules 'redeal'"),
        ({"bidder": "bold"}, "bidders"),
        ({"player": "basic,random"}, "players"),
        ({"resume": False}, "add --resume"),
    ],
)
def test_other_settings_are_refused_and_change_nothing(other, named, folder):
    asked = {"hands": 2000, "out": folder, "resume": True, **QUICK}
    simulate(**asked)
    before = files(folder)
    with pytest.raises(EuchreError, match=named):
        simulate(**asked | other)
    assert files(folder) == before


def test_a_policy_that_has_changed_under_its_name_is_refused(folder):
    def wanting(least):
        return bidder(lambda view: int(view.trumps >= least))

    for _ in range(2):
        simulate(100, bidder=wanting(3), player="basic", out=folder, resume=True)
    with pytest.raises(EuchreError, match="policies that have changed"):
        simulate(100, bidder=wanting(2), player="basic", out=folder, resume=True)


def test_a_folder_of_other_files_is_left_alone(folder):
    folder.mkdir()
    (folder / "notes.txt").write_text("mine")
    with pytest.raises(EuchreError, match="not a dataset"):
        simulate(10, out=folder, resume=True)
    assert files(folder) == {"notes.txt": b"mine"}


def test_a_lost_part_is_named_and_made_again(folder):
    simulate(games=150, out=folder, **QUICK)
    before = files(folder)
    (folder / "part-0000001.parquet").write_bytes(b"PAR1")
    with pytest.raises(EuchreError, match="damaged in part-0000001"):
        load(folder)
    simulate(out=folder, resume=True, **QUICK)
    assert files(folder) == before


@pytest.mark.parametrize("key", ["format", "settings", "parts", "tally"])
@pytest.mark.parametrize("junk", [None, [[1]], {"rules": 1}, 99])
def test_a_damaged_manifest_is_refused(key, junk, folder):
    simulate(10, out=folder, **QUICK)
    manifest = json.loads((folder / "_manifest.json").read_text())
    (folder / "_manifest.json").write_text(json.dumps(manifest | {key: junk}))
    with pytest.raises(EuchreError, match="damaged|upgrade"):
        load(folder)


@pytest.mark.parametrize("path", ["file.parquet", "nowhere/run.parquet", "x" * 300 + ".parquet"])
def test_a_path_that_cannot_be_a_folder_is_refused(path, command):
    Path("file.parquet").write_text("mine")
    run = command("simulate", "-n", 5, "--out", path, "--resume")
    assert (run.exit_code, Path("file.parquet").read_text()) == (2, "mine")


def test_load_refuses_a_part_from_another_run(folder):
    simulate(2048, out=folder, **QUICK)
    simulate(4096, out=(other := folder.with_name("other.parquet")), **QUICK | {"seed": 2})
    shutil.copy(other / "part-0000003.parquet", folder)
    with pytest.raises(EuchreError, match="part-0000003.parquet, from another run"):
        load(folder)
    (folder / "part-0000003.parquet").unlink()
    size = (part := folder / "part-0000001.parquet").stat().st_size
    part.write_bytes((other / part.name).read_bytes().ljust(size)[:size])
    with pytest.raises(EuchreError, match="damaged in part-0000001"):
        load(folder)


@pytest.mark.parametrize("library", ["pandas", "polars", "duckdb"])
def test_the_manuals_line_opens_a_dataset_at_every_write(library, folder, monkeypatch):
    manual = (Path(__file__).parents[3] / "docs/analysts/scale.md").read_text("utf-8")
    line = re.search(rf"(?im)^\| {library} \| `(.+)` \|$", manual)[1]
    scope, seen, replace = (
        dict.fromkeys(("pd", "pl", "duckdb"), __import__(library)),
        [],
        Path.replace,
    )

    def as_if_killed_here(draft, target):
        if (folder / "part-0000000.parquet").exists():
            found = eval(line, scope)
            seen.append(len(found.df() if library == "duckdb" else found))
        return replace(draft, target)

    monkeypatch.chdir(folder.parent)
    monkeypatch.setattr(Path, "replace", as_if_killed_here)
    simulate(2100, out=folder, **QUICK)
    assert seen == [0, 0, 1024, 1024, 2048, 2048, 2100]


def retrained(monkeypatch):
    """Every trained number that a lineup is given is now another."""
    rows = shipped_rows()[::-1].copy()
    player = learned_player("learned", aligned := new_rows())
    aligned[:] = rows
    monkeypatch.setattr("sim.policies.parse.named_player", lambda _: player)
    monkeypatch.setattr("sim.policies.lineup.shipped_rows", lambda _: aligned)
    changed = {"learned-lone": "new", "solved-game": "new"}
    monkeypatch.setattr("sim.policies.lineup.retrained_mark", lambda name: changed.get(name, ""))
    words = np.zeros_like(stakes_under(read_rules(None)).words)
    monkeypatch.setattr("sim.policies.lineup.stakes_under", lambda _: Stakes(words, words))


@pytest.mark.slow
@pytest.mark.parametrize("size", [{"hands": 3000}, {"games": 200}])
def test_a_dataset_goes_on_and_is_mended_after_any_retraining(size, folder, monkeypatch):
    asked = size | {"rules": "defend-alone=any", "seed": 1}
    whole = simulate(**asked, out=folder).to_dict()
    before = files(folder)
    retrained(monkeypatch)
    assert (
        simulate(**asked).to_dict() != whole == simulate(**asked, out=folder, resume=True).to_dict()
    )
    (folder / "part-0000001.parquet").unlink()
    assert simulate(**asked, out=folder, resume=True).to_dict() == whole
    assert files(folder) == before


@pytest.mark.parametrize(
    ("name", "rules", "in_game"),
    [
        ("learned-lone", "defend-alone", False),
        ("solved-game", None, True),
        ("learned-best", "partners-best", False),
        ("learned-no-trump", "no-trump", False),
        ("solved-joker", "joker", True),
    ],
)
def test_the_digest_has_every_trained_file_that_is_used(name, rules, in_game, monkeypatch):
    def digests():
        return Lineup.read(rules, None, None).digest(in_game=in_game), Lineup.read(
            None, None, None
        ).digest()

    before = digests()
    monkeypatch.setattr("sim.policies.lineup.retrained_mark", lambda file: "new" * (file == name))
    assert [now == then for now, then in zip(digests(), before, strict=True)] == [False, True]


def test_an_old_dataset_is_printed_if_finished_and_else_told_just_what_to_give(folder, tmp_path):
    stored = Path(__file__).parents[2] / "promises" / "stored"
    old = [
        shutil.copy(stored / "table.npz", tmp_path),
        shutil.copy(stored / "weights.npz", tmp_path),
    ]
    whole = simulate(3000, bidder=old[0], player=old[1], seed=1, out=folder).counts
    manifest = json.loads((folder / "_manifest.json").read_text())
    manifest["settings"] |= {"bidders": ["solved"], "players": ["learned"]}
    (folder / "_manifest.json").write_text(json.dumps(manifest | {"format": 1}))
    (folder / "_policies.npz").unlink()
    assert simulate(out=folder, resume=True).counts == whole
    (folder / "part-0000001.parquet").unlink()
    told = "5d6a3ba, and give --bidder solved-redeal.npz --player learned.npz"
    with pytest.raises(EuchreError, match=told):
        simulate(out=folder, resume=True)
    assert simulate(bidder=old[0], player=old[1], out=folder, resume=True).counts == whole
    assert len(pd.read_parquet(folder)) == 3000
