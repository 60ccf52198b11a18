"""Playing on from the middle of a hand, in layouts that fit it.

A scene is a row of integers that holds the moves made so far. The advisor builds one for the
position, and one for the position after each option.
"""

import numpy as np

from ...compiling.decorators import kernel
from ..game import rng
from ..game.asking import draw_luck
from ..game.auction import bid_from
from ..game.block import LANES, PLAY, Array, Block
from ..game.deal import make_keys, number_lanes
from ..game.endings import cell_of
from ..game.laws import NOBODY, STEPS
from ..game.play import bury, choose, lay_card, name_trump, pick_up, play_from, prompt
from .evidence import Seen, look

# TURNS counts those taken. DISCARD and PLAYS are under trump, the hand and the upcard as dealt.
SEAT, HAND, UP, TURNS, CALL, TRUMP, BID, DISCARD, STEP, SCORE, PLAYS = *range(10), 11
SCENE_WIDTH = PLAYS + STEPS
UNMADE, HIDDEN = 0, -1  # in place of a discard that is still to come, or that the seat did not see


@kernel
def _replay(block: Block, scene: Array, layouts: Array) -> None:
    """Deal the layouts and make the scene's moves; policies finish the auction and the discard."""
    for i in range(len(layouts)):
        for seat in range(4):
            block.dealt[seat, i] = layouts[i, seat]
    for i in range(LANES):
        block.up[i] = scene[UP]
        block.score[0, i], block.score[1, i] = scene[SCORE], scene[SCORE + 1]
        block.call[i], block.trump[i], block.bid[i] = scene[CALL], scene[TRUMP], scene[BID]
    if scene[CALL] == NOBODY:
        bid_from(block, scene[TURNS])
    name_trump(block)
    if scene[DISCARD] == UNMADE:
        pick_up(block)
    else:
        for i in range(len(layouts)):
            block.card[i] = layouts[i, 4] if scene[DISCARD] == HIDDEN else scene[DISCARD]
        bury(block)
    for step in range(scene[STEP]):
        prompt(block, step)
        block.card[:] = scene[PLAYS + step]
        lay_card(block, step)


@kernel
def look_at_scene(block: Block, scene: Array) -> Seen:
    """Set the scene in lane 0, with no cards but the seat's own, and gather what it knows."""
    layouts = np.zeros((LANES, 5), np.int32)
    layouts[0, scene[SEAT]] = scene[HAND]
    block.live[:] = 0
    _replay(block, scene, layouts)
    return look(block, 0, scene[SEAT], scene[TURNS], scene[STEP])


@kernel
def play_scenes(block: Block, scenes: Array, layouts: Array, numbers: Array, cells: Array) -> None:
    """Fill `cells[scene, layout]`, every scene meeting the same layouts and the same luck."""
    for start in range(0, len(layouts), LANES):
        hands = min(LANES, len(layouts) - start)
        number_lanes(block, 0, hands)
        for i in range(hands):
            block.number[i] = numbers[start + i]
        make_keys(block)
        for row in range(len(scenes)):
            _replay(block, scenes[row], layouts[start : start + hands])
            play_from(block, scenes[row, STEP])
            for i in range(LANES):
                block.answer[i] = cell_of(block, i)
            for i in range(hands):
                cells[row, start + i] = block.answer[i]


@kernel
def make_move(block: Block, scene: Array, layout: Array, number: int) -> None:
    """Let the policies move on from a scene in lane 0, with the luck of hand `number`.

    That leaves the next call, or the dealer's discard, or the next card, in the block.
    """
    number_lanes(block, number, 1)
    make_keys(block)
    _replay(block, scene, layout)
    if scene[CALL] != NOBODY and scene[DISCARD] != UNMADE:
        prompt(block, scene[STEP])
        draw_luck(block, PLAY, rng.PLAYS + scene[STEP])
        choose(block, PLAY)
