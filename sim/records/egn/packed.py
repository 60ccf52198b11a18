"""A deal packed into bits and written in base64, in versions 1 to 3 of that form."""

import base64
import io
from collections.abc import Callable, Sequence
from typing import Any

from ...engine.game.order import TURNS, round_of
from ...model.cards import RANKS
from ...model.errors import EuchreError
from .document import BIDDING, TRICK_PLAY
from .ruleset import lacking

_SUITS = "shcd"
_DECK = [rank + suit for rank in RANKS for suit in _SUITS]
_END_MARK = 0b1010
_LONGEST = 1 << 20


class _Unpacker:
    def __init__(self, text: str) -> None:
        data = base64.urlsafe_b64decode(text + "==")
        self._bits = io.StringIO("".join(f"{byte:08b}" for byte in data))
        self.version = self.number(4)

    def number(self, bits: int) -> int:
        if len(found := self._bits.read(bits)) < bits:
            raise ValueError
        return int(found, 2)

    def several(self, bits: int, read: Callable[[], Any]) -> list[Any]:
        """A count, and then that many things."""
        return [read() for _ in range(self.number(bits))]

    def card(self, among: Sequence[str] = _DECK) -> str:
        return among[self.number(max(len(among) - 1, 1).bit_length())]

    def _text(self) -> str:
        return bytes(self.several(16, lambda: self.number(8))).decode("utf-8", "replace")

    def _remarks(self, key: str) -> dict[str, Any]:
        if not self.number(1):
            return {}
        return {
            key: dict(self.several(8, lambda: (str(self.number(8)), self.several(8, self._text))))
        }

    def bidding(self, up: str, first_turn: int) -> dict[str, Any]:
        calls, others = [], [suit for suit in _SUITS if suit != up[1]]
        for turn in range(first_turn, TURNS):
            words = ["Pass", "Order"] if round_of(turn) == 1 else ["Pass", *others]
            calls.append(self.card(words))
            if calls[-1] != "Pass":
                break
        phase = {"phaseNumber": 0, "type": BIDDING, "calls": calls, "isAlone": bool(self.number(1))}
        if self.version >= 2 and phase["isAlone"] and self.number(1):
            phase["aloneDefender"] = self.number(3)
        if self.version >= 3 and self.number(1):
            phase["discard"] = self.card()
        return phase | self._remarks("callAnnotations")

    def play(self, size: int, played: Sequence[str]) -> dict[str, Any]:
        """Each card is its place among those not yet played."""
        left, tricks = [card for card in _DECK if card not in played], []
        for trick in range(self.number(3)):
            cards = range(size if trick else size - len(played) % size)
            tricks.append([left.pop(left.index(self.card(left))) for _ in cards])
        return {"phaseNumber": 1, "type": TRICK_PLAY, "tricks": tricks} | self._remarks(
            "playAnnotations"
        )

    def phases(self, count: int, up: str, main: Sequence[Any] = (), branch: int = 0) -> list[Any]:
        """Of the deal, or of a line that leaves its `main` phases after `branch` moves."""
        bidding, phases = main[0] if main else {}, []
        cards = [card for phase in main for trick in phase.get("tricks", []) for card in trick]
        played = cards[: max(branch - len(bidding.get("calls", [])), 0)]
        for _ in range(count):
            if self.number(1):
                size = 4 - bidding.get("isAlone", False) - ("aloneDefender" in bidding)
                phases.append(self.play(size, played))
            else:
                phases.append(bidding := self.bidding(up, branch))
        return phases


def _deal(bits: _Unpacker) -> dict[str, Any]:
    state: dict[str, Any] = {"dealer": bits.number(2 if bits.version == 1 else 3)}
    if bits.version > 1:
        if (players := bits.number(3) + 1) != 4:
            raise lacking(f"num_players = {players}")
        if lower := bits.number(2):
            raise lacking(f"min_rank = {9 - lower}")
    state["upCard"] = up = bits.card()
    if bits.version >= 3 and bits.number(1):
        state["playerCards"] = [bits.several(4, bits.card) for _ in range(4)]
    main = bits.phases(bits.number(3), up)

    def line() -> dict[str, Any]:
        branch = bits.number(16)
        return {"branchIndex": branch, "phases": bits.phases(bits.number(4), up, main, branch)}

    lines = {"alternativeLines": bits.several(8, line)} if bits.number(1) else {}
    return {"initialState": state, "phases": main} | lines


def unpacked(text: str, number: int) -> dict[str, Any]:
    """The deal as the plain form has it."""
    try:
        if len(text) <= _LONGEST and (bits := _Unpacker(text.strip())).version in (1, 2, 3):
            deal = _deal(bits)
            if bits.number(4) == _END_MARK:
                return {"dealNumber": number} | deal
    except EuchreError:
        raise
    except (ValueError, IndexError):
        pass
    raise EuchreError(
        "Its packed form is damaged, or of a later kind: export it as a plain .egn file."
    )
