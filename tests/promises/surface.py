"""Everything that programs may rely on, as lines of text.

After adding to it on purpose: python -m tests.promises.surface
"""

import contextlib
import importlib
import inspect
import json
import os
import re
import tempfile
from pathlib import Path
from unittest import mock

import typer
from typer.testing import CliRunner

import sim
from sim.cli.app import app

PINNED = Path(__file__).with_name("surface.txt")
STORED = Path(__file__).with_name("stored")
HAND = ["Jh Qh Ac 9c Ts", "--up", "9h", "--seat", "1"]
DEAL = ["Qh Th As Ts Jh", "Kh Js Kd Ad Qc", "9s Jc 9c 9d 9h", "Ac Qd Qs Kc Tc"]
BASIC = ["--player", "basic", "--seed", "1"]
RUNS = {
    "simulate": ["--games", "20", "--by", "seat", *BASIC],
    "compare": ["stick", "redeal", "--games", "20", *BASIC],
    "match": ["bold", "guide", "--games", "20", *BASIC],
    "advise": [*HAND, "-n", "500", "--score", "1-2", "--robust", *BASIC],
    "advise --file": ["hands.csv", "-n", "50", *BASIC],
    "solve": [*DEAL, "--trump", "c", "--maker", "2"],
    "equity": ["-n", "2000", *BASIC],
    "chart": ["--seat", "1", "--up", "9", "-n", "2000", *BASIC],
    "chart --rules": ["stick", "-n", "2000", *BASIC],
    "study": [
        "--seat",
        "1",
        "--by",
        "trumps",
        "--table",
        "bold",
        "--table",
        "guide",
        "-n",
        "500",
        *BASIC,
    ],
    "simulate --where": ["played", "--measure", "a=tricks", "--give", "1=Jh", "-n", "50", *BASIC],
    "sweep": ["points", "call.next", "12,14", "-n", "200", *BASIC],
    "tune": ["points", "-n", "200", "--generations", "1", *BASIC],
    "policies": [],
    "review": [str(STORED / "practice.egn"), "-n", "20", *BASIC],
    "fit": [str(STORED / "practice.egn"), "--seed", "1"],
    "fit --each": [str(STORED / "practice.egn"), "--seed", "1"],
    "tournament": ["bold", "guide*7", "-n", "20", "--duplicate", *BASIC],
    "practice": BASIC,
    "learn": ["--drill", "call", "-n", "1", *BASIC],
}
_PARAMETER = re.compile(r"([\w.\[\]]+)\((\w+)( = .*)?\): (\w+)")
_NOT_KEYS = re.compile(r"(\.(leads|values|holdings)|policies: \.(bidders|players))\.[^\[]*$")


def _parameters(name, function):
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        by_place = parameter.kind is parameter.POSITIONAL_OR_KEYWORD
        default = "" if parameter.default is parameter.empty else f" = {parameter.default!r}"
        kind = place if by_place else parameter.kind.name.lower()
        yield f"{name}({parameter.name}{default}): {kind}"


def _results():
    quick = {"player": "basic", "seed": 1}
    yield sim.simulate(games=5, **quick)
    yield sim.compare("stick", "redeal", 50, **quick)
    yield sim.match("bold", "guide", deals=50, **quick)
    yield sim.advise(HAND[0], "9h", 1, deals=50, **quick)
    yield sim.advise(file="hands.csv", deals=50, **quick)
    yield sim.solve(*DEAL, trump="c", maker=2)
    yield sim.equity(2000, **quick)
    yield sim.chart(1, "9", deals=2000, **quick)
    yield sim.chart(deals=2000, **quick)
    yield sim.study(1, deals=50, **quick)
    yield sim.sweep("points", "call.next", "12,14", deals=50, **quick)
    yield sim.tune("points", deals=50, generations=1, **quick)
    if hasattr(sim, "review"):
        yield sim.review(STORED / "practice.egn", deals=20, **quick)
    yield sim.tournament("bold", "guide*3", nights=20, **quick)
    yield sim.fit(STORED / "practice.egn", seed=1)


def _members(name, value):
    for member in (member for member in dir(value) if not member.startswith("_")):
        yield f"{name}.{member}"
        if inspect.ismethod(method := getattr(value, member)):
            yield from _parameters(f"{name}.{member}", method)


def python_lines():
    for home in ("sim", "sim.cardsets", "sim.notebook", "sim.rl"):
        with contextlib.suppress(ModuleNotFoundError):
            module = importlib.import_module(home)
            for name in module.__all__:
                yield f"{home}.{name}"
                if inspect.isfunction(value := getattr(module, name)) or name in (
                    "Game",
                    "Rules",
                    "Estimate",
                ):
                    yield from _parameters(f"{home}.{name}", value)
                yield from (f"{home}.{name}.{field}" for field in getattr(value, "_fields", ()))
    for result in _results():
        name = type(result).__name__
        yield from _members(name, result)
        yield from (f"{name}.frame[{column}]" for column in result.frame.columns)
    yield from _members("Option", sim.advise(HAND[0], "9h", 1, deals=50, player="basic").best)
    yield from _members("Cell", sim.chart(1, "9", deals=2000, player="basic").cells[0])
    yield from _members("Game", sim.Game(seed=1))
    yield from _members("Study.by[]", sim.study(1, by="right", deals=50, player="basic").by[0])
    sim.simulate(5, progress=(told := []).append)
    yield from _members("Progress", told[0])
    yield from _members("Estimate", sim.simulate(5).dealer_points)
    yield from (f"Simulation.rows()[{column}]" for column in sim.simulate(games=1).rows().columns)


def _keys(path, value):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            yield from _keys(f"{path}.{key}", inner)
    elif isinstance(value, list):
        for inner in value:
            yield from _keys(f"{path}[]", inner)


def command_lines():
    commands = typer.main.get_command(app).commands
    for name, command in commands.items():
        yield from (f"euchre-sim {name} {flag}" for part in command.params for flag in part.opts)
    for name, words in RUNS.items():
        if name.split()[0] in commands:
            run = CliRunner().invoke(app, [*name.split(), *words, "--json"], "1\n")
            keys = _keys(f"{name}: ", json.loads(run.stdout))
            # An estimate's keys are pinned once, and cards and the names of policies are values.
            yield from (
                key
                for key in keys
                if not _NOT_KEYS.search(key)
                and (name == "equity" or not re.search(r"\.(stderr|low|high|n)$", key))
            )


def route_lines():
    from sim.web.app import make_app
    from sim.web.keywords import Offered
    from sim.web.services import ServerSettings

    paths = make_app(ServerSettings(Offered(), 1), None).openapi()["paths"]
    for name in ("health", "advise", "study", "chart", "simulate", "compare", "review"):
        yield from (f"{method.upper()} /api/{name}" for method in paths[f"/api/{name}"])


def surface():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("hands.csv").write_text(f"hand,up,seat\n{HAND[0]},9h,1\nnone,9h,1\n")
        with mock.patch.dict(os.environ, EUCHRE_SIM_DATA=folder):
            return {*python_lines(), *command_lines(), *route_lines()}


def broken(pinned, found):
    """What was pinned and is gone, and whatever would keep an old call from binding.

    A parameter may gain a default. A new one must have one, unless its function is new too.
    """
    then, now = ([*filter(None, map(_PARAMETER.fullmatch, lines))] for lines in (pinned, found))
    as_required = {f"{each[1]}({each[2]}): {each[4]}" for each in now}
    old = {each[1] for each in then}
    needed = {each[0] for each in now if each[1] in old and not each[3] and "var_" not in each[4]}
    return sorted(pinned - found - as_required | needed - pinned)


if __name__ == "__main__":
    kept, today = set(PINNED.read_text().splitlines()), surface()
    if lines := broken(kept, today):
        raise SystemExit("\n".join(["These promises are broken:", *lines]))
    PINNED.write_text("".join(f"{line}\n" for line in sorted(kept | today)))
