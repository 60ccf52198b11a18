import csv
from pathlib import Path

import pandas as pd
import pytest

from sim import EuchreError, advise
from sim.model.parse import spreadsheets

ROW = "Jh Jd Ah 9c Ts,9h,1"


def answered(text, tmp_path):
    (tmp_path / "in.csv").write_text(text)
    return advise(file=tmp_path / "in.csv", deals=5, player="basic")


@pytest.mark.parametrize("later", ["plain", '"quoted"', 'six feet 2"', "x" * 1000])
def test_an_unclosed_quote_is_named_and_swallows_no_row(later, tmp_path):
    text = f'hand,up,seat,note\n{ROW},ok\n{ROW},"oops\n' + f"{ROW},{later}\n" * 3
    found = answered(text, tmp_path)
    assert ([*found.answers], [*found.errors]) == ([2, 4, 5, 6], [3])
    assert "quote is left open" in found.errors[3]


def test_a_note_of_several_lines_is_one_note(tmp_path):
    found = answered(f'hand,up,seat,note\n{ROW},"one\ntwo, three, four, five"\n{ROW},\n', tmp_path)
    assert ([*found.answers], found.frame.note[0]) == ([2, 4], "one\ntwo, three, four, five")


def test_every_column_comes_back_with_numbers_as_numbers_and_formulas_as_text(command):
    Path("in.csv").write_text(f"id,hand,up,seat,note,note,,line,\n#1,{ROW},-3,=1+1,-2+3,+1.5e3,\n")
    command("advise", "--file", "in.csv", "-n", 5, "--out", "out.csv")
    row = next(csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines()))
    names = ["id", "note", "note (column 6)", "column 7", "your_line", "line"]
    assert [row[name] for name in names] == ["#1", "-3", "'=1+1", "'-2+3", "+1.5e3", "2"]
    assert "column 9" not in row


def test_too_many_rows_are_refused_before_any_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(spreadsheets, "read_position", pytest.fail)
    with pytest.raises(EuchreError, match="over 100,000 positions"):
        answered("hand,up,seat\n" + f"{ROW}\n" * 100_001, tmp_path)
    with pytest.raises(EuchreError, match="over 100,000 positions"):
        advise(file=pd.DataFrame({"hand": ["Jh"] * 100_001}), up="9h", seat=1)
