"""Run the notebooks and save them with their outputs: python notebooks/refresh.py"""

from pathlib import Path

import nbformat
from nbclient import NotebookClient


def refreshed(path: Path) -> nbformat.NotebookNode:
    """The notebook after a run, less its progress bars and compile notices."""
    notebook: nbformat.NotebookNode = nbformat.read(path, as_version=4)
    NotebookClient(notebook, timeout=600, record_timing=False, store_widget_state=False).execute()
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [out for out in cell.outputs if out.output_type == "execute_result"]
    return notebook


if __name__ == "__main__":
    for found in sorted(Path(__file__).parent.glob("*.ipynb")):
        nbformat.write(refreshed(found), found)
