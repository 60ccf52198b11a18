"""One of Trickster's hands, played through and checked move by move."""

import itertools
import re
from collections.abc import Iterator

from ...engine.game.laws import SWAPPED
from ...model.bids import Bid, check_bids
from ...model.cards import JOKER, Card, bits, cards_in, spelt
from ...model.claims import DECLINE, Claim
from ...model.errors import EuchreError, quoted
from ...model.game import GameDeal, chair_of
from ...model.order import Phase
from ...model.parse.bids import read_bids
from ...model.parse.cards import read_card, read_cards
from ...model.rules import Rules
from ...model.seats import DEALER_SEAT, SEATS
from ...model.story import Story
from ..recorded import CHAIRS
from .tags import Tags

_OPENING = (Phase.CLAIMING_MISDEAL, Phase.GOING_UNDER)
_ALONE = re.compile("(?i)alone")


def chair_named(text: str, tag: str) -> int:
    word = text.strip().capitalize()
    for chair, name in enumerate(CHAIRS):
        if word in (name, name[0]):
            return chair
    raise EuchreError(f"Its {tag} tag names the seat {quoted(text)}: seats are N, E, S and W.")


def _hands_by_chair(deal: str) -> dict[int, tuple[Card, ...]]:
    first, _, rest = deal.partition(":")
    start, texts = chair_named(first, "Deal"), rest.split()
    hands = [read_cards(text) for text in texts[:5]]
    if [*map(len, hands)] != [5] * 4:
        raise EuchreError(f"Its Deal must be four hands of five cards, not {quoted(rest)}.")
    return {(start + place) % 4: cards_in(bits(hand)) for place, hand in enumerate(hands)}


class _Hand:
    def __init__(self, tags: Tags, rules: Rules) -> None:
        self.tags, self.dealer = tags, chair_named(tags.needed("Dealer"), "Dealer")
        hands, undealt = _hands_by_chair(tags.needed("Deal")), read_cards(tags.needed("Undealt"))
        read_cards([*itertools.chain(*hands.values()), *undealt])  # none twice
        if not undealt or JOKER in undealt or rules.joker != "no":
            raise EuchreError("Its Undealt must be the upcard and three more, with no joker.")
        by_seat = tuple(hands[chair_of(self.dealer, seat)] for seat in SEATS)
        self.story = Story.dealt(by_seat, undealt[0], rules)

    @property
    def chair(self) -> int | None:
        """On turn."""
        return self.story.seat and chair_of(self.dealer, self.story.seat)

    def _changes(self, tag: str, size: int) -> dict[int, tuple[Card, ...]]:
        """The cards that each chair is said to have added, removed or passed."""
        found = dict[int, tuple[Card, ...]]()
        for value in self.tags.values.get(tag.lower(), []):
            seat, *_, text = value.split(":") if ":" in value else (value, "")
            if len(cards := read_cards(text)) not in (1, SWAPPED):
                raise EuchreError(f"Its {tag} tag, {quoted(value)}, must have one card, or three.")
            found |= {chair_named(seat, tag): cards_in(bits(cards))} if len(cards) == size else {}
        return found

    def _lay(self, card: Card, what: str) -> None:
        position, who = self.story.position(self.story.seat or 0), CHAIRS[self.chair or 0]
        if card not in position.moves():
            cause = "must follow suit" if card in position.held else "does not hold it"
            raise EuchreError(f"{what} is {card}, but {who} {cause}: check the hand.")
        self.story = self.story.after(card)

    def open(self) -> None:
        given, taken = (self._changes(tag, SWAPPED) for tag in ("CardsRemoved", "CardsAdded"))
        while self.story.order.phase in _OPENING:
            claim = Claim("under", given[self.chair]) if self.chair in given else DECLINE
            legal = claim in self.story.position(self.story.seat or 0).moves()
            self.story = self.story.after(claim if legal else DECLINE)
        under, swap = self.story.opening.under, self.story.swap
        made = [{chair_of(self.dealer, under): cards} if under else {} for cards in swap]
        if [given, taken] != made:
            raise EuchreError(
                "Its three CardsRemoved and CardsAdded are no going under, which takes goUnder, "
                "three nines and tens, and the three hidden cards: check the hand."
            )

    def _bids(self) -> list[Bid]:
        words = [word for line in self.tags.lines.get("auction", []) for word in line]
        bids = [*read_bids(_ALONE.sub(" alone", " ".join(words)), self.story.up)]
        if bids and chair_named(self.tags.get("Auction"), "Auction") != chair_of(self.dealer, 1):
            raise EuchreError("Its Auction does not start on the Dealer's left: check both tags.")
        stated = read_bids(_ALONE.sub(" alone", self.tags.get("Contract")), self.story.up)
        if stated and stated[0].suit is not None:
            if not bids or bids[-1].suit != stated[0].suit:
                raise EuchreError("Its Auction does not end in its Contract: copy the hand again.")
            bids[-1] = Bid(stated[0].suit, stated[0].alone or bids[-1].alone)
        return bids

    def bid(self) -> None:
        check_bids(bids := self._bids(), self.story.up, self.story.rules)
        for bid in bids:
            self.story = self.story.after(bid)
        self.story, declarer = self.story.defended_by(0), self.tags.get("Declarer")
        maker = self.story.contract and chair_of(self.dealer, self.story.contract.maker)
        if declarer and maker not in (None, chair_named(declarer, "Declarer")):
            raise EuchreError("Its Declarer is not the seat that called: copy the hand again.")

    def _face_down(self, cards: tuple[Card, ...] | None, what: str, tag: str) -> None:
        if cards:
            self._lay(cards[0], what)
        elif self.tags.lines.get("play"):
            raise EuchreError(f"{what} is missing, as it has no {tag} tag: copy the whole hand.")

    def lay_face_down(self) -> None:
        removed, passed = self._changes("CardsRemoved", 1), self._changes("CardsPassed", 1)
        if self.story.order.phase is Phase.DISCARDING:
            discard = removed.get(chair_of(self.dealer, DEALER_SEAT))
            self._face_down(discard, "The dealer's discard", "CardsRemoved")
        for phase, what in (
            (Phase.GIVING, "Partner's card"),
            (Phase.RETURNING, "The loner's card"),
        ):
            if self.story.order.phase is phase:
                self._face_down(passed.get(self.chair or 0), what, "CardsPassed")
        if passed and not (self.story.exchanged or self.story.order.to_pass):
            raise EuchreError("A card is passed, which takes a loner and callForBest: check both.")

    def _tricks(self) -> Iterator[dict[int, Card]]:
        """Each by chair."""
        for words in self.tags.lines.get("play", []):
            first = chair_named(self.tags.get("Play"), "Play")
            for start in range(0, len(words), 4):
                columns = enumerate(words[start : start + 4], first)
                yield {c % 4: read_card(word, "card") for c, word in columns if word != "-"}

    def play(self) -> None:
        for number, trick in enumerate(self._tricks(), 1):
            while self.story.order.phase is Phase.PLAYING and self.chair in trick:
                if len(self.story.takers) + 1 != number:
                    break
                self._lay(trick.pop(self.chair), f"{CHAIRS[self.chair]}'s card to trick {number}")
            if trick:
                raise EuchreError(
                    f"Trick {number} has {spelt(trick.values())} out of turn: check for a lost "
                    "card or line before it."
                )


def read_hand(tags: Tags, rules: Rules) -> GameDeal:
    if tags.damaged:
        raise EuchreError(tags.damaged)
    hand = _Hand(tags, rules)
    for step in (hand.open, hand.bid, hand.lay_face_down, hand.play):
        step()
    return GameDeal.of(hand.dealer, hand.story)
