import dataclasses
import io

import pandas as pd
import pytest
from matplotlib.figure import Figure

from sim import advise, chart, compare, equity, match, simulate
from sim.policies.parse import read_bidder

HOSTILE = "<script>[bold]$\\frac{$\x1b[2J"
QUESTIONS = {
    "hands": lambda **k: simulate(2000, **k),
    "one hand": lambda **k: simulate(1, by="seat", **k),
    "games by": lambda **k: simulate(games=50, by="seat,round", **k),
    "compare": lambda **k: compare("stick", "redeal", games=50, **k),
    "match": lambda **k: match("basic", "never+random", games=20, **k),
    "round robin": lambda **k: match("basic", "never+random", "guide", deals=200, **k),
    "equity": lambda **k: equity(2000, **k),
    "chart": lambda **k: chart(1, "9", deals=2000, **k),
    "file": lambda **k: advise(
        file=pd.DataFrame({"hand": ["Jh Jd Ah 9c Ts", HOSTILE]}), up="9h", seat=1, deals=99, **k
    ),
    "card by score": lambda **k: advise(
        "Jh Jd Ah 9c Ts", "9h", 1, bids="h", score="3-9", deals=500, robust=True, **k
    ),
    "advise": lambda **k: advise("Jh Jd Ah 9c Ts", up="9h", seat=1, deals=500, **k),
}


@pytest.mark.parametrize("question", QUESTIONS.values(), ids=QUESTIONS)
def test_a_result_prints_shows_and_plots_with_its_seed_and_users_text_stays_text(question):
    result = question(seed=12345, bidder=dataclasses.replace(read_bidder("bold"), name=HOSTILE))
    text, page, figure = str(result), result._repr_html_(), result.plot()
    assert "seed 12345" in text
    assert "<script>[bold]" in text
    assert "\x1b" not in text + page
    assert "<table>" in page
    assert "<script>" not in page
    assert isinstance(figure, Figure)
    assert "12345" in figure.get_supxlabel()
    figure.savefig(io.BytesIO(), format="svg")
    assert len(result.frame) > 0


def test_a_run_in_which_nothing_was_played_still_shows():
    run = simulate(50, bidder="never", by="seat")
    assert "Every hand was thrown in" in str(run)
    assert run.by("seat").empty
    run.plot().savefig(io.BytesIO())


def test_advice_is_in_table_words():
    advice = advise("Jd Jh Ad Kd Qd", up="9d", seat=4, deals=500, seed=1)
    assert "Pick it up alone: far better than picking it up with partner." in str(advice)
