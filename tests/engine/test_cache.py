import os
import subprocess
import sys

from sim.engine import cache

SMALL_JOB = (
    "import numpy; from sim.engine.endings import count_cells;"
    "print(count_cells(numpy.ones(3, numpy.uint16))[1])"
)


def start(folder):
    settings = os.environ | {"EUCHRE_SIM_CACHE": str(folder)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", SMALL_JOB], env=settings, text=True, **pipes)


def compiles(job):
    printed, said = job.communicate()
    assert printed == "3\n", said
    return "Compiling" in said


def test_the_first_run_says_that_it_compiles_and_a_damaged_cache_is_made_again(tmp_path):
    assert compiles(start(tmp_path))
    assert not compiles(start(tmp_path))
    for file in tmp_path.rglob("*.nb?"):
        file.write_bytes(file.read_bytes()[:40])
    assert compiles(start(tmp_path))
    assert not compiles(start(tmp_path))


def test_it_runs_where_no_cache_can_be_written(tmp_path):
    (tmp_path / "file").touch()
    assert compiles(start(tmp_path / "file" / "cache"))


def test_an_edit_to_any_kernel_file_or_numba_setting_changes_the_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "PACKAGE", tmp_path)
    (tmp_path / "engine").mkdir()
    seen = set()
    for text in ("a = 1", "a = 2"):
        (tmp_path / "engine" / "helper.py").write_text(text)
        seen.add(cache.fingerprint())
    monkeypatch.setenv("NUMBA_CPU_NAME", "another")
    assert len(seen | {cache.fingerprint()}) == 3
