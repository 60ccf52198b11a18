"""Playing on from the middle of a hand, in layouts that fit it.

A scene is a record that holds the moves made so far. The advisor builds one for the
position, and one for the position after each option.
"""

from typing import Annotated

import numpy as np

from ...compiling.bits import when
from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array, layout_of
from ..game.asking import defend_from, draw_luck, open_from
from ..game.auction import bid_from
from ..game.block import LANES, Block, Flag, Number
from ..game.cardsets import WHOLE_PACK
from ..game.claims import offer_defence, offer_opening
from ..game.deal import make_keys, number_lanes
from ..game.endings import cell_of
from ..game.odds import claim_chances
from ..game.order import (
    DEALER,
    DEFENCES,
    DEFEND,
    DISCARD,
    NOBODY,
    OPENING_TURNS,
    PLAY,
    STEPS,
    phase_of,
)
from ..game.play import bury, choose, lay_card, name_trump, pick_up, play_from, prompt
from ..game.rng import FOR_PLAYS
from .layouts import LAYOUT_WIDTH
from .seen import Seen, look


class Scene:
    """The hand and the upcard are as dealt, and the discard and the plays under trump."""

    seat: Number
    hand: Number
    up: Number
    opened: Number  # the turns before the auction, taken so far
    misdeal: Number
    under: Number
    given: Number  # no cards, unless this seat went under
    swapping: Flag  # it is about to, and cannot yet know what it takes
    defences: Number  # all of them, if nobody is to be asked
    defender: Number
    turns: Number  # of the auction
    call: Number
    trump: Number
    bid: Number
    discarded: Flag
    discard: Number  # no card, if the seat did not see it
    step: Number
    score: Annotated[Array, np.int32, (2,)]
    stakes: Number
    plays: Annotated[Array, np.int32, (STEPS,)]
    # What a forgotten card could have been. A layout has a further column for each of them.
    maybe: Annotated[Array, np.int32, (STEPS,)]


SCENE = layout_of(Scene)


@kernel
def set_scene(block: Block, scene: Scene, layouts: Array) -> None:
    """Deal the layouts and make the scene's moves; policies finish the auction and the discard."""
    for i in range(len(layouts)):
        for seat in range(4):
            block.dealt[seat, i] = layouts[i, seat]
    for i in range(LANES):
        block.up[i], block.stakes[i] = scene.up, scene.stakes
        block.score[0, i], block.score[1, i] = scene.score[0], scene.score[1]
        block.call[i], block.trump[i], block.bid[i] = scene.call, scene.trump, scene.bid
    if scene.opened < OPENING_TURNS:
        open_from(block, scene.opened)
    else:
        for i in range(LANES):
            block.misdeal[i], block.under[i], block.given[i] = (
                scene.misdeal,
                scene.under,
                scene.given,
            )
    for i in range(len(layouts) if scene.swapping else 0):
        dealt = layouts[i, 0] | layouts[i, 1] | layouts[i, 2] | layouts[i, 3] | scene.up
        block.dealt[scene.seat, i] ^= scene.given | WHOLE_PACK & ~dealt
    if scene.call == NOBODY:
        bid_from(block, scene.turns)
    defend_from(block, scene.defences)
    for i in range(LANES):
        block.defender[i] |= scene.defender
    name_trump(block)
    if not scene.discarded:
        pick_up(block)
    else:
        for i in range(len(layouts)):
            block.card[i] = scene.discard or layouts[i, 4]
        bury(block)
    column = LAYOUT_WIDTH
    for step in range(scene.step):
        prompt(block, step)
        card = scene.plays[step]
        for i in range(LANES):
            block.card[i] = card
        if scene.maybe[step]:
            for i in range(len(layouts)):
                block.card[i] = layouts[i, column]
            column += 1
        lay_card(block, step)


@inline
def copy_scene(block: Block, i: int, scene: Scene) -> None:
    """What the seat that is asked in lane `i` has seen."""
    seat = block.seat[i]
    scene.seat, scene.hand, scene.up = seat, block.dealt[seat, i], block.up[i]
    scene.opened, scene.defences, scene.defender = OPENING_TURNS, DEFENCES, block.defender[i]
    scene.under = block.under[i]
    scene.turns, scene.call = block.call[i] + 1, block.call[i]
    scene.trump, scene.bid, scene.step = block.trump[i], block.bid[i], block.step
    scene.discarded, scene.discard = True, when(seat == DEALER, block.discard[i])
    scene.score[0], scene.score[1] = block.score[0, i], block.score[1, i]
    scene.stakes = block.stakes[i]
    for step in range(block.step):
        scene.plays[step] = block.plays[step, i]


@kernel
def look_at_scene(block: Block, scene: Scene) -> Seen:
    """Set the scene in lane 0, with no cards but the seat's own, and gather what it knows."""
    layouts = np.zeros((LANES, LAYOUT_WIDTH), np.int32)
    layouts[0, scene.seat] = scene.hand
    block.live[:] = 0
    set_scene(block, scene, layouts)
    return look(block, 0, scene.seat, scene.turns, scene.step, scene.opened, scene.defences)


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
            set_scene(block, scenes[row], layouts[start : start + hands])
            play_from(block, scenes[row].step)
            for i in range(LANES):
                block.answer[i] = cell_of(block, i)
            for i in range(hands):
                cells[row, start + i] = block.answer[i]


@kernel
def make_move(block: Block, scene: Scene, layout: Array, number: int) -> None:
    """Let the policies move on from a scene in lane 0, with the luck of hand `number`.

    That leaves the next claim or call, or the dealer's discard, or the next card, in the block.
    """
    number_lanes(block, number, 1)
    make_keys(block)
    set_scene(block, scene, layout)
    if phase_of(scene.turns, scene.call, block.out[0], scene.discarded, scene.step) == PLAY:
        prompt(block, scene.step)
        draw_luck(block, PLAY, FOR_PLAYS + scene.step)
        choose(block, PLAY)


@kernel
def ready_to_ask(block: Block, scene: Scene, layout: Array, question: int) -> None:
    """Set a scene in lane 0, with its next move still to be made."""
    number_lanes(block, 0, 0)
    make_keys(block)
    set_scene(block, scene, layout)
    block.live[0] = 1
    if question == PLAY:
        prompt(block, scene.step)
    elif question == DISCARD:
        name_trump(block)


@kernel
def own_claim_chances(block: Block, scene: Scene, question: int, wanted: Array) -> None:
    """After `ready_to_ask`."""
    if question == DEFEND:
        offer_defence(block, scene.defences)
    else:
        offer_opening(block, scene.opened)
    claim_chances(block, question, scene.seat, wanted)
