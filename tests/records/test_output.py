import shutil
from pathlib import Path

import pytest

from tests.promises.surface import STORED


@pytest.mark.parametrize(
    "words",
    [
        "advise --file in.csv --out in.csv",
        "advise --file in.csv --out ./soft.csv",
        "advise --file hard.csv --out in.csv",
        "chart --seat 1 --up 9 --plot new.png --sheet ./new.png",
        "solve --file in.csv --plot soft.png",
        "simulate --bidder points,in.csv --out in.csv",
        "review game.egn --annotate game.egn",
        "train-play --start weights.npz --out weights.npz",
        "train-bidding --player weights.npz --out weights.npz",
        "tune points --rules rules.toml --out rules.toml",
    ],
)
def test_an_output_is_never_an_input_or_another_output(words, command):
    Path("in.csv").write_text("hand,up,seat\nJh Jd Ah 9c Ts,9h,1\n")
    for name in ("soft.csv", "soft.png"):
        Path(name).symlink_to("in.csv")
    Path("hard.csv").hardlink_to("in.csv")
    for name, stored in (("game.egn", "practice.egn"), ("weights.npz",) * 2, ("rules.toml",) * 2):
        shutil.copy(STORED / stored, name)
    before = {file: file.read_bytes() for file in Path().iterdir()}
    run = command(*words.split())
    assert (run.exit_code, "it is also the" in run.stderr) == (2, True)
    assert {file: file.read_bytes() for file in Path().iterdir()} == before


@pytest.mark.parametrize("step", ["open", "replace"])
def test_a_file_that_excel_holds_open_is_named_as_that(step, command, monkeypatch):
    def as_on_windows(path, *given, **options):
        if "held.csv" in (path.name, getattr(given[0], "name", None)):
            raise PermissionError(13, "Permission denied")
        return usual(path, *given, **options)

    Path("held.csv").write_text("mine")
    usual = getattr(Path, step)
    with monkeypatch.context() as patch:
        patch.setattr(Path, step, as_on_windows)
        run = command("simulate", "-n", 5, "--player", "basic", "--out", "held.csv")
    assert (run.exit_code, "such as Excel, has it open" in run.stderr) == (2, True)
    assert [file.read_text() for file in Path().iterdir()] == ["mine"]
