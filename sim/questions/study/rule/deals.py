"""Deals of a class, played with every legal move, so that any rule can be scored on them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ....compiling.structs import Array
from ....engine.classes.moments import OWN_CHOICE
from ....engine.game.block import Block
from ..drawing import HandClass, from_pool
from .clauses import Choice


def slots_at(hands: HandClass) -> int:
    """The most moves that a seat can have."""
    decision = hands.decision
    return 6 - decision.trick if decision.position.contract else len(hands.options)


def every_move(hands: HandClass, holdings: Array, fields: Array | None) -> Array:
    """By slot. Cards go from the lowest up, and the highest fills any slots left over."""
    if fields is None or not hands.decision.position.contract:
        return hands.moves(holdings, None)
    left, cards = fields[hands.row("legal")], []
    for _ in range(slots_at(hands)):
        cards.append(left & -left)
        left = np.where(left == cards[-1], left, left ^ cards[-1])
    return np.array(cards, np.int32)


class Sample(NamedTuple):
    """The last axis is the deal. `slots` has each choice's, or -1 where there is no such card."""

    holdings: Array
    fields: Array
    slots: Array
    endings: Array  # by slot

    @classmethod
    def joined(cls, parts: Sequence["Sample"]) -> "Sample":
        return cls(*(np.concatenate(each, axis=-1) for each in zip(*parts, strict=True)))


def sample_of(
    hands: HandClass, choices: Sequence[Choice], block: Block, pool: Array, deals: Array
) -> Sample:
    holdings, numbers, *_ = hands.draw(block, from_pool(pool, block.seed), deals)
    fields = hands.views(block, holdings, numbers, whole=True)
    moves = every_move(hands, holdings, fields)
    endings = hands.endings(block, holdings, numbers, moves, fields).astype(np.int16)
    if not hands.decision.position.contract:
        return Sample(
            holdings, fields, np.arange(len(moves))[:, None].repeat(len(deals), 1), endings
        )
    usual = np.full((1, len(deals)), OWN_CHOICE, np.int32)
    if not all(choice.card for choice in choices):
        hands.endings(block, holdings, numbers, usual, fields)
    named = [hands.cards(choice.card, fields) if choice.card else usual[0] for choice in choices]
    slots = [np.where(cards, (moves == cards).argmax(axis=0), -1) for cards in named]
    return Sample(holdings, fields, np.array(slots, np.int8), endings)
