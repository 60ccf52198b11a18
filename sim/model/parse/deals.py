"""Four open hands and a contract, as `solve` takes them."""

import dataclasses
import json
from collections.abc import Collection, Sequence
from typing import Any

from ...engine.game.laws import same_team
from ..cardplay import CardPlay, Contract
from ..cards import JOKER, PACK, Card, counted, no_trump, spelt
from ..errors import EuchreError, listed, quoted, unknown
from ..rules import Rules
from ..seats import seat_name
from .cards import CardsLike, is_no_trump, read_cards, read_suit
from .numbers import read_seat, read_switch
from .texts import PathLike, named, read_text

LARGEST_DEALS_FILE, MOST_OPEN_DEALS = 1 << 28, 1_000_000
_REQUIRED, _OPTIONAL = ("hands", "trump", "maker"), ("alone", "leader", "played", "defender")


@dataclasses.dataclass(frozen=True)
class OpenDeal:
    """The hands as they were when `leader` was to lead, and the cards played since."""

    hands: tuple[tuple[Card, ...], ...]
    contract: Contract
    leader: int
    played: tuple[Card, ...]
    seat: int  # on turn
    choices: tuple[Card, ...]


def _check_hands(hands: Sequence[Sequence[Card]], out: Collection[int]) -> None:
    holders: dict[Card, int] = {}
    for seat, hand in enumerate(hands, 1):
        for card in hand:
            if holders.setdefault(card, seat) != seat:
                raise EuchreError(
                    f"{card} is repeated, in seats {holders[card]} and {seat}: the deck has one."
                )
    sizes = {len(hand) for seat, hand in enumerate(hands, 1) if seat not in out}
    # A seat that sits out may have no cards given, or have passed one.
    sizes |= {len(hands[seat - 1]) for seat in out} - {0, max(sizes) - 1}
    if len(sizes) > 1:
        held = listed((len(hand) for hand in hands), "and")
        raise EuchreError(f"The hands are uneven, with {held} cards: give each the same number.")
    if not 1 <= (size := sizes.pop()) <= 5:
        raise EuchreError(f"The hands have {counted(size)} each: give from one to five.")


def _follow(hands: Sequence[Sequence[Card]], play: CardPlay, played: Sequence[Card]) -> list[Card]:
    """Play the cards, and return what the seat then on turn may play."""
    for number, card in enumerate([*played, None]):
        legal = play.playable(set(hands[play.seat - 1]) - set(played[:number]))
        if not legal:
            raise EuchreError("Every card is played: stop --played before the last.")
        if card is None:
            break
        if card not in legal:
            raise EuchreError(
                f"Card {number + 1} ({card}) cannot be played: {seat_name(play.seat)} is on turn, "
                f"and may play {spelt(legal)}."
            )
        play.play(card)
    return legal


def _hands_and_trump(hands: Sequence[CardsLike], trump: str) -> tuple[list[tuple[Card, ...]], int]:
    """In no-trump, any card that nobody holds stands for the one that was turned down."""
    bare = is_no_trump(trump)
    suit = no_trump(PACK[0]) if bare else read_suit(trump)
    held = [read_cards(hand or "", suit, joker=True) for hand in hands]
    if not bare:
        return held, suit
    if any(JOKER in hand for hand in held):
        raise EuchreError("The joker cannot be played in no-trump: name a suit, or leave it out.")
    absent = (card for card in PACK if not any(card in hand for hand in held))
    return held, no_trump(next(absent, PACK[0]))


def read_open_deal(
    hands: Sequence[CardsLike] | None,
    trump: str | None,
    maker: int | str | None,
    rules: Rules,
    alone: bool | str = False,
    leader: int | str | None = None,
    played: CardsLike | None = None,
    defender: int | str | None = None,
) -> OpenDeal:
    if not isinstance(hands, list | tuple) or len(hands) != 4:
        raise EuchreError("Give four hands, those of seats 1 to 4, each in quotes.")
    if trump is None or maker is None:
        raise EuchreError(
            "The trump suit or the maker's seat is missing: give both trump and maker."
        )
    lone = 0 if defender is None else read_seat(defender)
    held, suit = _hands_and_trump(hands, trump)
    contract = Contract(read_seat(maker) - 1, suit, read_switch(alone, "alone"), lone)
    if lone and same_team(lone, contract.maker):
        raise EuchreError(f"{seat_name(lone).capitalize()} is of the makers: name a defender.")
    _check_hands(held, contract.out)
    play = CardPlay(contract, rules.loner_lead == "loner")
    first = play.seat = play.seat if leader is None else read_seat(leader)
    if first in contract.out:
        raise EuchreError(f"{seat_name(first).capitalize()} is sitting out: name another leader.")
    cards = read_cards(played or "", contract.trump, joker=True)
    choices = _follow(held, play, cards)
    return OpenDeal(tuple(held), contract, first, cards, play.seat, tuple(choices))


def _deal_on_line(line: str, rules: Rules) -> OpenDeal:
    try:
        entry: Any = json.loads(line)
    except (ValueError, RecursionError):
        entry = None
    if not isinstance(entry, dict):
        raise EuchreError(f"{quoted(line)} is not a JSON object: write one deal on each line.")
    fields = {key.strip().lower(): value for key, value in entry.items()}
    for key in _REQUIRED:
        if key not in fields:
            raise EuchreError(f"There is no '{key}': each deal needs {listed(_REQUIRED, 'and')}.")
    for key in fields.keys() - {*_REQUIRED, *_OPTIONAL}:
        # Other keys are the user's own, unless they look like a slip for one of ours.
        if any(sorted(key) == sorted(ours) or key in (ours[:-1], ours[1:]) for ours in _OPTIONAL):
            raise EuchreError(unknown("key", key, _REQUIRED + _OPTIONAL))
    return read_open_deal(
        rules=rules, **{k: v for k, v in fields.items() if k in _REQUIRED + _OPTIONAL}
    )


def read_open_deals(path: PathLike, rules: Rules) -> list[OpenDeal]:
    """A file with one JSON object on each line."""
    deals, lines = [], read_text(path, LARGEST_DEALS_FILE).split("\n")
    if sum(map(bool, lines)) > MOST_OPEN_DEALS:
        raise EuchreError(f"{named(path)} has over {MOST_OPEN_DEALS:,} deals: split it.")
    for number, line in enumerate(lines, 1):
        try:
            deals += [_deal_on_line(line, rules)] if line.strip() else []
        except EuchreError as error:
            raise EuchreError(f"{named(path)}, line {number}: {error}") from None
    if not deals:
        raise EuchreError(f"{named(path)} has no deals: write one JSON object on each line.")
    return deals
