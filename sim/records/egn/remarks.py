"""Remarks on moves, under the keys and tags that the format's viewers read."""

import itertools
from collections.abc import Iterable
from typing import Any, NamedTuple

from ...model.order import Phase
from ...model.position import Position
from .deals import phases_of
from .document import BIDDING, TRICK_PLAY

_OUR_MARK = "euchre-sim: "
_TAGS = ("", "[?!]", "[?]", "[??]")
_DISCARD_KEY = "16"
_KEYS = {BIDDING: "callAnnotations", TRICK_PLAY: "playAnnotations"}
_KEYS_IN_1_0 = {BIDDING: "calls_annotations", TRICK_PLAY: "tricks_annotations"}


class Remark(NamedTuple):
    position: Position
    words: str
    severity: int  # 0, or dubious, a mistake and a blunder from 1 to 3


def _place(position: Position) -> tuple[str, str]:
    if position.question != "card":
        turn = len(position.bids) - (position.contract is not None)  # beside the call
        return BIDDING, _DISCARD_KEY if position.order.phase is Phase.DISCARDING else str(turn)
    # A trick counts for four, even in a lone hand.
    return TRICK_PLAY, str(4 * len(position.play.takers) + len(position.play.trick))


def _is_ours(note: Any) -> bool:
    return str(note).lstrip("[?!]").startswith(_OUR_MARK)


def annotate(deal: dict[str, Any], remarks: Iterable[Remark], version: str) -> None:
    """Add remarks to a deal's JSON, in place of any of ours, wherever those were put."""
    phases, keys = phases_of(deal), _KEYS_IN_1_0 if version.split(".")[:2] == ["1", "0"] else _KEYS
    for phase, key in itertools.product(phases.values(), (*_KEYS.values(), *_KEYS_IN_1_0.values())):
        if isinstance(earlier := phase.get(key), dict):
            lists = {
                at: notes if isinstance(notes, list) else [notes] for at, notes in earlier.items()
            }
            theirs = {at: [n for n in notes if not _is_ours(n)] for at, notes in lists.items()}
            phase[key] = {at: notes for at, notes in theirs.items() if notes}
        if key in phase and not (isinstance(phase[key], dict) and phase[key]):
            del phase[key]
    for position, words, severity in remarks:
        kind, index = _place(position)
        notes = phases[kind].setdefault(keys[kind], {})
        notes.setdefault(index, []).append(_TAGS[severity] + _OUR_MARK + words)
