"""A hand's row, as the positions that its four seats were in."""

import dataclasses
import functools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from ..engine.game import hands
from ..engine.game.cardsets import under_trump
from ..engine.game.endings import CELL_SHAPE
from ..engine.game.laws import beating
from ..engine.game.order import DEALER, NOBODY, TURNS
from ..model.bids import Bid
from ..model.cards import PACK, SUITS, Card, cards_in, spelt
from ..model.claims import Claim, Opening
from ..model.order import Move
from ..model.parse.cards import read_card, read_cards, read_hand, read_suit
from ..model.position import Position
from ..model.rules import Rules
from ..model.seats import SEATS
from ..model.story import Story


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


@functools.cache
def _cards_under(trump: int) -> dict[int, Card]:
    return {under_trump(card.bit, trump): card for card in PACK}


def story_of(record: Sequence[int], rules: Rules) -> Story:
    """The hand in one of the engine's records."""
    dealt = tuple(map(cards_in, record[hands.DEALT_AT :][: len(SEATS)]))
    story = Story(dealt, PACK[record[hands.UP_AT].bit_length() - 1], rules)
    if misdeal := record[hands.MISDEAL_AT]:
        return dataclasses.replace(story, opening=Opening(misdeal=misdeal))
    if under := record[hands.UNDER_AT]:
        story = dataclasses.replace(story, opening=Opening(under + DEALER))
        story = story.after(Claim("under", cards_in(record[hands.GIVEN_AT])))
    turn, alone = map(int, np.unravel_index(record[hands.CELL_AT], CELL_SHAPE)[2:4])
    if turn == NOBODY:
        return dataclasses.replace(story, bids=(Bid(),) * TURNS)
    cards = _cards_under(trump := record[hands.TRUMP_AT])
    story = dataclasses.replace(story, bids=(*[Bid()] * turn, Bid(trump, bool(alone))))
    discard = cards.get(record[hands.DISCARDED_AT])
    played = tuple(cards[bit] for bit in record[hands.PLAYS_AT :] if bit)
    story = story.defended_by(record[hands.DEFENDER_AT])
    return dataclasses.replace(story, discard=discard, discarded=bool(discard), played=played)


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


def turn_rows(rows: Iterable[Any], rules: Rules) -> list[dict[str, Any]]:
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
        for row in rows
        for position, move in positions_in(row, rules)
        if len(position.moves()) > 1
    ]
