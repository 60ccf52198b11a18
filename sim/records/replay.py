"""A hand's row, as the positions that its four seats were in."""

import dataclasses
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ..compiling.structs import Array
from ..engine.game.laws import beating
from ..engine.game.order import DEALER, TURNS
from ..model.bids import Bid
from ..model.cards import SUITS, spelt
from ..model.claims import Claim, Opening
from ..model.order import Move
from ..model.parse.cards import read_card, read_cards, read_hand, read_suit
from ..model.position import Position
from ..model.rules import Rules
from ..model.seats import SEATS
from ..model.story import Story
from .rows import hand_columns, row_at


def story_in(row: Any, rules: Rules) -> Story:
    """The hand in a row of `Simulation.rows()`."""
    up = read_card(row.upcard, "upcard")
    story = Story(tuple(read_hand(getattr(row, f"seat{seat}"), up) for seat in SEATS), up, rules)
    misdeal, under, defender = (
        int(seat) if (seat := getattr(row, name, 0)) in {*SEATS} else 0
        for name in ("misdeal", "went_under", "lone_defender")
    )
    if misdeal:
        return dataclasses.replace(story, opening=Opening(misdeal=misdeal))
    if under:
        story = dataclasses.replace(story, opening=Opening(under + DEALER))
        story = story.after(Claim("under", read_cards(row.swapped)))
    if not isinstance(row.trump, str):
        return dataclasses.replace(story, bids=(Bid(),) * TURNS)
    passes = (Bid(),) * (4 * (int(row.round) - 1) + int(row.maker) - 1)
    story = dataclasses.replace(story, bids=(*passes, Bid(read_suit(row.trump), bool(row.alone))))
    story = story.defended_by(defender)
    if isinstance(row.discard, str):
        story = story.after(read_card(row.discard, "discard"))
    return dataclasses.replace(story, played=read_cards(row.plays))


def stories_in(records: Array, dealer_points: Array, rules: Rules) -> Callable[[int], Story]:
    """The hand at any place among the engine's records."""
    columns = hand_columns(records, dealer_points, rules)
    return lambda place: story_in(row_at(columns, place), rules)


def positions_in(row: Any, rules: Rules) -> Iterator[tuple[Position, Move]]:
    """Each turn in a row, as its seat saw it, with the move made."""
    for turn in story_in(row, rules).turns():
        yield turn.before.position(turn.seat), turn.move


def _play_now(position: Position) -> dict[str, Any]:
    if (contract := position.contract) is None or not position.asks_for_a_card:
        return {}
    play, legal = position.play, position.play.playable(position.held)
    winners = beating(contract.bits(legal), play.led, play.best) if play.trick else 0
    return {
        "trump": SUITS[contract.trump],
        "maker": contract.maker,
        "alone": contract.alone,
        "trick": len(play.takers) + 1,
        "leading": position.question == "card" and not play.trick,
        "partner_winning": bool(play.trick) and abs(play.winner - position.seat) == 2,
        "legal": spelt(legal),
        "winners": spelt(contract.among(legal, winners)),
    }


def turn_rows(hands: Iterable[Any], rules: Rules) -> list[dict[str, Any]]:
    """A row for each real choice in these hands, under the names that `advise` reads."""
    blank = dict.fromkeys(("bids", "discard", "played", "trump", "legal", "winners"), "")
    blank_numbers = {"maker": 0, "trick": 0}
    blank_flags = dict.fromkeys(("alone", "leading", "partner_winning"), False)
    return [
        {"deal": row.hand, "question": position.question, "move": str(move)}
        | dict.fromkeys(("hand", "up", "seat"))
        | {"round": position.order.round}
        | blank
        | blank_numbers
        | blank_flags
        | position.keywords()
        | {"held": spelt(position.held)}
        | _play_now(position)
        for row in hands
        for position, move in positions_in(row, rules)
        if len(position.moves()) > 1
    ]
