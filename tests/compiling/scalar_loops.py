"""Finds the innermost loops that LLVM left out of vector lanes, from the code that it made.

    python -m tests.compiling.scalar_loops

prints their number, as JSON, for each kernel that plays hands. It compiles them all afresh.
"""

import json
import os
import re
import tempfile

RUNS = (
    {"bidder": "points,guide,random,never", "player": "basic,random"},
    {"bidder": "solved", "player": "learned", "games": 10},
    {"bidder": "club", "player": "club", "rules": "stick,defend-alone,go-under,misdeal=farmer"},
)


def _blocks(code):
    """The basic blocks of the kernel itself, which comes before its wrapper, by label."""
    body = re.search(r"(?ms)^define .*?\{$(.*?)^\}", code)[1]
    _, *parts = re.split(r'(?m)^"?([^\s":]+)"?:.*$', body)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def _loops(blocks):
    """Each loop's blocks, by its first."""
    onward = {name: re.findall(r'label %"?([^\s",]+)', text) for name, text in blocks.items()}
    loops, seen = {}, set()

    def gather(loop, name):
        if name not in loop:
            loop.add(name)
            for earlier in (other for other in onward if name in onward[other]):
                gather(loop, earlier)

    def walk(name, path):
        if name in path:
            gather(loops.setdefault(name, {name}), path[-1])
        elif name not in seen:
            seen.add(name)
            for later in onward[name]:
                walk(later, [*path, name])

    walk(next(iter(blocks)), [])
    return loops


def _is_a_tail(code, first, text):
    """Whether it only finishes what a vector loop, or an unrolled one, has left."""
    marks = set(re.findall(r'(?m)^(!\d+) = !\{!"llvm.loop.isvectorized"', code))
    notes = re.findall(r"!llvm.loop (!\d+)", text)
    lists = "".join(re.search(rf"(?m)^{note} = (.*)$", code)[1] for note in notes)
    marked = marks & set(re.findall(r"!\d+", lists)) and not first.startswith("vector.body")
    return bool(marked) or ".epil" in first or ".prol" in first


def scalar_loops(kernel):
    found = 0
    for code in kernel.inspect_llvm().values():
        blocks = _blocks(code)
        loops = _loops(blocks)
        for first, loop in loops.items():
            text = "".join(blocks[name] for name in loop)
            innermost = loop & loops.keys() == {first}
            in_lanes = re.search(r"<\d+ x \w+>|@llvm.mem|@euchre_", text)
            found += innermost and not in_lanes and not _is_a_tail(code, first, text)
    return found


def main():
    # One kind of processor, so that the answer is the same on every machine.
    os.environ.update(NUMBA_CPU_NAME="haswell", NUMBA_CPU_FEATURES="+avx2,+bmi,+bmi2,+popcnt")
    with tempfile.TemporaryDirectory() as os.environ["EUCHRE_SIM_CACHE"]:
        import sim
        from sim.compiling import linking

        for run in RUNS:
            sim.simulate(None if "games" in run else 10, **run)
        kernels = {
            name: linking.kernel_named(at, name) for at, name, _ in linking._callees.values()
        }
        print(json.dumps({name: scalar_loops(kernel) for name, kernel in kernels.items()}))


if __name__ == "__main__":
    main()
