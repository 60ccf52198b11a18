import pytest

from sim import Interrupted, advise, compare, simulate
from sim.run.chunks import Runner
from sim.run.progress import Progress


@pytest.mark.parametrize(
    "question",
    [
        lambda **k: simulate(200_001, bidder="random,bold", player="random,basic", by="seat", **k),
        lambda **k: simulate(games=3001, **k),
        lambda **k: compare("stick", "redeal", 50_001, **k),
        lambda **k: advise("Jh Qh Ac 9c Ts", up="9h", seat=3, precision=0.03, **k),
    ],
)
def test_a_seed_gives_one_result_on_any_number_of_threads(question):
    one, two, five = (question(seed=9, threads=threads).to_dict() for threads in (1, 2, 5))
    assert one == two == five != question(seed=10).to_dict() | {"seed": 9}


def test_chunks_cover_the_numbers_once_and_in_order():
    def work(first, count):
        return list(range(first, first + count))

    folded = Runner(3).fold(work, list.__add__, [], range(5, 100_000), "hands")
    assert (folded.total, folded.done) == (list(range(5, 100_000)), 99_995)


def test_ctrl_c_gives_the_hands_so_far_and_leaves_the_old_file(tmp_path, monkeypatch):
    def advance(self, count):
        self._done += count
        if self._done > 1000:
            raise KeyboardInterrupt

    (tmp_path / "hands.csv").write_text("old")
    with monkeypatch.context() as patch, pytest.raises(Interrupted, match="PARTIAL") as stop:
        patch.setattr(Progress, "advance", advance)
        simulate("1000M", seed=1, out=tmp_path / "hands.csv")
    partial = stop.value.result
    assert partial.to_dict() == simulate(partial.hands, seed=1).to_dict() | {"partial": True}
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
