"""The presets, each wrapped in a loop over the block. Written out so that each is kept on disk."""

import inspect

from ...compiling.calls import Numbers
from ...compiling.decorators import inline, kernel
from ...engine.game.block import LANES, Block
from ...engine.game.cardsets import highest
from ..view import bid_view, play_view, shared_of
from . import basic, guide, never, random_bidder, random_player

# A preset is written as a user would write it, with no decorators.
for _preset in (basic, guide, never, random_bidder, random_player):
    for _, _function in inspect.getmembers(_preset, inspect.isfunction):
        if _function.__module__ == _preset.__name__:
            inline(_function)


@kernel
def bid_never(block: Block, numbers: Numbers) -> None:
    now = shared_of(block)
    for i in range(LANES):
        block.answer[i], block.preference[i] = never.never(bid_view(block, now, i)), 0


@kernel
def bid_guide(block: Block, numbers: Numbers) -> None:
    now = shared_of(block)
    for i in range(LANES):
        block.answer[i], block.preference[i] = guide.guide(bid_view(block, now, i)), 0


@kernel
def bid_random(block: Block, numbers: Numbers) -> None:
    now = shared_of(block)
    for i in range(LANES):
        block.answer[i] = random_bidder.random_bidder(bid_view(block, now, i))
        block.preference[i] = 0


@kernel
def play_random(block: Block, numbers: Numbers) -> None:
    now = shared_of(block)
    for i in range(LANES):
        block.answer[i] = random_player.random_player(play_view(block, now, i))


@kernel
def play_basic(block: Block, numbers: Numbers) -> None:
    now = shared_of(block)
    if now.leading:
        for i in range(LANES):
            block.answer[i] = basic.lead(play_view(block, now, i))
    else:
        for i in range(LANES):
            block.answer[i] = basic.follow(play_view(block, now, i))


@kernel
def discard_basic(block: Block, numbers: Numbers) -> None:
    now = shared_of(block)
    for i in range(LANES):
        block.answer[i] = basic.discard(play_view(block, now, i))


@kernel
def give_best(block: Block, numbers: Numbers) -> None:
    for i in range(LANES):
        block.answer[i] = highest(block.legal[i])
