"""Running a notebook with a user's settings, and exporting it without its code."""

import base64
import concurrent.futures
import os
import subprocess
import urllib.parse
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..display.pages import as_page
from ..model.errors import EuchreError, needs_extra, printable, unknown
from ..model.parse.texts import PathLike
from ..records.output import check_output, make_folder, replacing

REPORTS = {
    "call-strength": "What a hand is worth, by seat, round and upcard",
    "stick-vs-redeal": "What sticking the dealer changes",
    "house-rules": "What each house rule does to the game",
    "the-score": "When the score changes the call",
    "beginner-advice": "The usual sayings, put to the test",
    "rules-to-remember": "One short rule for each of ten decisions",
    "how-much-is-luck": "Luck and skill in a game, a night and a season",
    "your-own-bidder": "Writing, matching, sweeping and tuning a bidder",
    "validation": "How far to trust the answers",
}
REPORT_SUFFIXES = (".md", ".html")
_PACKAGE = Path(__file__).parent.parent
_POLL_SECONDS = 0.1
_REFUSALS = ("EuchreError", "PolicyError")


def notebook_for(name: str) -> Path:
    """A wheel carries the notebooks inside the package, and a checkout has them beside it."""
    if (key := name.strip().lower().replace("_", "-").removesuffix(".ipynb")) not in REPORTS:
        raise EuchreError(unknown("report", name, REPORTS))
    packed = _PACKAGE / "notebook" / "shipped" / f"{key}.ipynb"
    return packed if packed.exists() else _PACKAGE.parent / "notebooks" / packed.name


def run_notebook(path: Path, settings: dict[str, Any]) -> Any:
    """The notebook with new outputs, less progress bars and notices. `settings` replace its own."""
    try:
        import ipykernel  # noqa: F401
        import nbformat
        from jupyter_client.kernelspec import KernelSpecManager
        from jupyter_client.manager import AsyncKernelManager
        from nbclient import NotebookClient, exceptions
    except ImportError:
        raise needs_extra("notebook", "A report") from None

    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        if "parameters" in cell.metadata.get("tags", []):
            cell.source += "".join(f"\n{name} = {value!r}" for name, value in settings.items())
    # With no folders to search, the kernel is this Python, whatever others the user has set up.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(notebook, kernel, record_timing=False, store_widget_state=False)
    quiet = {"stderr": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    # Off the main thread, nbclient leaves Ctrl-C to us, so a dead kernel is never taken for one.
    pool = concurrent.futures.ThreadPoolExecutor(1, "euchre-sim")
    running = pool.submit(client.execute, cleanup_kc=True, **quiet)
    try:
        while not running.done():
            concurrent.futures.wait([running], _POLL_SECONDS)
        running.result()
    except exceptions.CellExecutionError as error:
        cause = printable(error.evalue)
        failed = f"The report failed with {error.ename}: {cause[:200]}. Try a smaller -n."
        raise EuchreError(cause if error.ename in _REFUSALS else failed) from None
    except RuntimeError:  # as nbclient and jupyter_client both say that a kernel has died
        raise EuchreError(
            "The report's Python kernel died, perhaps for want of memory: try a smaller -n."
        ) from None
    finally:
        if not running.done() and (process := getattr(kernel.provisioner, "process", None)):
            process.kill()
        pool.shutdown(wait=False)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            shown = (out for out in cell.outputs if "data" in out)
            cell.outputs = [out for out in shown if not any("widget" in kind for kind in out.data)]
    return notebook


def _parts(notebook: Any) -> Iterator[str | bytes]:
    """Markdown and PNG images, in order."""
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            yield cell.source
        for output in cell.get("outputs", []):
            if "image/png" in output.data:
                yield base64.b64decode(output.data["image/png"])
            elif "text/markdown" in output.data:
                yield output.data["text/markdown"]


def _write_markdown(notebook: Any, out: Path) -> None:
    texts, folder, images = [], out.with_name(f"{out.stem}_files"), 0
    for part in _parts(notebook):
        if isinstance(part, bytes):
            images += 1
            with replacing(make_folder(folder) / f"plot-{images}.png", [".png"]) as draft:
                draft.write_bytes(part)
            part = f"![Plot {images}]({urllib.parse.quote(folder.name)}/plot-{images}.png)"
        texts.append(part)
    with replacing(out, REPORT_SUFFIXES) as draft:
        draft.write_text("\n\n".join(texts) + "\n", encoding="utf-8")


def _write_page(notebook: Any, out: Path) -> None:
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    body = (markdown.render(part) if isinstance(part, str) else part for part in _parts(notebook))
    title = notebook.cells[0].source.partition("\n")[0].lstrip("# ")
    with replacing(out, REPORT_SUFFIXES) as draft:
        draft.write_text(as_page(title, body), encoding="utf-8")


def export(notebook: Any, out: PathLike) -> None:
    """As one HTML page, or as Markdown with its images in a folder beside it."""
    check_output(out, REPORT_SUFFIXES)
    path = Path(os.fspath(out)).expanduser()
    (_write_page if path.suffix.lower() == ".html" else _write_markdown)(notebook, path)
