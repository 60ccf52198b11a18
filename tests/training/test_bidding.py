import json
import zipfile

import numpy as np
import pytest

from sim import match, simulate
from sim.engine.game.contracts import CONTRACTS, every_contract, play_contracts
from sim.policies.bidding.table import read_bid_table
from sim.policies.lineup import Lineup
from sim.training import bidding, checkpoint
from tests.promises.surface import STORED

QUICK = {"player": "basic", "seed": 1}


def test_playing_some_contracts_gives_what_playing_all_of_them_does():
    wanted = np.random.default_rng(1).integers(0, every_contract(True), 300)
    some, every = np.zeros((2, 300, CONTRACTS), np.int8)
    with Lineup.read("stick,no-trump", "points", "basic").block(1) as block:
        play_contracts(block, 5, wanted, some)
        play_contracts(block, 5, np.full(300, every_contract(True)), every)
    assert every.all()
    assert (some == every * (wanted[:, None] >> np.arange(CONTRACTS) & 1)).all()


@pytest.mark.slow
def test_a_short_solve_of_odd_rules_beats_a_point_count_and_values_a_kept_deal(command):
    rules = "redeal-by=same,canadian,lone-euchre=4"
    flags = ["-n", "3M", "--rules", rules, "--player", "basic", "--seed", 1, "--json"]
    settings = json.loads(command("train-bidding", "--out", "mine.npz", *flags).stdout)
    lead = match("mine.npz", "points", deals=200_000, rules=rules, player="basic", seed=2)
    assert lead.points.low > 0.05
    assert lead.caveats == []
    run = simulate(400_000, bidder="mine.npz", rules=rules, player="basic", seed=3)
    worth = run.dealer_points.mean / (1 - run.rates["redeal"].mean)
    assert settings["throw_in"] == pytest.approx(worth, abs=0.03)
    assert not (
        read_bid_table("mine.npz")[0][1] & 3 == 1
    ).any()  # seat 2 orders alone or not at all


@pytest.mark.slow
def test_a_best_reply_beats_its_rival_by_more_than_the_equilibrium_does(tmp_path):
    settings = bidding.train_bidding(tmp_path / "reply.npz", "2M", against="never", **QUICK)
    assert (settings["against"], settings["throw_in"]) == ("never", 0)
    reply, solved = (
        match(side, "never", deals=200_000, player="basic", seed=2).points
        for side in (tmp_path / "reply.npz", "solved")
    )
    assert reply.low > solved.high


@pytest.mark.slow
def test_a_stopped_solve_goes_on_to_the_same_file_on_any_threads(tmp_path, monkeypatch):
    deals, reached = 6 * bidding._DEALS_PER_STEP, checkpoint.Checkpoint.reached
    bidding.train_bidding(tmp_path / "whole.npz", deals, threads=1, **QUICK)

    def stop_half_way(self, done):
        reached(self, done)
        if done == 3:
            raise KeyboardInterrupt

    monkeypatch.setattr(checkpoint, "_SAVE_SECONDS", -1)
    monkeypatch.setattr(checkpoint.Checkpoint, "reached", stop_half_way)
    with pytest.raises(KeyboardInterrupt):
        bidding.train_bidding(tmp_path / "broken.npz", deals, threads=3, **QUICK)
    with pytest.raises(ValueError, match=r"other settings \(rules\)"):
        bidding.train_bidding(tmp_path / "broken.npz", deals, rules="stick", **QUICK)
    bidding.train_bidding(tmp_path / "broken.npz", deals, player="basic")
    assert (tmp_path / "broken.npz").read_bytes() == (tmp_path / "whole.npz").read_bytes()
    assert sorted(file.name for file in tmp_path.iterdir()) == ["broken.npz", "whole.npz"]


@pytest.mark.slow
def test_a_first_release_checkpoint_goes_on_though_learned_has_changed(tmp_path):
    with (
        zipfile.ZipFile(STORED / "bidding.unfinished.npz") as stored,
        zipfile.ZipFile(tmp_path / "ours.unfinished.npz", "w") as copy,
    ):
        header = json.loads(stored.read("header.json"))
        header["settings"] |= {"player": "learned", "player_sha256": "as it then was"}
        copy.writestr("header.json", json.dumps(header))
        copy.writestr("state.npy", stored.read("state.npy"))
    assert bidding.train_bidding(tmp_path / "ours.npz", 12_000)["seed"] == 77
