"""A position as the engine takes it, and how the hand ends from there."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...compiling.structs import Array, new_records
from ...engine.game.auction import candidate_of
from ...engine.game.block import LANES, Block
from ...engine.game.claims import CLAIM
from ...engine.game.endings import CELLS_PER_ENDING
from ...engine.game.exchange import offer_give, offer_return
from ...engine.game.laws import ALONE, CALL
from ...engine.game.odds import bid_chances, bid_place, card_chances
from ...engine.game.order import BID, CLAIMS, DEFENCES, GIVE, NOBODY, RETURN
from ...engine.search.positions import (
    PACKED_POSITION,
    PackedPosition,
    own_claim_chances,
    play_positions,
    ready_to_ask,
)
from ...model.cards import Card, bits
from ...model.claims import DECLINE, Claim
from ...model.order import Move
from ...model.position import Position
from ...policies.bidding.score.stakes import stakes_in
from ...policies.lineup import Lineup


def step_of(position: Position, place: int) -> int:
    """The engine's step for a place in `played`: it counts the seat that sits out."""
    play = position.play
    trick, size = place // play.contract.trick_size, play.contract.trick_size
    return 4 * trick + (play.moves[place][0] - play.moves[trick * size][0]) % 4


def pack(positions: Sequence[Position], just_called: bool = False) -> Array:
    """`just_called` marks positions after the seat's own call or claim, before any discard."""
    every = new_records(PACKED_POSITION, len(positions))
    for packed, position in zip(every, positions, strict=True):
        packed.seat, packed.hand = position.seat - 1, bits(position.hand)
        packed.up, packed.turns, packed.call = 1 << position.up.place, len(position.bids), NOBODY
        packed.opened, packed.misdeal, packed.under = position.opening
        packed.given, packed.swapping = (
            bits(position.swap.given),
            bits(position.swap.given) & packed.hand > 0,
        )
        us, them = position.score or (0, 0)
        packed.score[:] = (us, them) if position.seat % 2 else (them, us)
        packed.stakes = stakes_in(position)
        if contract := position.contract:
            packed.call, packed.trump = contract.turn, contract.trump
            packed.bid, steps = ALONE if contract.alone else CALL, position.play.steps
            packed.step, packed.plays[: len(steps)] = len(steps), steps
            packed.defences, packed.defender = (
                DEFENCES - position.order.defences_due,
                contract.defender,
            )
            waiting = just_called or position.order.defences_due
            packed.discarded = position.order.discarded and not waiting
            face_down = (
                contract.bits(filter(None, [c])) for c in (position.discard, *position.exchange)
            )
            packed.discard, packed.passed, packed.returned = face_down
            packed.to_pass = position.order.to_pass
            for place, cards in position.forgotten.items():
                packed.maybe[step_of(position, place)] = cards
    return every


def pack_after(position: Position, moves: Sequence[Move]) -> Array:
    every = pack([*map(position.after, moves)], not position.asks_for_a_card)
    every["maybe"] = pack([position])["maybe"]  # a move of ours tells nothing of them
    return every


def endings_of(after: Array, layouts: Array, numbers: Array, lineup: Lineup, seed: int) -> Array:
    """How each position ends in each layout."""
    cells = np.empty((len(after), len(layouts)), np.int32)
    with lineup.block(seed, in_game=bool(after["stakes"].any())) as block:
        play_positions(block, after, layouts, numbers, cells)
    return cells // CELLS_PER_ENDING


class Played(NamedTuple):
    """Fields of a block after the last trick, and the `endings`. The last axis is the layout."""

    call: Array
    trump: Array
    bid: Array
    defender: Array
    leaders: Array
    plays: Array
    endings: Array

    @classmethod
    def joined(cls, parts: Sequence["Played"]) -> "Played":
        return cls(*(np.concatenate(each, axis=-1) for each in zip(*parts, strict=True)))


def played_on(
    after: Array, layouts: Array, numbers: Array, lineup: Lineup, seed: int
) -> list[Played]:
    """As `endings_of`, with every card. That takes a block at a time."""
    parts: list[list[Played]] = [[] for _ in after]
    with lineup.block(seed, in_game=bool(after["stakes"].any())) as block:
        for start, row in itertools.product(range(0, len(layouts), LANES), range(len(after))):
            some = slice(start, start + LANES)
            cells = np.empty((1, hands := len(layouts[some])), np.int32)
            play_positions(block, after[row : row + 1], layouts[some], numbers[some], cells)
            fields = [getattr(block, name)[..., :hands].copy() for name in Played._fields[:-1]]
            parts[row].append(Played._make([*fields, cells[0] // CELLS_PER_ENDING]))
    return [*map(Played.joined, parts)]


def place_of(move: Move, position: Position) -> int:
    """A move's row of `block.chances`."""
    if isinstance(move, Card):
        return position.moves()[::-1].index(move)
    if isinstance(move, Claim) or move.suit is None:
        return 0
    return bid_place(candidate_of(1 << position.up.place, move.suit), ALONE if move.alone else CALL)


def _claim_chance(block: Block, packed: PackedPosition, question: int, claim: Move) -> float:
    assert isinstance(claim, Claim)
    own_claim_chances(block, packed, question, np.full(LANES, bits(claim.cards) or CLAIM))
    return float(block.chances[int(claim != DECLINE), 0])


def move_chances(position: Position, lineup: Lineup, seed: int, layout: Array) -> dict[Move, float]:
    """How likely the seat's own policy is to make each move. `layout` is one row."""
    question, packed = position.order.phase.value, pack([position])[0]
    with lineup.block(seed, [question], bool(packed.stakes)) as block:
        ready_to_ask(block, packed, layout, question)
        if question in CLAIMS:
            return {move: _claim_chance(block, packed, question, move) for move in position.moves()}
        if question in (GIVE, RETURN):
            (offer_give if question == GIVE else offer_return)(block)
        if question == BID:
            bid_chances(block, len(position.bids))
        else:
            card_chances(block, question, position.seat - 1)
    return {move: float(block.chances[place_of(move, position), 0]) for move in position.moves()}
