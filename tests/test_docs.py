"""The manual's examples run, and it describes what is there."""

import ast
import re
import shlex
from pathlib import Path

import pytest
import typer

import sim
from sim.cli.app import app

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def shown(example, scope):
    """Run an example as a notebook would, and give each bare expression with its value."""
    lines = example.splitlines()
    for statement in ast.parse(example).body:
        if isinstance(statement, ast.Expr):
            value = eval(compile(ast.Expression(statement.value), "example", "eval"), scope)
            yield lines[statement.end_lineno - 1], value
        else:
            exec(compile(ast.Module([statement], []), "example", "exec"), scope)


def pages_with(language):
    """Only the README's examples are in the quick run."""
    return [
        pytest.param(page, id=page.name, marks=[pytest.mark.slow] * (page.parent != ROOT))
        for page in PAGES
        if blocks(page, language)
    ]


@pytest.mark.parametrize("page", pages_with("console"))
def test_commands_print_what_is_shown(page, command):
    """Lines may be wrapped, and a line of dots stands for any that are left out."""
    for example in blocks(page, "console"):
        typed, _, shown = example.partition("\n")
        printed = command(*shlex.split(typed.removeprefix("$ euchre-sim "))).stdout
        parts = (re.escape(" ".join(part.split())) for part in shown.split("...\n"))
        assert re.fullmatch(".*".join(parts), " ".join(printed.split())), printed


@pytest.mark.parametrize("page", pages_with("python"))
def test_python_examples_give_what_they_say(page, tmp_path, monkeypatch):
    """A comment such as `# 0.21` or `# a DataFrame` is a claim, and each example makes one."""
    monkeypatch.chdir(tmp_path)
    scope = {"__name__": "example"}
    for example in blocks(page, "python"):
        claims = 0
        for line, value in shown(example, scope):
            if number := re.search(r"# ([-+]?\d+(?:\.(\d+))?)\b", line):
                assert round(value, len(number[2] or "")) == float(number[1]), line
            elif kind := re.search(r"# an? (?:\w+ )?([A-Z]\w+)", line):
                assert kind[1] in [each.__name__ for each in type(value).__mro__], line
                assert not getattr(value, "empty", False), line
            claims += bool(number or kind)
        assert claims, example


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_command_shown_has_real_flags(page):
    group = typer.main.get_command(app)
    shell = "\n".join(
        [*blocks(page, "sh"), *re.findall(r"`(euchre-sim [^`]+)`", page.read_text("utf-8"))]
    )
    for line in re.findall(r"(?m)(?:^|&& )euchre-sim ([a-z][^>\n]*)", shell):
        name, *words = shlex.split(line, comments=True)
        group.commands[name].make_context(name, words)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if heading:
            found = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert heading in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in found]


def test_the_source_files_that_the_architecture_names_exist():
    named = re.findall(r"`([\w/]+\.py)`", (ROOT / "docs/making/architecture.md").read_text("utf-8"))
    files = [
        file for folder in ("sim", "tests", "benchmarks") for file in (ROOT / folder).rglob("*.py")
    ]
    assert [
        name for name in named if not any(f.match(name.replace("NAME", "*")) for f in files)
    ] == []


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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_are_quoted_so_that_powershell_reads_them_alike(page):
    for line in re.findall(r"(?m)^euchre-sim [^#\n]*", "".join(blocks(page, "sh"))):
        assert not re.search(r"[$`\\]", line), line
        assert not re.search(r"[,;&|<(){}@']", re.sub(r'"[^"]*"', "", line)), line
