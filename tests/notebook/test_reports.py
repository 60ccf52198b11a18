import ast
import json
import re
import signal
import sys
import time
from pathlib import Path

import pytest

import sim
from sim.notebook.reports import REPORTS, run_notebook

ROOT = Path(__file__).parents[2]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
ODD_NAME = "<img src=x>*[a](b).toml"


def saved(path):
    return json.loads(path.read_text("utf-8"))


def outputs(notebook, kind):
    shown = (output for cell in notebook["cells"] for output in cell.get("outputs", []))
    return ["".join(output["data"][kind]) for output in shown if kind in output["data"]]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_is_saved_with_outputs_and_uses_only_the_public_api(path):
    cells = [cell for cell in saved(path)["cells"] if cell["cell_type"] == "code"]
    assert outputs(saved(path), "image/png")
    for node in ast.walk(ast.parse("\n".join("".join(cell["source"]) for cell in cells))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("sim"):
            assert node.module in ("sim", "sim.notebook", "sim.cardsets")
            assert node.module != "sim" or {name.name for name in node.names} <= {*sim.__all__}
        assert not (isinstance(node, ast.Attribute) and node.attr.startswith("_"))


@pytest.mark.parametrize("name", REPORTS)
def test_a_saved_report_is_its_notebooks_export(name):
    report = (ROOT / "reports" / f"{name}.md").read_text("utf-8")
    finding, *others = outputs(saved(ROOT / "notebooks" / f"{name}.ipynb"), "text/markdown")
    assert all(text in report for text in (finding, *others))
    assert finding.split("**")[1] in (ROOT / "reports" / "README.md").read_text("utf-8")


@pytest.mark.slow
def test_the_quickstarts_saved_tables_are_what_it_gives_today():
    pytest.importorskip("nbclient")
    path = ROOT / "notebooks" / "quickstart.ipynb"

    def ours(notebook):  # pandas sets its own tables a little differently in each version
        return [text for text in outputs(notebook, "text/html") if "dataframe" not in text]

    assert ours(run_notebook(path, {})) == ours(saved(path)) != []


@pytest.mark.slow
@pytest.mark.parametrize("name", REPORTS)
def test_a_report_runs_small_with_the_users_settings(name, command):
    pytest.importorskip("nbclient")
    Path(ODD_NAME).write_text(command("policies", "cautious").stdout)
    as_page = list(REPORTS).index(name) % 2
    out = "my report." + ("html" if as_page else "md")
    flags = ["--bidder", ODD_NAME, "--player", "basic", "--rules", "canadian,target=7"]
    run = command("report", name, "-n", 3000, "--out", out, "--seed", 5, "--json", *flags)
    assert json.loads(run.stdout)["out"] == out
    text = Path(out).read_text("utf-8")
    assert "seed 5" in text
    assert not re.search(r"Run every cell|import |\bnan\b|(?<!\\)<img src=x|href=", text)
    if as_page:
        assert {*re.findall(r'src="(\w+):', text)} == {"data"}
    else:
        images = re.findall(r"!\[.*\]\((.*)\)", text)
        assert images
        assert all(Path(image.replace("%20", " ")).stat().st_size for image in images)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs a signal")
def test_ctrl_c_stops_a_report_and_writes_nothing(process, tmp_path):
    pytest.importorskip("nbclient")
    child = process("report", "validation", "-n", "1B")
    time.sleep(8)
    child.send_signal(signal.SIGINT)
    assert "Traceback" not in child.communicate(timeout=60)[1]
    assert (child.returncode, list(tmp_path.iterdir())) == (130, [])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["validaton"], "Did you mean 'validation'"),
        (["validation", "--out", "x.pdf"], "must end in .md or .html"),
        (["validation", "--bidder", "nobody"], "Unknown bidder"),
        (["validation", "-n", "0"], "must be from 1"),
    ],
)
def test_a_bad_report_is_refused_before_it_runs(words, cause, command):
    run = command("report", *words)
    assert (run.exit_code, cause in run.stderr, list(Path().iterdir())) == (2, True, [])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "told"),
    [("import os; os._exit(1)", "kernel died"), ("raise MemoryError", "MemoryError")],
)
def test_a_kernel_that_dies_is_told_as_that(code, told, command, monkeypatch):
    nbformat = pytest.importorskip("nbformat")
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)]), "it.ipynb")
    monkeypatch.setattr("sim.notebook.reports.notebook_for", lambda _: Path("it.ipynb"))
    run = command("report", "validation")
    assert (run.exit_code, told in run.stderr, run.stderr.count("\n")) == (2, True, 1)
