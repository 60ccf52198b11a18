"""The map of the source stays true. import-linter holds the layers."""

import ast
import collections
from pathlib import Path

import typer

from sim.cli.app import app

SOURCE = Path(__file__).parent.parent / "sim"
# Each of these is a command's function, or a type of flag named for what it reads. Those of
# `sim.cardsets` are the engine's own, made to take arrays too.
OWN_NAMES = ("cli/commands", "cli/flags.py", "policies/presets", "sim/cardsets.py")


def public_names(file):
    for node in ast.parse(file.read_text("utf-8")).body:
        if isinstance(node, ast.ClassDef | ast.FunctionDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            parts = (part for target in targets for part in ast.walk(target))
            yield from (part.id for part in parts if isinstance(part, ast.Name))


def test_no_name_has_two_meanings():
    files = [f for f in SOURCE.rglob("*.py") if not any(own in f.as_posix() for own in OWN_NAMES)]
    homes = collections.Counter(name for file in files for name in set(public_names(file)))
    assert [name for name, count in homes.items() if count > 1 and name[0] != "_"] == []


def test_each_command_has_its_module_and_each_question_its_folder():
    commands = {name.replace("-", "_") for name in typer.main.get_command(app).commands}
    assert {file.stem for file in (SOURCE / "cli" / "commands").glob("[a-z]*.py")} == commands
    for folder in (SOURCE / "questions").glob("[a-z]*"):
        assert folder.name in commands
        assert {"question", "result", "sheet", "plot"} <= {file.stem for file in folder.iterdir()}
