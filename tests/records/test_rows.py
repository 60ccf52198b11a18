import io

import pandas as pd
import pytest

from sim import EuchreError, advise, simulate
from sim.records.output import replacing

COLUMNS = (
    "hand seat1 seat2 seat3 seat4 upcard round maker trump alone discard plays tricks dealer_points"
)


@pytest.mark.parametrize("size", [{"hands": 3000}, {"games": 150}])
def test_the_file_holds_the_same_rows_as_the_frame(tmp_path, size):
    run = simulate(**size, bidder="cautious", seed=1, out=tmp_path / "hands.csv")
    rows = pd.read_csv(tmp_path / "hands.csv")
    pd.testing.assert_frame_equal(rows, pd.read_csv(io.StringIO(run.rows().to_csv(index=False))))
    assert list(rows.columns[:14]) == COLUMNS.split()
    assert rows.hand.tolist() == list(range(run.hands))
    assert rows.dealer_points.mean() == pytest.approx(run.dealer_points.mean)
    thrown_in = rows[rows.maker.isna()]
    assert len(thrown_in) == run.redeals > 0
    assert thrown_in[COLUMNS.split()[6:13]].isna().all(axis=None)


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (tmp_path / "hands.csv").write_text("old")
    with (
        pytest.raises(EuchreError, match="No space"),
        replacing(tmp_path / "hands.csv", [".csv"]) as draft,
    ):
        draft.write_text("half")
        raise OSError(28, "No space left on device")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("no/hands.csv", "folder"), ("hands.xls", ".csv"), ("dir.csv", "plain file")],
)
def test_a_bad_path_is_refused_before_any_work(tmp_path, name, cause):
    (tmp_path / "dir.csv").mkdir()
    with pytest.raises(EuchreError, match=cause):
        simulate("1e14", out=tmp_path / name)


def test_turns_are_the_choices_made_and_advise_reads_them():
    run = simulate(30, bidder="bold", player="basic", rules="loner-lead=loner", seed=2)
    turns = run.turns()
    for row in run.rows().dropna(subset="trump").itertuples():
        moves = turns[turns.deal == row.hand].groupby("question").move.agg(list)
        assert len(moves["bid"]) == 4 * row.round + row.maker - 4
        assert [card for card in row.plays.split() if card in moves["card"]] == moves["card"]
    asked = turns.sample(25, random_state=1)
    answers = advise(file=asked, deals=20, bidder="bold", player="basic", rules=run.rules)
    assert not answers.errors
    for line, advice in answers.answers.items():
        assert asked.move[line] in [option.option for option in advice.options]
