import concurrent.futures
import signal
import sys
import threading
import warnings

import pandas as pd
import pytest

from sim import (
    EuchreError,
    Interrupted,
    Stopped,
    advise,
    bidder,
    chart,
    compare,
    equity,
    match,
    review,
    simulate,
    solve,
    sweep,
)
from tests.promises.surface import DEAL, STORED

QUICK = {"player": "basic", "seed": 1}
HAND = ("Jh Qh Ac 9c Ts", "9h", 3)
ROWS = pd.DataFrame({"hand": [HAND[0]] * 50, "up": "9h", "seat": 1})
LONG = {
    "simulate": lambda **k: simulate("1B", **k),
    "compare": lambda **k: compare("stick", "redeal", "1B", **k),
    "match": lambda **k: match("bold", "guide", "points", deals="1B", **k),
    "advise": lambda **k: advise(*HAND, deals="1B", **k),
    "advise a file": lambda **k: advise(file=ROWS, deals=500, **k),
    "advise two rows": lambda **k: advise(file=ROWS[:2], deals=500, **k),
    "equity": lambda **k: equity("1B", **k),
    "chart": lambda **k: chart(1, "9", deals="1B", **k),
    "sweep": lambda **k: sweep("points", "call.next", "1:900", deals=5000, **k),
    "review": lambda **k: review(STORED / "practice.egn", deals=50, **k),
}


@pytest.mark.parametrize("name", LONG)
def test_a_callback_sees_the_result_so_far_and_a_signal_stops_the_run(name, capsys):
    stop, seen = threading.Event(), []

    def watch(progress):
        assert 0 < progress.done <= progress.total
        if progress.result is not None:
            seen.append(progress.result.to_dict())
            stop.set()

    with pytest.raises(Stopped, match="PARTIAL") as stopped:
        LONG[name](progress=watch, stop=stop, **QUICK)
    assert seen == [stopped.value.result.to_dict()]
    assert seen[0]["partial"]
    assert capsys.readouterr() == ("", "")


def test_a_run_that_is_stopped_before_it_has_anything_to_show_has_no_result():
    (stop := threading.Event()).set()
    with pytest.raises(Stopped) as stopped:
        advise(*HAND, stop=stop, **QUICK)
    assert stopped.value.result is None
    with pytest.raises(EuchreError, match="threading.Event"):
        solve(*DEAL, trump="c", maker=1, stop=True)


def test_ctrl_c_gives_the_hands_so_far_and_leaves_the_old_file(tmp_path):
    def press(progress):
        if progress.done > 1000:
            signal.raise_signal(signal.SIGINT)

    (tmp_path / "hands.csv").write_text("old")
    with pytest.raises(Interrupted, match="PARTIAL") as stop:
        simulate("1000M", seed=1, out=tmp_path / "hands.csv", progress=press)
    partial = stop.value.result
    assert partial.to_dict() == simulate(partial.hands, seed=1).to_dict() | {"partial": True}
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
    assert len(partial.rows()) == partial.hands


def test_two_runs_in_two_threads_leave_each_other_and_the_process_alone():
    def shared_state():
        return signal.getsignal(signal.SIGINT), sys.stdout, [*sys.path], [*warnings.filters]

    mine = bidder(lambda view: int(view.trumps >= 3))
    expected = simulate("2M", bidder=mine, **QUICK).to_dict()
    before, during, stop = shared_state(), [], threading.Event()

    def stop_the_other(progress):
        during.append(shared_state())
        if progress.done > 500_000:
            stop.set()

    with concurrent.futures.ThreadPoolExecutor(2) as pool:
        endless = pool.submit(simulate, "1000B", stop=stop, **QUICK)
        whole = pool.submit(simulate, "2M", bidder=mine, progress=stop_the_other, **QUICK)
    assert whole.result().to_dict() == expected
    assert endless.exception().result.partial
    assert during == [before] * len(during)
