import json
import platform
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from sim.compiling.decorators import uncached
from tests.compiling.scalar_loops import scalar_loops

# The loops that are meant to take one hand at a time. Every other kernel has none.
MEANT = {
    "play_hands": 1,  # copying records
    "count_cells": 1,
    "play_games": 2,  # starting the first games, and each game's score
    "list_asked": 1,
    "bid_by_table": 1,  # looking up
    "bid_for_the_game": 1,
    "defend_by_gain": 1,
    "open_by_gain": 2,
    "note_features": 6,  # sorting, and packing each number of choices
    "play_learned": 2,  # each lane's weights, under house rules
    "note_call_values": 1,  # packing
}


def test_a_loop_out_of_its_lanes_is_found():
    @uncached
    def apart(cards):
        for i in range(len(cards)):
            cards[i] &= cards[i] - 1

    @uncached
    def chained(cards):
        for i in range(1, len(cards)):
            cards[i] &= cards[i - 1] - 1

    for kernel in (apart, chained):
        kernel(np.arange(128, dtype=np.int32))
    assert (scalar_loops(apart), scalar_loops(chained)) == (0, 1)


@pytest.mark.slow
@pytest.mark.skipif(platform.machine() not in ("x86_64", "AMD64"), reason="it compiles for AVX2")
def test_the_loops_that_play_hands_run_in_vector_lanes():
    words = [sys.executable, "-m", "tests.compiling.scalar_loops"]
    found = json.loads(subprocess.check_output(words, cwd=Path(__file__).parents[2]))
    assert found.keys() >= {*MEANT, "take_turn", "note_traits", "choose_by_scores"}
    assert {name: loops for name, loops in found.items() if loops > MEANT.get(name, 0)} == {}
