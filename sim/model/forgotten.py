"""Cards in the play that nobody remembers. Each is taken not to have won its trick."""

from collections.abc import Collection, Sequence

from ..engine.game.cardsets import DECK, TRUMP
from ..engine.game.laws import beating
from .cardplay import CardPlay, Contract
from .cards import UNKNOWN, Card
from .seats import DEALER_SEAT


def with_leads_named(played: Sequence[Card], contract: Contract) -> tuple[Card, ...]:
    """A lead that lost to a side card was of that card's suit."""
    cards, size = list(played), contract.trick_size
    for start in range(0, len(cards), size):
        known = (card for card in cards[start : start + size] if not card.forgotten)
        suits = {card.suit_under(contract.trump) for card in known}
        if cards[start].suit == UNKNOWN and len(suits) == 1 and contract.trump not in suits:
            cards[start] = Card(UNKNOWN, suits.pop())
    return tuple(cards)


def with_own_named(play: CardPlay, seat: int, hand: Collection[Card]) -> tuple[Card, ...]:
    """The cards played, with each of a known hand's put in where it can only have been one."""
    cards = [card for _, card in play.moves]
    for place, (player, _) in [*enumerate(play.moves)] * 2:
        if player == seat and cards[place].forgotten:
            suit = play.contract.suit_bits(cards[place]) or DECK
            left = play.contract.among(set(hand).difference(cards), suit)
            cards[place] = left[0] if len(left) == 1 else cards[place]
    return tuple(cards)


def losing_cards(play: CardPlay, place: int) -> int:
    """What the forgotten card at this place in the play could have been, by its trick alone."""
    contract, size = play.contract, play.contract.trick_size
    number, card = place // size, play.moves[place][1]
    trick = [each for _, each in play.moves[number * size :][:size]]
    cards = (contract.suit_bits(card) or DECK) & contract.deck(joker=True)
    led = contract.suit_bits(trick[0])
    best = play.winning_cards[number] if len(trick) == size else play.best
    if not led and not best & TRUMP:
        return 0
    losing = cards & ~beating(cards, led, best) if best else 0
    return losing if losing or len(trick) == size else cards


def could_have_been(play: CardPlay, unseen: int, upcard: int) -> dict[int, int]:
    """By place, as engine sets. `upcard` is none unless the dealer took it and has not shown it."""
    found, replay = {}, CardPlay(play.contract, play.left_of_loner)
    for place, (seat, card) in enumerate(play.moves):
        if card.forgotten:
            hidden = (unseen | upcard * (seat == DEALER_SEAT)) & ~replay.voids[seat]
            found[place] = losing_cards(play, place) & hidden
        replay.play(card)
    return found
