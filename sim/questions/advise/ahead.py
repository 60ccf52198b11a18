"""On a first run, a second process compiles what `advise` will want last, and leaves it on disk.

numba compiles on one core. The process is only a help: nothing waits for it, or needs it to work.
"""

import contextlib
import gc
import subprocess
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np

from ...compiling.cache import PACKAGE, is_still_to_keep
from ...engine.game.asking import address_of
from ...engine.game.block import new_blocks
from ...engine.game.games import cross_products
from ...engine.search.claimed import no_swaps
from ...engine.search.evidence import Holdings
from ...engine.search.layouts import LAYOUT_WIDTH, believe, draw_layouts
from ...engine.search.seen import Seen
from ...engine.search.subsets import spreader
from ...policies.bidding.table import bid_by_table
from ...policies.people.playing import play_as_people
from ...policies.play.learned.network import play_learned


def _compile_the_later_kernels() -> None:
    nothing, limits = np.zeros(4, np.int64), np.zeros((0, 4), np.int64)
    seen = Seen(0, 0, 0, 0, 0, False, nothing, nothing, nothing, 0, spreader(0), limits, 0)
    no_hands = Holdings(0, np.zeros(0, np.int32), np.zeros(0), np.zeros((0, 6)))
    belief = believe(new_blocks()[0], 0, seen, (no_hands, no_hands, no_hands), no_swaps(), 0)
    draw_layouts(belief, 0, nothing[:0], np.zeros((0, LAYOUT_WIDTH), np.int32))
    for policy in (bid_by_table, play_learned, play_as_people):
        address_of(policy)
    cross_products(np.zeros((1, 1), np.int32))


@contextlib.contextmanager
def compiling_ahead(threads: int) -> Iterator[None]:
    with contextlib.ExitStack() as running:
        if threads > 1 and is_still_to_keep(believe):
            quiet: Any = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
            with contextlib.suppress(OSError):
                helper = subprocess.Popen(
                    [sys.executable, "-m", __name__], cwd=PACKAGE.parent, **quiet
                )
                running.enter_context(helper)
                running.callback(helper.kill)
        yield


if __name__ == "__main__":
    gc.disable()
    _compile_the_later_kernels()
