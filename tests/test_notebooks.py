import json
from pathlib import Path

import pytest

NOTEBOOKS = sorted((Path(__file__).parent.parent / "notebooks").glob("*.ipynb"))


def texts(notebook):
    outputs = (output for cell in notebook["cells"] for output in cell.get("outputs", []))
    return [
        "".join(output["data"]["text/html"]) for output in outputs if "text/html" in output["data"]
    ]


@pytest.mark.slow
@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_runs_and_its_saved_tables_are_what_it_gives_today(path):
    pytest.importorskip("nbclient")
    from notebooks.refresh import refreshed

    def ours(notebook):  # pandas sets its own tables a little differently in each version
        return [text for text in texts(notebook) if "dataframe" not in text]

    saved = ours(json.loads(path.read_text("utf-8")))
    assert saved
    assert ours(refreshed(path)) == saved
