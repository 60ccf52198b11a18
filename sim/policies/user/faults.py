"""Naming the policy, the hand and the line when a user's policy fails in the engine."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ...engine.game.asking import IllegalAnswerError, ask_again
from ...engine.game.auction import candidate_trump
from ...engine.game.block import BID_QUESTIONS, Block
from ...engine.game.cardsets import as_dealt, in_pack
from ...engine.game.laws import ALONE, PASS, SWAPPED
from ...engine.game.order import CLAIMS, GIVE, PLAY, UNDER
from ...engine.game.play import has_no_trump
from ...model.cards import cards_in, spelt, trump_name
from ...model.errors import printable
from ..view import bid_view, claim_view, play_view, shared_of
from .callback import PythonFaultError, last_fault
from .files import line_in


def _under_trump(block: Block, i: int, cards: int) -> str:
    return spelt(cards_in(as_dealt(int(cards), int(block.trump[i]))))


def _situation(block: Block, i: int) -> str:
    up = spelt(cards_in(in_pack(block.up[i])))
    if block.question in BID_QUESTIONS:
        seat, suit = block.turn % 4, trump_name(candidate_trump(block.up[i], block.candidate))
        return (
            f"holding {spelt(cards_in(block.dealt[seat, i]))} in seat {seat + 1} with {up} up, "
            f"asked about {suit} in round {block.turn // 4 + 1}"
        )
    if block.question in CLAIMS:
        seat = int(block.seat[i])
        return f"holding {spelt(cards_in(block.dealt[seat, i]))} in seat {seat + 1} with {up} up"
    moment = f"in trick {block.step // 4 + 1}" if block.question == PLAY else "at the discard"
    moment = "giving a card" if block.question == GIVE else moment
    trump = trump_name(block.trump[i]) + " trump" * (not has_no_trump(block, i))
    return (
        f"holding {_under_trump(block, i, block.hand[i])} in seat {block.seat[i] + 1} {moment}, "
        f"with {trump}"
    )


def _illegal_answers(block: Block) -> Iterator[str]:
    for i in map(int, np.flatnonzero(block.asked)):
        answer = int(block.answer[i])
        if block.question in BID_QUESTIONS:
            if not PASS <= answer <= ALONE:
                shown = answer if answer >= 0 else "a number out of range"
                yield (
                    f"made an illegal bid ({shown}), {_situation(block, i)}. "
                    "Return PASS, CALL or ALONE."
                )
        elif block.question in CLAIMS:
            size = SWAPPED if block.question == UNDER else 1
            if answer & ~int(block.legal[i]) or answer.bit_count() not in (0, size):
                cards = ", or three cards of view.swappable" * (size == SWAPPED)
                yield f"made an illegal claim, {_situation(block, i)}. Return True or False{cards}."
        elif answer.bit_count() != 1 or not answer & block.legal[i]:
            cards = _under_trump(block, i, answer) if answer & block.deck[i] == answer else ""
            yield (
                f"made an illegal move ({cards or 'no card'}), {_situation(block, i)}. "
                f"Return one card of view.legal, here {_under_trump(block, i, block.legal[i])}."
            )


def _line_at_fault(block: Block, i: int, function: Any) -> str:
    """Compiled code keeps no line numbers, so the same view is tried in plain Python."""
    view: Any = claim_view(block, block.question, i) if block.question in CLAIMS else None
    view = view or (bid_view if block.question in BID_QUESTIONS else play_view)(
        block, shared_of(block), i
    )
    code = function.py_func.__code__
    try:
        function.py_func(view)
    except Exception as error:
        if line := line_in(error, code.co_filename):
            return f" at line {line} of {code.co_filename}"
    return ""


def _exceptions(block: Block, function: Any) -> Iterator[str]:
    for i in map(int, np.flatnonzero(block.asked)):
        block.asked[:] = 0
        block.asked[i] = 1
        try:
            ask_again(block)
        except Exception as error:
            cause = f"{type(error).__name__}{f' ({error})' if str(error) else ''}"
            yield f"raised {cause}{_line_at_fault(block, i, function)}, {_situation(block, i)}."


def fault_in(block: Block, function: Any, error: Exception) -> str | None:
    """What the user's function did wrong in answer to the block's last question, if anything."""
    if isinstance(error, PythonFaultError):
        lanes = map(int, np.flatnonzero(block.asked))
        return printable(", ".join([last_fault(), *(_situation(block, i) for i in lanes)]) + ".")
    illegal = isinstance(error, IllegalAnswerError)
    fault = next(_illegal_answers(block) if illegal else _exceptions(block, function), None)
    return fault and printable(fault)
