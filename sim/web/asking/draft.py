"""The moves that someone has entered, whether or not they fit the hand, the seat and the rules.

Nothing here depends on the order of entry, and a move that stops fitting is kept, so that it comes
back when what was changed is put right.
"""

import dataclasses
from typing import Any

from ...engine.game.order import DEALER, defender_at
from ...model.bids import Bid
from ...model.cards import Card, spelt
from ...model.claims import Opening, Swap
from ...model.parse.bids import read_bids
from ...model.parse.cards import read_card, read_cards
from ...model.parse.claims import read_claims
from ...model.rules import Rules

_EVERY_CLAIM = Rules(defend_alone="any", go_under="three", misdeal="farmer")


@dataclasses.dataclass(frozen=True)
class Draft:
    """`keeps` counts the asker's own chances to claim that were declined."""

    keeps: int = 0
    opening: Opening = Opening()  # noqa: RUF009 (it cannot change)
    swap: Swap = Swap()  # noqa: RUF009 (likewise)
    bids: tuple[Bid, ...] = ()
    defences: tuple[bool, ...] = ()
    discard: Card | None = None
    played: tuple[Card, ...] = ()

    @classmethod
    def read(
        cls, up: Card, seat: int, bids: Any = None, discard: Any = None, played: Any = None
    ) -> "Draft":
        told = read_claims(bids or "", seat, _EVERY_CLAIM)
        said = read_bids(told.bids, up)
        turn = next((turn for turn, bid in enumerate(said) if bid.suit is not None), len(said))
        trump, defences = said[turn].suit if said[turn:] else None, (False,) * len(said[turn + 1 :])
        if told.defender:
            defences = (False,) * (told.defender != defender_at(turn, 0) + 1)
        return cls(
            told.keeps,
            told.opening,
            told.swap,
            said[: turn + 1],
            defences + (True,) * (told.defender is not None),
            read_card(discard, "discard", trump) if discard else None,
            read_cards(played, trump, forgotten=True) if played else (),
        )

    def but(self, **changes: Any) -> "Draft":
        return dataclasses.replace(self, **changes)

    def keywords(self, up: Card) -> dict[str, str]:
        """An order is written as that, so that it follows the upcard."""
        words, (_, misdeal, under) = ["keep"] * self.keeps, self.opening
        if self.swap.given:
            words.append(
                f"under {spelt(self.swap.given)} for {spelt(self.swap.taken) or '{taken}'}"
            )
        elif misdeal or under:
            words.append(f"{misdeal} misdeal" if misdeal else f"{under} under")
        for turn, bid in enumerate(self.bids):
            words.append(
                "order" + " alone" * bid.alone
                if turn <= DEALER and bid.suit == up.suit
                else str(bid)
            )
        words += ["defend alone" if alone else "pass" for alone in self.defences]
        discard = str(self.discard) if self.discard else ""
        return {"bids": " ".join(words), "discard": discard, "played": spelt(self.played)}
