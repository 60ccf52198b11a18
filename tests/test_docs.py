"""The manual's examples run, and it describes what is there."""

import re
from pathlib import Path

import pytest
import typer

import sim
from sim.cli.app import app

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scope = {"__name__": "example"}
    for example in blocks(page, "python"):
        exec(compile(example, str(page), "exec"), scope)
    assert len(scope) > 2


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_command_flag_and_view_field_is_documented():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    commands = typer.main.get_command(app).commands
    flags = {
        option
        for c in commands.values()
        for p in c.params
        for option in p.opts[:1]
        if option[0] == "-"
    }
    wanted = {*commands, *flags, *sim.BidView._fields, *sim.PlayView._fields, *sim.__all__}
    assert {word for word in wanted if not re.search(rf"[` .]{word}\b", manual)} == set()
