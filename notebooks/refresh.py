"""Run the notebooks at full size, and save their outputs and the reports.

python notebooks/refresh.py [NAME ...]
"""

import shutil
import sys
from pathlib import Path

import nbformat

from sim.notebook.reports import REPORTS, export, run_notebook

NOTEBOOKS = Path(__file__).resolve().parent
EXPORTS = NOTEBOOKS.parent / "reports"
INDEX = """# Reports

Each is one of the [notebooks](../notebooks), run at full size and shown without its code.
`python notebooks/refresh.py` makes them all again, and
[`euchre-sim report`](../docs/analysts/reports.md) makes one for your own rules and players.

| Report | Question | Finding |
|---|---|---|
"""


def finding(name: str) -> str:
    """A report's first sentence in bold."""
    report = EXPORTS / f"{name}.md"
    return report.read_text("utf-8").split("**")[1] if report.exists() else ""


def main() -> None:
    EXPORTS.mkdir(exist_ok=True)
    for name in sys.argv[1:] or sorted(path.stem for path in NOTEBOOKS.glob("*.ipynb")):
        notebook = run_notebook(NOTEBOOKS / f"{name}.ipynb", {})
        nbformat.write(notebook, NOTEBOOKS / f"{name}.ipynb")
        if name in REPORTS:
            shutil.rmtree(EXPORTS / f"{name}_files", ignore_errors=True)
            export(notebook, EXPORTS / f"{name}.md")
    rows = (f"| [{name}]({name}.md) | {REPORTS[name]} | {finding(name)} |\n" for name in REPORTS)
    (EXPORTS / "README.md").write_text(INDEX + "".join(rows), encoding="utf-8")


if __name__ == "__main__":
    main()
