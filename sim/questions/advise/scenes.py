"""A position as the engine takes it, and how the hand ends from there."""

from collections.abc import Sequence

import numpy as np

from ...compiling.structs import Array, new_records
from ...engine.game.block import GUESS
from ...engine.game.endings import CELLS_PER_ENDING
from ...engine.game.laws import ALONE, CALL
from ...engine.game.order import DISCARD, NOBODY
from ...engine.search.layouts import Belief, believe
from ...engine.search.scenes import SCENE, look_at_scene, make_move, play_scenes
from ...model.cards import Card, bits
from ...model.order import Move
from ...model.position import Position
from ...policies.lineup import Lineup

_TYPICAL_LAYOUTS = 20_000  # fixed, so that layout number i is the same for any length of run


def scenes_of(positions: Sequence[Position], just_called: bool = False) -> Array:
    """`just_called` marks positions after the seat's own call, when no discard is made yet."""
    scenes = new_records(SCENE, len(positions))
    for scene, position in zip(scenes, positions, strict=True):
        scene.seat, scene.hand = position.seat - 1, bits(position.hand)
        scene.up, scene.turns, scene.call = position.up.bit, len(position.bids), NOBODY
        us, them = position.score or (0, 0)
        scene.score[:] = (us, them) if position.seat % 2 else (them, us)
        if contract := position.contract:
            scene.call, scene.trump = contract.turn, contract.trump
            scene.bid, steps = ALONE if contract.alone else CALL, position.play.steps
            scene.step, scene.plays[: len(steps)] = len(steps), steps
            scene.discarded = position.order.discarded and not just_called
            scene.discard = contract.bits([position.discard]) if position.discard else 0
    return scenes


def scenes_after(position: Position, moves: Sequence[Move]) -> Array:
    return scenes_of([*map(position.after, moves)], position.question == "bid")


def belief_in(
    position: Position, lineup: Lineup, seed: int, wanted: int = _TYPICAL_LAYOUTS
) -> Belief:
    with lineup.block(seed) as block:
        return believe(block, 0, look_at_scene(block, scenes_of([position])[0]), wanted)


def endings_of(after: Array, layouts: Array, numbers: Array, lineup: Lineup, seed: int) -> Array:
    """How each scene ends in each layout."""
    cells = np.empty((len(after), len(layouts)), np.int32)
    with lineup.block(seed) as block:
        play_scenes(block, after, layouts, numbers, cells)
    return cells // CELLS_PER_ENDING


def usual_discard(position: Position, lineup: Lineup, seed: int) -> Card:
    layout = np.array([[0, 0, 0, bits(position.hand), 0]], np.int32)
    with lineup.block(seed) as block:
        block.policies[DISCARD] = block.policies[GUESS]
        make_move(block, scenes_of([position])[0], layout, 0)
    return position.play.contract.among(position.held, int(block.discard[0]))[0]
