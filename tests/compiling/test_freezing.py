"""A policy that is edited in a notebook takes effect in the next run."""

import concurrent.futures
import re
import warnings

import pytest

from sim import BidView, EuchreError, simulate
from sim.compiling.freezing import Frozen
from sim.compiling.user_code import returned_by

START = "import enum, collections, numba, numpy as np\n"
CELLS = {
    "enum": "class M(enum.IntEnum):\n    LEAST = N\nmine = lambda v: int(v.trumps >= M.LEAST)",
    "vectorize": "@numba.vectorize\ndef enough(n):\n    return n >= N\n"
    "mine = lambda v: 1 if enough(v.trumps) else 0",
    "a global of vectorize": "LEAST = N\nif 'enough' not in globals():\n"
    "    enough = numba.vectorize(['b1(i8)'])(lambda n: n >= LEAST)\n"
    "mine = lambda v: 1 if enough(v.trumps) else 0",
    "a large array": "marks = collections.namedtuple('Marks', 'all')(np.zeros(5000))\n"
    "marks.all[2500] = N\nmine = lambda v: int(v.trumps >= marks.all[2500])",
    "a compiled class": "@numba.experimental.jitclass([])\nclass Marks:\n"
    "    def __init__(self): pass\n    def least(self): return N\n"
    "mine = lambda v: int(v.trumps >= Marks().least())",
}
QUICK = {"hands": 500, "player": "basic", "seed": 1}


def run_cell(kind, least, scope):
    exec(START + re.sub(r"\bN\b", str(least), CELLS[kind]), scope)
    return scope["mine"]


@pytest.fixture(scope="module")
def expected():
    def wanting(least):
        return simulate(bidder=lambda view: int(view.trumps >= least), **QUICK).counts

    return {least: wanting(least) for least in (3, 2)}


@pytest.mark.parametrize("kind", CELLS)
def test_an_edit_gives_the_new_numbers_and_is_refused_by_resume(kind, expected, tmp_path):
    scope, kept = {"__name__": "__main__"}, {"out": tmp_path / "run.parquet", "resume": True}
    assert simulate(bidder=run_cell(kind, 3, scope), **QUICK, **kept).counts == expected[3]
    if kind != "a compiled class":  # which cannot be compared, edited or not
        assert simulate(bidder=run_cell(kind, 3, scope), **QUICK, **kept).counts == expected[3]
    assert simulate(bidder=run_cell(kind, 2, scope), **QUICK).counts == expected[2] != expected[3]
    with pytest.raises(EuchreError, match="have changed|cannot be compared"):
        simulate(bidder=scope["mine"], **QUICK, **kept)


def test_an_edit_to_a_file_that_a_policy_imports_takes_effect(expected, tmp_path):
    (tmp_path / "mine.py").write_text(
        "from marks import LEAST\nmine = lambda v: int(v.trumps >= LEAST)"
    )
    for least in (3, 2):
        (tmp_path / "marks.py").write_text(f"LEAST = {least}" + "\n" * least)
        assert simulate(bidder=f"{tmp_path}/mine.py:mine", **QUICK).counts == expected[least]


def test_compiling_on_several_threads_leaves_the_users_warnings_on():
    def compile_one(least):
        function = Frozen(lambda view: int(view.us >= least)).compiled
        return returned_by(function, BidView).whole

    before = [*warnings.filters]
    with concurrent.futures.ThreadPoolExecutor(6) as pool:
        assert all(pool.map(compile_one, range(6)))
    assert warnings.filters == before
