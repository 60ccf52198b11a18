"""One recorded deal: checked move by move, with the hands rebuilt from the play."""

import dataclasses
import re
from collections.abc import Callable, Iterator
from typing import Any

from ...engine.game.cardsets import suit_of
from ...engine.game.laws import beating
from ...engine.game.order import TRICKS, TURNS, round_of
from ...model.bids import Bid, check_bids, check_suit_is_held
from ...model.cardplay import CardPlay, Contract
from ...model.cards import PACK, SUITS, UNKNOWN, Card, bits, cards_in
from ...model.errors import EuchreError, quoted
from ...model.game import GameDeal
from ...model.parse.bids import read_bids
from ...model.parse.cards import read_card
from ...model.rules import Rules
from ...model.seats import SEATS
from ...model.story import Story
from .claims import hands_after_swap, with_defender, with_given, with_swap
from .document import BIDDING, TRICK_PLAY, field
from .holdings import PlayedCard, possible_sixes, rebuilt, with_play
from .ruleset import lacking

_LOOSE_CARD = re.compile(r"(10|[9ntjqkax])([cdhsxtng])|x|")  # t, n, g: trump, next and green
Candidates = tuple[Card, ...]  # every card that a recorded one could be


def _candidates(text: Any, trump: int | None) -> Candidates:
    if not isinstance(text, str):
        raise EuchreError(f'{quoted(text)} is not a card: write one as "Jh".')
    if text.strip().upper() == "B":
        raise lacking("joker")
    found = _LOOSE_CARD.fullmatch(text.strip().lower())
    if not found or found[1] not in (None, "x") and found[2] in SUITS:
        return (read_card(text, "card", trump),)
    rank, suit = found[1] or "x", found[2] or "x"
    kinds = {} if trump is None else {"t": [trump], "n": [trump ^ 1], "g": [trump ^ 2, trump ^ 3]}
    suits = [SUITS.index(suit)] if suit in SUITS else kinds.get(suit, [0, 1, 2, 3])
    if rank != "x":
        return tuple(read_card(rank + SUITS[each], "card") for each in suits)
    return tuple(c for c in PACK if (c.suit if trump is None else c.suit_under(trump)) in suits)


def _known(texts: list[Any], trump: int | None) -> list[Card]:
    return [cards[0] for text in texts if len(cards := _candidates(text, trump)) == 1]


def phases_of(deal: Any) -> dict[str, Any]:
    phases: dict[str, Any] = {}
    for phase in field(deal, "phases", list, []):
        kind = field(phase, "type", str).upper()
        if kind not in (BIDDING, TRICK_PLAY) or kind in phases:
            raise EuchreError(f"The phase {quoted(kind)} is unknown or repeated: take it out.")
        phases[kind] = phase
    return phases


def _bid_in(call: Any, up: Card) -> Bid | None:
    if str(call).strip().lower() in ("n", "nt"):
        raise lacking("allow_no_trump")
    try:
        (bid,) = read_bids(str(call), up)
    except ValueError:
        return None
    return bid


def _auction(
    phases: dict[str, Any], up: Card, rules: Rules, doubt: Callable[[str], None]
) -> tuple[Bid, ...]:
    """A call that cannot be read is worked out from its place, or else the auction stops there."""
    bidding, bids = phases.get(BIDDING, {}), list[Bid]()
    calls, played = field(bidding, "calls", list, []), any(_given_tricks(phases))
    for turn, call in enumerate(calls[: TURNS + 1]):
        if (bid := _bid_in(call, up)) is None:
            doubt(f"call {turn + 1} is {quoted(call)}, and not Pass, Order, s, h, d or c")
            if turn == len(calls) - 1 and not (played and round_of(turn) == 1):
                break
            bid = Bid() if turn < len(calls) - 1 else Bid(up.suit)
        bids.append(bid)
    alone = any(field(phase, "isAlone", bool, False) for phase in phases.values())
    if alone and bids and bids[-1].suit is not None:
        bids[-1] = Bid(bids[-1].suit, alone=True)
    check_bids(bids, up, rules)
    return tuple(bids)


def _given_tricks(phases: dict[str, Any]) -> list[Any]:
    return field(phases.get(TRICK_PLAY, {}), "tricks", list, [])


def _tricks(given: list[Any], contract: Contract) -> Iterator[list[Candidates]]:
    tricks, size = [trick for trick in given if trick != []], contract.trick_size
    for number, trick in enumerate(tricks, 1):
        whole = isinstance(trick, list) and len(trick) <= size
        if number > TRICKS or not whole or len(trick) < size and number < len(tricks):
            raise EuchreError(
                f"Trick {number} is {quoted(trick)}: there are five tricks, each a list of "
                f"{size} cards{' against a loner' * contract.alone}."
            )
        try:
            yield [_candidates(text, contract.trump) for text in trick]
        except EuchreError as error:
            raise EuchreError(f"Trick {number}: {error}") from None


def _replay(
    tricks: list[list[Candidates]], play: CardPlay, warn: Callable[[str], None]
) -> Iterator[PlayedCard]:
    contract = play.contract
    seen = {cards[0] for trick in tricks for cards in trick if len(cards) == 1}
    for number, trick in enumerate(tricks, 1):
        suits, doubts = {card.suit_under(contract.trump) for card in trick[0]}, 0
        if len(suits) > 1:
            return warn(f"the suit led to trick {number} is not known, so the deal stops there")
        for cards in trick:
            possible = contract.among([c for c in cards if c not in seen] or cards, -1)[::-1]
            winners = beating(contract.bits(possible), play.led, play.best) if play.trick else 0
            card = next((c for c in possible if not contract.bits([c]) & winners), possible[0])
            its_suits = {each.suit_under(contract.trump) for each in cards}
            forgotten = Card(UNKNOWN, its_suits.pop() if len(its_suits) == 1 else UNKNOWN)
            yield PlayedCard(
                number, play.seat, card, card if len(cards) == 1 else forgotten, min(suits)
            )
            doubts |= contract.bits(possible[1:])
            play.play(card)
        if beating(doubts, suit_of(contract.bits(trick[0][:1])), play.best):
            warn(f"an unknown card could have taken trick {number}, and is read as a low one")


def _listed_hands(state: Any, dealer: int, trump: int | None) -> list[list[Card]]:
    hands = field(state, "playerCards", list, None) or field(state, "player_cards", list, [])
    if len(hands) > 4 or not all(isinstance(hand, list | None) for hand in hands):
        raise EuchreError("'playerCards' must be four lists of cards: correct it.")
    by_chair: list[Any] = [*hands, [], [], [], []]
    return [_known(by_chair[(dealer + seat) % 4] or [], trump) for seat in SEATS]


def _replayed(
    deal: Any, up: Card, rules: Rules, chairs: tuple[str, ...], warn: Callable[[str], None]
) -> GameDeal:
    state, phases, doubts = deal["initialState"], phases_of(deal), list[str]()
    dealer = field(state, "dealer", int)
    story = Story(((),) * 4, up, rules, _auction(phases, up, rules, doubts.append))
    bidding = phases.get(BIDDING, {})
    story = with_swap(story, bidding, dealer, lambda cards: _known(cards, None))
    went_on = any(_given_tricks(phases)) or "discard" in bidding
    story = with_defender(story, bidding, dealer, went_on)
    contract, names = story.contract, [chairs[(dealer + seat) % 4] for seat in SEATS]
    trump, given = contract.trump if contract else up.suit, _given_tricks(phases)
    if contract is None and any(given) and not doubts:
        raise EuchreError("Cards are played, but nobody called: add the call.")
    cards, takers = list[PlayedCard](), tuple[int, ...]()
    if contract:
        play = CardPlay(contract, rules.loner_lead == "loner")
        cards = list(_replay(list(_tricks(given, contract)), play, warn))
        takers = tuple(play.takers)
    if contract and contract.picked_up:
        discard = next(iter(_known([field(phases[BIDDING], "discard", str, "")], trump)), None)
        story = dataclasses.replace(story, discard=discard, discarded=bool(discard or cards))
    listed = _listed_hands(state, dealer, trump)
    story, held = rebuilt(story, hands_after_swap(story, listed), cards, names)
    dealt = (cards_in(bits(hand - {up})) for hand in held)
    story = dataclasses.replace(story, hands=tuple(h if len(h) == 5 else () for h in dealt))
    story = with_play(with_given(story, listed[story.opening.under - 1]), cards, takers)
    if contract and (maker := story.hands[contract.maker - 1]):
        check_suit_is_held(story.bids, up, rules, maker)
    if not (story.bids or story.opening.under):
        story = Story.dealt(story.hands, up, rules)
    later = sum(laid.trick < TRICKS for laid in cards[len(story.played) :])
    found = GameDeal(dealer, story, takers, later, possible_sixes(story, held, cards))
    for doubt in doubts:
        warn(f"{doubt}, so the deal is not graded")
    return found.ungraded() if doubts else found


def _without_its_upcard(
    deal: Any, ups: Candidates, rules: Rules, chairs: tuple[str, ...], warn: Callable[[str], None]
) -> GameDeal:
    """It scores as it does with each upcard that fits, if they all agree."""
    fitting, refusals = [], []
    for up in ups:
        try:
            fitting.append(_replayed(deal, up, rules, chairs, lambda _: None))
        except EuchreError as error:
            refusals.append(error)
    if not fitting:
        raise refusals[0]
    warn("the upcard is not known, so the deal is not graded")
    found = _replayed(deal, fitting[0].story.up, rules, chairs, warn).ungraded()
    if len({(each.story.contract, each.points) for each in fitting}) > 1:
        found = GameDeal.of(found.dealer, Story(((),) * 4, found.story.up, rules))
    suits = {SUITS[each.story.up.suit] for each in fitting}
    return dataclasses.replace(found, up_as_known=f"X{suits.pop() if len(suits) == 1 else 'x'}")


def read_deal(
    deal: Any, rules: Rules, chairs: tuple[str, ...], warn: Callable[[str], None]
) -> GameDeal:
    state = field(deal, "initialState", dict)
    if (dealer := field(state, "dealer", int)) not in range(4):
        raise EuchreError(f"The dealer is chair {dealer}: chairs are 0 to 3.")
    if len(ups := _candidates(field(state, "upCard", str), None)) > 1:
        return _without_its_upcard(deal, ups, rules, chairs, warn)
    return _replayed(deal, ups[0], rules, chairs, warn)
