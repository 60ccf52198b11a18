"""One recorded deal: checked move by move, with the hands rebuilt from the play."""

import dataclasses
import functools
import re
from collections.abc import Callable, Iterator
from typing import Any

from ...engine.game.cardsets import NO_TRUMP, suit_of
from ...engine.game.laws import beating
from ...engine.game.order import DEALER, TRICKS, TURNS, round_of
from ...model.bids import Bid, check_bids, check_suit_is_held, nobody_bids, silent_turns
from ...model.cardplay import CardPlay, Contract
from ...model.cards import FULL_PACK, JOKER, PACK, SUITS, UNKNOWN, Card
from ...model.errors import EuchreError, quoted
from ...model.game import GameDeal
from ...model.parse.bids import read_bids
from ...model.parse.cards import read_card, read_upcard, suit_named
from ...model.rules import Rules, has_joker
from ...model.seats import SEATS
from ...model.story import Story
from .claims import hands_after_swap, with_defender, with_given, with_swap
from .document import BIDDING, TRICK_PLAY, field
from .exchanges import stated_exchange, with_exchange
from .holdings import PlayedCard, as_first_held, possible_sixes, rebuilt, with_play

_LOOSE_CARD = re.compile(r"(10|[9ntjqkax])([cdhsxtng])|x|")  # t, n, g: trump, next and green
Candidates = tuple[Card, ...]  # every card that a recorded one could be


def _candidates(text: Any, trump: int | None, joker: bool) -> Candidates:
    if not isinstance(text, str):
        raise EuchreError(f'{quoted(text)} is not a card: write one as "Jh".')
    found = _LOOSE_CARD.fullmatch(text.strip().lower())
    if not found or found[1] not in (None, "x") and found[2] in SUITS:
        return (read_card(text, "card", trump, joker),)
    rank, suit = found[1] or "x", found[2] or "x"
    trump = None if trump is None or trump >= NO_TRUMP else trump
    kinds = {} if trump is None else {"t": [trump], "n": [trump ^ 1], "g": [trump ^ 2, trump ^ 3]}
    suits = [SUITS.index(suit)] if suit in SUITS else kinds.get(suit, [0, 1, 2, 3])
    if rank != "x":
        return tuple(read_card(rank + SUITS[each], "card") for each in suits)
    pack = FULL_PACK if joker else PACK
    return tuple(c for c in pack if (c.suit if trump is None else c.suit_under(trump)) in suits)


def _known(trump: int | None, rules: Rules, texts: list[Any]) -> list[Card]:
    found = (_candidates(text, trump, has_joker(rules)) for text in texts)
    return [cards[0] for cards in found if len(cards) == 1]


def phases_of(deal: Any) -> dict[str, Any]:
    phases: dict[str, Any] = {}
    for phase in field(deal, "phases", list, []):
        kind = field(phase, "type", str).upper()
        if kind not in (BIDDING, TRICK_PLAY) or kind in phases:
            raise EuchreError(f"The phase {quoted(kind)} is unknown or repeated: take it out.")
        phases[kind] = phase
    return phases


def _bid_in(call: Any, up: Card) -> Bid | None:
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
    if nobody_bids(up, rules) and len(calls) <= 1:  # the others' turns may be left out
        calls = [*map(str, silent_turns(up, rules)), *calls]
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


def _tricks(given: list[Any], contract: Contract, joker: bool) -> Iterator[list[Candidates]]:
    tricks, size = [trick for trick in given if trick != []], contract.trick_size
    for number, trick in enumerate(tricks, 1):
        whole = isinstance(trick, list) and len(trick) <= size
        if number > TRICKS or not whole or len(trick) < size and number < len(tricks):
            raise EuchreError(
                f"Trick {number} is {quoted(trick)}: there are five tricks, each a list of "
                f"{size} cards{' against a loner' * contract.alone}."
            )
        try:
            yield [_candidates(text, contract.trump, joker) for text in trick]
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
            possible = possible or [*cards]  # in no-trump the upcard has no place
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


def _listed_hands(state: Any, dealer: int, trump: int | None, rules: Rules) -> list[list[Card]]:
    hands = field(state, "playerCards", list, None) or field(state, "player_cards", list, [])
    if len(hands) > 4 or not all(isinstance(hand, list | None) for hand in hands):
        raise EuchreError("'playerCards' must be four lists of cards: correct it.")
    by_chair: list[Any] = [*hands, [], [], [], []]
    return [_known(trump, rules, by_chair[(dealer + seat) % 4] or []) for seat in SEATS]


def _replayed(
    deal: Any, up: Card, rules: Rules, chairs: tuple[str, ...], warn: Callable[[str], None]
) -> GameDeal:
    state, phases, doubts = deal["initialState"], phases_of(deal), list[str]()
    dealer = field(state, "dealer", int)
    story = Story(((),) * 4, up, rules, _auction(phases, up, rules, doubts.append))
    bidding = phases.get(BIDDING, {})
    story = with_swap(story, bidding, dealer, functools.partial(_known, None, rules))
    known = functools.partial(_known, story.contract.trump if story.contract else up.suit, rules)
    passed = stated_exchange(story, bidding, dealer, known)
    went_on = any(_given_tricks(phases)) or "discard" in bidding or any(passed)
    story = with_defender(story, bidding, dealer, went_on)
    contract, names = story.contract, [chairs[(dealer + seat) % 4] for seat in SEATS]
    trump, given = contract.trump if contract else up.suit, _given_tricks(phases)
    if contract is None and any(given) and not doubts:
        raise EuchreError("Cards are played, but nobody called: add the call.")
    cards, takers = list[PlayedCard](), tuple[int, ...]()
    if contract:
        play = CardPlay(contract, rules.loner_lead == "loner")
        cards = list(_replay(list(_tricks(given, contract, has_joker(rules))), play, warn))
        takers = tuple(play.takers)
    if contract and contract.picked_up:
        discard = next(iter(known([field(phases[BIDDING], "discard", str, "")])), None)
        story = dataclasses.replace(story, discard=discard, discarded=bool(discard or cards))
    listed = _listed_hands(state, dealer, trump, rules)
    hands, seats = hands_after_swap(story, listed), {c.as_recorded: c.seat for c in cards}
    story, held = rebuilt(with_exchange(story, passed, hands, seats), hands, cards, names)
    story = dataclasses.replace(story, hands=tuple(as_first_held(story, held, hands)))
    story = with_play(with_given(story, listed[story.opening.under - 1]), cards, takers)
    if contract and (maker := story.hands[contract.maker - 1]):
        check_suit_is_held(story.bids, up, rules, maker)
    if not (story.has_bids or story.opening.under):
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


def _suit_named_in(deal: Any, rules: Rules) -> int:
    """By a dealer who turned up the joker. Until there is a call, any will do."""
    calls = field(phases_of(deal).get(BIDDING, {}), "calls", list, [])
    call = calls[-1] if len(calls) in (1, DEALER + 1) else "pass"
    if rules.joker == "blind" and str(call).strip().lower() in ("order", "o"):
        raise EuchreError("The joker is ordered up, but offers no suit: give the suit as the call.")
    return suit_named(str(call).strip().lower()) or 0


def read_deal(
    deal: Any, rules: Rules, chairs: tuple[str, ...], warn: Callable[[str], None]
) -> GameDeal:
    state = field(deal, "initialState", dict)
    if (dealer := field(state, "dealer", int)) not in range(4):
        raise EuchreError(f"The dealer is chair {dealer}: chairs are 0 to 3.")
    if len(ups := _candidates(field(state, "upCard", str), None, has_joker(rules))) > 1:
        return _without_its_upcard(deal, ups, rules, chairs, warn)
    up = read_upcard(JOKER, rules, _suit_named_in(deal, rules)) if ups == (JOKER,) else ups[0]
    return _replayed(deal, up, rules, chairs, warn)
