"""Who held which card in a recorded deal, and the plays that cannot have been made."""

import dataclasses
import itertools
from collections.abc import Iterator
from typing import NamedTuple

from ...model.cards import SUIT_NAMES, Card, bits, cards_in
from ...model.errors import EuchreError
from ...model.forgotten import losing_cards, with_own_named
from ...model.rules import pack_under
from ...model.seats import DEALER_SEAT, SEATS
from ...model.story import Story

Fault = tuple[int, str]  # a card's place in the play, and what is wrong with it


class PlayedCard(NamedTuple):
    """A card in the play. If it is not known, `card` is the weakest that it could be."""

    trick: int
    seat: int
    card: Card
    as_recorded: Card
    led: int  # the suit

    @property
    def known(self) -> bool:
        return not self.as_recorded.forgotten


def _picks_up(story: Story, seat: int) -> bool:
    return bool(seat == DEALER_SEAT and story.contract and story.contract.picked_up)


def _is_given_a_card(story: Story, seat: int) -> bool:
    return bool(story.exchanged and story.contract and story.contract.maker == seat)


def _room(story: Story, seat: int) -> int:
    return 5 + _picks_up(story, seat) + _is_given_a_card(story, seat)


def _thrown(story: Story, seat: int) -> list[Card | None]:
    """What the seat has put face down, with None for a card that is not known."""
    returned = [story.exchange.returned] * (story.exchanged > 1 and _is_given_a_card(story, seat))
    return [story.discard] * (seat == DEALER_SEAT and story.discarded) + returned


def _owners(story: Story, listed: list[list[Card]], names: list[str]) -> dict[Card, int]:
    """The seat of each card that is placed before the play; 0 for an upcard that is out."""
    owners = {story.up: DEALER_SEAT if _picks_up(story, DEALER_SEAT) else 0}
    for seat, hand in zip(SEATS, listed, strict=True):
        given = story.exchange.given
        passes = story.contract is not None and seat == story.contract.partner
        own = [card for card in hand if not (passes and card == given)]
        for card in [*own, *_thrown(story, seat), *[given] * _is_given_a_card(story, seat)]:
            if card and (owners.setdefault(card, seat) != seat or hand.count(card) > 1):
                raise EuchreError(f"{card} is in two places, one with {names[seat - 1]}: fix one.")
        if [*owners.values()].count(seat) > _room(story, seat):
            raise EuchreError(f"{names[seat - 1]} has too many cards: list the five dealt.")
    return owners


def _misplaced(
    story: Story, placed: dict[Card, int], cards: list[PlayedCard], names: list[str]
) -> Iterator[Fault]:
    owners, gone = (
        dict(placed),
        dict.fromkeys((story.discard, story.exchange.returned), "was discarded"),
    )
    for place, laid in enumerate(cards):
        if not laid.known:
            continue
        if laid.card in gone:
            yield place, gone[laid.card]
        elif (owner := owners.setdefault(laid.card, laid.seat)) != laid.seat:
            yield place, f"was with {names[owner - 1]}" if owner else "was the upcard, and is out"
        elif [*owners.values()].count(owner) > _room(story, owner):
            yield place, "is not among the cards of that hand"
        gone[laid.card] = f"went in trick {laid.trick}"


def _revokes(story: Story, held: list[set[Card]], cards: list[PlayedCard]) -> Iterator[Fault]:
    left = [hand - {story.discard, story.exchange.returned} for hand in held]
    for place, laid in enumerate(cards):
        assert story.contract is not None
        hand, trump = left[laid.seat - 1], story.contract.trump
        kept = {later.card for later in cards[place:] if later.known and later.seat == laid.seat}
        # A card that is not played later may have gone unseen, or have been the discard.
        if not laid.known or None in _thrown(story, laid.seat):
            hand &= kept
        following = sorted(card for card in hand if card.suit_under(trump) == laid.led)
        if laid.known and following and laid.card.suit_under(trump) != laid.led:
            cause = f"{SUIT_NAMES[laid.led]} were led, and that hand held {following[0]}"
            yield place, f"does not follow suit (a revoke): {cause}"
        hand -= {laid.card} if laid.known else set()


def rebuilt(
    story: Story, listed: list[list[Card]], cards: list[PlayedCard], names: list[str]
) -> tuple[Story, list[set[Card]]]:
    """The story with its discard, if that can be worked out, and each seat's known cards."""
    owners = _owners(story, listed, names)
    played = [{laid.card for laid in cards if laid.known and laid.seat == seat} for seat in SEATS]
    held = [played[seat - 1] | {card for card in owners if owners[card] == seat} for seat in SEATS]
    for seat, hand, own in zip(SEATS, held, played, strict=True):
        unplayed = hand - own - {*(thrown := _thrown(story, seat))}
        if thrown.count(None) == 1 and len(own) == 5 and unplayed:
            if _picks_up(story, seat) and story.discard is None:
                story = dataclasses.replace(story, discard=min(unplayed))
            else:
                exchange = story.exchange._replace(returned=min(unplayed))
                story = dataclasses.replace(story, exchange=exchange)
    # One slip of the pen can look like either, so the first of each kind is told.
    kinds = _revokes(story, held, cards), _misplaced(story, owners, cards, names)
    if faults := sorted(fault for kind in kinds for fault in itertools.islice(kind, 1)):
        told = (
            f"Trick {laid.trick}: {names[laid.seat - 1]} played {laid.card}, which {cause}."
            for laid, cause in ((cards[place], cause) for place, cause in faults)
        )
        raise EuchreError(f"{' '.join(told)} Correct the record.")
    return story, held


def as_first_held(
    story: Story, held: list[set[Card]], listed: list[list[Card]]
) -> Iterator[tuple[Card, ...]]:
    """Each seat's five cards before the call, or none where they are not all known."""
    given = {*filter(None, story.exchange[:1])}
    for seat, cards in zip(SEATS, held, strict=True):
        if _is_given_a_card(story, seat):
            cards = cards - given if given else {*listed[seat - 1]}
        elif story.contract and seat == story.contract.partner:
            cards = cards | given
        hand = cards_in(bits(cards - {story.up}))
        yield hand if len(hand) == 5 else ()


def with_play(story: Story, cards: list[PlayedCard], takers: tuple[int, ...]) -> Story:
    """The play stops short at a forgotten card only where that card won its trick."""
    story = dataclasses.replace(story, played=tuple(laid.as_recorded for laid in cards))
    if all(laid.known for laid in cards):
        return story
    for place, laid in enumerate(cards):
        won = takers[laid.trick - 1 : laid.trick] == (laid.seat,)
        if not laid.known and (won or not losing_cards(story.play, place)):
            story = dataclasses.replace(story, played=story.played[:place])
            break
    for seat, dealt in zip(SEATS, story.hands, strict=True):
        lost = _is_given_a_card(story, seat) and not story.exchange.given
        hand = story.at_first_lead(seat) if dealt and not lost else ()
        story = dataclasses.replace(story, played=with_own_named(story.play, seat, hand))
    return story


def possible_sixes(
    story: Story, held: list[set[Card]], cards: list[PlayedCard]
) -> tuple[Story, ...]:
    """The story with each discard that the dealer could have made, where the record has none."""
    six, laid = held[DEALER_SEAT - 1], [each for each in cards if each.seat == DEALER_SEAT]
    played = {each.card for each in laid if each.known}
    if story.discard or not story.discarded or len(six) < 6 and len(played) < 5:
        return ()
    if _is_given_a_card(story, DEALER_SEAT):
        return ()
    stories, pack = [], {*cards_in(pack_under(story.rules))}
    for discard in sorted(
        six - played if len(six) == 6 else pack.difference(*held, story.swap.given)
    ):
        hands = (*story.hands[:3], cards_in(bits((six | {discard}) - {story.up})))
        whole = dataclasses.replace(story, hands=hands, discard=discard)
        if not any(_revokes(whole, [*held[:3], six | {discard}], cards)):
            stories.append(whole)
    return tuple(stories)
