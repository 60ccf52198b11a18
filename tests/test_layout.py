"""The map of the source stays true. import-linter holds the layers."""

from pathlib import Path

import typer

from sim.cli.app import app

SOURCE = Path(__file__).parent.parent / "sim"


def test_the_policies_are_not_a_drawer():
    assert len([*(SOURCE / "policies").glob("[a-z]*.py")]) <= 8


def test_each_command_has_its_module_and_each_question_its_folder():
    commands = {name.replace("-", "_") for name in typer.main.get_command(app).commands}
    assert {file.stem for file in (SOURCE / "cli" / "commands").glob("[a-z]*.py")} == commands
    for folder in (SOURCE / "questions").glob("[a-z]*"):
        assert folder.name in commands
        assert {"question", "result", "sheet", "plot"} <= {file.stem for file in folder.iterdir()}
