"""A position as the engine takes it, and how the hand ends from there."""

from collections.abc import Sequence

import numpy as np

from ...compiling.structs import Array, new_records
from ...engine.game.endings import CELLS_PER_ENDING
from ...engine.game.laws import ALONE, CALL
from ...engine.game.odds import bid_chances, bid_place, card_chances
from ...engine.game.order import BID, NOBODY
from ...engine.search.scenes import SCENE, play_scenes, ready_to_ask
from ...model.cards import Card, bits
from ...model.order import Move
from ...model.position import Position
from ...policies.lineup import Lineup


def step_of(position: Position, place: int) -> int:
    """The engine's step for a place in `played`: it counts the seat that sits out."""
    play = position.play
    trick, size = place // play.contract.trick_size, play.contract.trick_size
    return 4 * trick + (play.moves[place][0] - play.moves[trick * size][0]) % 4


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
            for place, cards in position.forgotten.items():
                scene.maybe[step_of(position, place)] = cards
    return scenes


def scenes_after(position: Position, moves: Sequence[Move]) -> Array:
    scenes = scenes_of([*map(position.after, moves)], position.question == "bid")
    scenes["maybe"] = scenes_of([position])["maybe"]  # a move of ours tells nothing of them
    return scenes


def endings_of(after: Array, layouts: Array, numbers: Array, lineup: Lineup, seed: int) -> Array:
    """How each scene ends in each layout."""
    cells = np.empty((len(after), len(layouts)), np.int32)
    with lineup.block(seed) as block:
        play_scenes(block, after, layouts, numbers, cells)
    return cells // CELLS_PER_ENDING


def place_of(move: Move, position: Position) -> int:
    """A move's row of `block.chances`."""
    if isinstance(move, Card):
        return position.moves()[::-1].index(move)
    if move.suit is None:
        return 0
    return bid_place(move.suit ^ position.up.suit, ALONE if move.alone else CALL)


def move_chances(position: Position, lineup: Lineup, seed: int, layout: Array) -> dict[Move, float]:
    """How likely the seat's own policy is to make each move. `layout` is one row."""
    question, scene = position.order.phase.value, scenes_of([position])[0]
    with lineup.block(seed, [question]) as block:
        ready_to_ask(block, scene, layout)
        if question == BID:
            bid_chances(block, len(position.bids))
        else:
            card_chances(block, question, position.seat - 1)
    return {move: float(block.chances[place_of(move, position), 0]) for move in position.moves()}
