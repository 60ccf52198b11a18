import pytest

from sim import EuchreError, match
from sim.training import checkpoint, play

pytestmark = pytest.mark.slow
STEPS = 6


def test_a_short_run_learns_to_beat_random_play(command):
    assert command("train-play", "--out", "mine.npz", "-n", "200k", "--seed", 1).exit_code == 0
    assert match("points+mine.npz", "points+random", deals=20_000, seed=2).points.low > 0.5


def test_a_stopped_run_goes_on_to_the_same_file_on_any_threads(tmp_path, monkeypatch):
    deals = STEPS * play._DEALS_PER_STEP
    play.train_play(tmp_path / "whole.npz", deals, seed=1, threads=1)
    reached = checkpoint.Checkpoint.reached

    def stop_half_way(self, done):
        reached(self, done)
        if done == STEPS // 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(checkpoint, "_SAVE_SECONDS", -1)
    monkeypatch.setattr(checkpoint.Checkpoint, "reached", stop_half_way)
    with pytest.raises(KeyboardInterrupt):
        play.train_play(tmp_path / "broken.npz", deals, seed=1, threads=3)
    with pytest.raises(EuchreError, match=r"other settings \(seed\)"):
        play.train_play(tmp_path / "broken.npz", deals, seed=2)
    play.train_play(tmp_path / "broken.npz", deals)
    assert (tmp_path / "broken.npz").read_bytes() == (tmp_path / "whole.npz").read_bytes()
    assert sorted(file.name for file in tmp_path.iterdir()) == ["broken.npz", "whole.npz"]
