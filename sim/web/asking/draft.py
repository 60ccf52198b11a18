"""The moves that someone has entered, whether or not they fit the hand, the seat and the rules.

Nothing here depends on the order of entry, and a move that stops fitting is kept, so that it comes
back when what was changed is put right.
"""

import contextlib
import dataclasses
from typing import Any

from ...engine.game.order import DEALER, defender_at
from ...model.bids import Bid, nobody_bids
from ...model.cards import SUITS, UNKNOWN, Card, spelt
from ...model.claims import Exchange, Opening, Swap
from ...model.errors import EuchreError
from ...model.parse.bids import read_bids
from ...model.parse.cards import plain_words, read_card, read_cards
from ...model.parse.claims import read_claims
from ...model.parse.exchange import read_exchange, split_exchange
from ...model.parse.naming import as_an_auction, split_named, suit_in
from ...model.rules import Rules

_EVERY_MOVE = Rules(
    defend_alone="any", go_under="three", misdeal="farmer", joker="blind", partners_best="after"
)


@dataclasses.dataclass(frozen=True)
class Draft:
    """`keeps` counts the asker's own chances to claim that were declined.

    `named` is the suit of a turned-up joker, where the dealer names it.
    """

    keeps: int = 0
    opening: Opening = Opening()  # noqa: RUF009 (it cannot change)
    swap: Swap = Swap()  # noqa: RUF009 (likewise)
    bids: tuple[Bid, ...] = ()
    defences: tuple[bool, ...] = ()
    discard: Card | None = None
    played: tuple[Card, ...] = ()
    exchange: Exchange = Exchange()  # noqa: RUF009 (likewise)
    named: int = UNKNOWN

    @classmethod
    def read(
        cls,
        rules: Rules,
        up: Card,
        seat: int,
        bids: Any = None,
        discard: Any = None,
        played: Any = None,
    ) -> "Draft":
        text, passed = split_exchange(" ".join(plain_words(str(bids or ""))))
        text, named = split_named(text)
        told = read_claims(text, seat, _EVERY_MOVE)
        auction = told.bids
        if nobody_bids(up, rules):
            with contextlib.suppress(EuchreError):
                named = suit_in(auction, named)
                auction = as_an_auction(
                    auction, not (discard or played or told.defender is not None)
                )
            up = up._replace(suit=max(named, 0))
        said = read_bids(auction, up)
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
            read_card(discard, "discard", trump, joker=True) if discard else None,
            read_cards(played, trump, forgotten=True, joker=True) if played else (),
            read_exchange(passed, trump, _EVERY_MOVE),
            named,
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
        words += self.exchange.words
        words[:0] = [f"name {SUITS[self.named]}"] * (self.named != UNKNOWN)
        discard = str(self.discard) if self.discard else ""
        return {"bids": " ".join(words), "discard": discard, "played": spelt(self.played)}
