"""Each command that makes a shipped file, at a tiny size. What it makes must have learned."""

import shutil

import numpy as np
import pytest

from sim import Rules, match, simulate
from sim.engine.game.order import TURNS
from sim.policies.bidding.claims import CLAIM_VALUES
from sim.policies.bidding.network import barring_under, best_calls
from sim.policies.bidding.table import HAND_COUNT, bid_table_bidder, every_hand
from sim.policies.bidding.terms import GAME_NETWORK, HOUSE_NETWORK, Termed
from sim.policies.people.values import CALL_VALUES, values_name
from sim.policies.policy import PRESETS
from sim.policies.stored.archive import read_archive
from sim.run.chunks import Runner
from sim.training import cards, game, house, people, rounds
from sim.training.play import train_play
from tests.promises.surface import STORED

pytestmark = pytest.mark.slow


def lead_over_guide(bidder):
    return match(bidder, "guide", deals=20_000, rules="stick", player="basic", seed=9).points.low


def bidder_from(network):
    rules, entries = Rules(stick_the_dealer=True), np.zeros((TURNS, 6, HAND_COUNT), np.uint8)
    for turn, entry in enumerate(entries):
        best_calls(network.under(rules), every_hand(), barring_under(rules), turn, entry)
    return bid_table_bidder("tiny", entries, rules)


def test_rounds(tmp_path, monkeypatch, capsys):
    sizes = {"ROUND_DEALS": "50k", "FINAL_DEALS": "600k", "JUDGING_DEALS": "2k", "NO_GAIN": 9}
    for name, size in (sizes | {"LONG_RUNS": {"learned": None}}).items():
        monkeypatch.setattr(rounds, name, size)
    monkeypatch.setattr(rounds, "train_play", lambda to, *_, **how: train_play(to, "100k", **how))
    rounds.fit_together(tmp_path)
    assert capsys.readouterr().out.count(" gains ") == 3
    assert lead_over_guide(tmp_path / "solved-stick.npz") > 0
    player = ("points", tmp_path / "learned.npz")
    assert match(player, "points+random", deals=20_000, seed=9).points.low > 0.4


def test_house_with_claims_and_terms(tmp_path, monkeypatch):
    for name, size in {"SPECIAL": "50k", "CLAIM": 500_000, "NETWORK": 1_000_000}.items():
        monkeypatch.setattr(house, f"{name}_DEALS", size)
    house.make_for_house_rules(tmp_path, Runner(2))
    tiny, shipped = (read_archive(at / "claims.npz", CLAIM_VALUES)[0] for at in (tmp_path, PRESETS))
    for name, values in shipped.items():
        assert np.corrcoef(tiny[name].ravel(), values.ravel())[0, 1] > 0.7, name
    assert (
        lead_over_guide(bidder_from(Termed.read(tmp_path / "solved-house.npz", HOUSE_NETWORK))) > 0
    )
    lone = ("points", tmp_path / "learned-lone.npz")
    assert match(lone, "points+random", deals=5000, seed=9).points.low > 0.4


def test_game(tmp_path, monkeypatch):
    monkeypatch.setattr(game, "ROUNDS", (("first", 40_000, 0.3), ("solved-game", 40_000, 0.4)))
    monkeypatch.setattr(game, "_KINDS_OF_GAME", 2)
    game.solve_for_the_game(tmp_path, Runner(2))
    first, last = (Termed.read(tmp_path / f"{name}.npz", GAME_NETWORK) for name, *_ in game.ROUNDS)
    assert first.by_worths.any() and (first.by_worths != last.by_worths).any()
    assert lead_over_guide(bidder_from(last)) > 0


def test_cards(tmp_path, monkeypatch):
    monkeypatch.setattr(cards, "ROUNDS", (("", 100_000, 0.3, 0.0),))
    cards.solve_for_the_cards(tmp_path, Runner(2))
    start = Termed.read(PRESETS / "solved-game.npz", GAME_NETWORK)
    for name in cards.NETWORKS:
        made = Termed.read(tmp_path / f"{name}.npz", GAME_NETWORK)
        assert (made.base != start.base).any()
        assert lead_over_guide(bidder_from(made)) > 0


def test_people(tmp_path, monkeypatch):
    people.learn_call_values(tmp_path / values_name(True), True, "100k")
    rows, settings = read_archive(tmp_path / values_name(True), CALL_VALUES)
    assert np.abs(rows["rows"]).max() == 127 and settings["unit"] > 0
    shutil.copy(PRESETS / values_name(False), tmp_path)
    monkeypatch.setattr(people, "CALIBRATION_HANDS", "50k")
    people.make_people(tmp_path, [str(STORED / "practice.egn")])
    run = simulate(100_000, bidder=tmp_path / "casual.toml", player="basic", rules="stick", seed=9)
    dealers = sum(c["hands"] for c in run.counts if (c["round"], c["seat"]) == (1, 4))
    assert dealers / run.hands == pytest.approx(people.ONLINE_CALLS[3], abs=0.02)
    assert match(tmp_path / "club.toml", "random+random", deals=5000, seed=9).points.low > 0.5
