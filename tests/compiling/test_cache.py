import os
import re
import subprocess
import sys

import pytest

from sim.compiling import cache

SMALL_JOB = (
    "import numpy; from sim.engine.game.endings import count_cells;"
    "print(count_cells(numpy.ones(3, numpy.int32), 9)[1])"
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


@pytest.mark.slow
def test_a_cache_file_with_a_changed_byte_is_made_again(tmp_path):
    assert compiles(start(tmp_path))
    (file,) = tmp_path.rglob("*.nbc")
    content = file.read_bytes()
    middle = content.index(b"\x7fELF") + 200 if b"\x7fELF" in content else len(content) // 2
    file.write_bytes(content[:middle] + b"\xff" * 64 + content[middle + 64 :])
    assert compiles(start(tmp_path))


@pytest.mark.slow
def test_four_first_runs_at_once_agree_and_leave_a_cache_that_works(process, tmp_path):
    cold = os.environ | {"EUCHRE_SIM_CACHE": str(tmp_path / "cache")}
    words = ("simulate", "-n", "20k", "--seed", "1", "--json")
    runs = [process(*words, env=cold) for _ in range(4)]
    printed = {run.communicate()[0] for run in runs}
    assert [run.returncode for run in runs] == [0] * 4
    again, said = process(*words, env=cold).communicate()
    assert (printed, said) == ({again}, "")


@pytest.mark.slow
def test_what_is_compiled_ahead_is_what_advice_then_uses(tmp_path):
    def kept():
        files = tmp_path.glob("*/*.nbc")
        return [
            f.name for f in files if re.search(r"\.(believe|draw_layouts|play_learned)-", f.name)
        ]

    cold = {"env": os.environ | {"EUCHRE_SIM_CACHE": str(tmp_path)}, "check": True}
    subprocess.run([sys.executable, "-m", "sim.questions.advise.ahead"], **cold)
    ahead = sorted(kept())
    words = ["advise", "Jh Jd Ah 9c Ts", "--up=9h", "--seat=1", "-n", "9"]
    subprocess.run([sys.executable, "-m", "sim", *words], **cold)
    assert (len(ahead), sorted(kept())) == (3, ahead)


def test_the_fingerprint_has_every_layer_whose_constants_kernels_compile_in():
    layers = set()
    for layer in ("engine", "policies"):
        for source in (cache.PACKAGE / layer).rglob("*.py"):
            outside = "." * len(source.relative_to(cache.PACKAGE).parts)
            layers |= {
                *re.findall(rf"(?m)^from {re.escape(outside)}(\w+)", source.read_text("utf-8"))
            }
    assert "model" in layers <= {*cache.COMPILED_LAYERS}
