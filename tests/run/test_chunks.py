import pytest

from sim import Simulation, advise, compare, simulate
from sim.policies.lineup import Lineup
from sim.results.stored_tally import tally_as_dict, tally_from_dict
from sim.results.tally import Tally, count_hands, hand_cells
from sim.run.chunks import Folded, Runner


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


def test_a_run_far_past_four_billion_hands_has_new_deals_and_exact_counts():
    lineup, far = Lineup.read(None, "points", "basic"), 1 << 32
    near_cells, far_cells = (hand_cells(lineup, 1, first, 1000) for first in (0, far))
    assert (near_cells != far_cells).mean() > 0.9
    assert (hand_cells(lineup, 1, far - 500, 1000)[500:] == far_cells[:500]).all()

    cells, products = count_hands([lineup.rules], [far_cells])
    tally = Tally.empty(1)
    for _ in range(8):  # 8 x 10^15 hands, past the most that may be asked for
        tally = tally.plus((cells * 10**12, products * 10**12))
    huge, small = (
        Simulation(
            lineup,
            1,
            Folded(tally_from_dict(tally_as_dict(counts), lineup.rules, "hands"), 0),
            "hands",
            None,
        )
        for counts in (tally, Tally.empty(1).plus((cells, products)))
    )
    assert huge.hands == 8 * 10**15 == huge.redeals + sum(c["hands"] for c in huge.counts)
    assert huge.dealer_points.mean == small.dealer_points.mean
    assert huge.by("seat")["mean"].tolist() == pytest.approx(
        small.by("seat")["mean"].tolist(), nan_ok=True
    )
    assert 0 < huge.dealer_points.stderr < 1e-7


def test_importing_jupyters_kernel_does_not_put_a_bar_in_the_output(monkeypatch, capsys):
    pytest.importorskip("ipykernel")
    monkeypatch.setattr("sim.run.bar._QUIET_SECONDS", -1)
    simulate(1000, player="basic")
    assert capsys.readouterr() == ("", "")
