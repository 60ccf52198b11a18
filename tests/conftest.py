import signal
import subprocess
import sys

import pytest
from hypothesis import settings
from typer.testing import CliRunner

from sim.cli.app import app

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
# A shell starts a background job deaf to Ctrl-C, and some tests run until they hear one.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("EUCHRE_SIM_DATA", str(tmp_path / "data"))


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Run euchre-sim in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*words, typed=None):
        return CliRunner().invoke(app, [str(word) for word in words], typed, catch_exceptions=False)

    return run


@pytest.fixture
def process(tmp_path):
    """Start euchre-sim as its own process."""
    started = []

    def start(*words, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
        started.append(
            subprocess.Popen([sys.executable, "-m", "sim", *words], cwd=tmp_path, **pipes)
        )
        return started[-1]

    yield start
    for child in started:
        child.kill()
        child.wait()
