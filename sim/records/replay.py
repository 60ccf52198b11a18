"""A hand's row, as the positions that its four seats were in."""

import dataclasses
import functools
import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np

from ..engine.game import hands
from ..engine.game.cardsets import under_trump
from ..engine.game.endings import CELL_SHAPE
from ..engine.game.laws import beating
from ..engine.game.order import NOBODY, TURNS
from ..model.bids import Bid, silent_turns
from ..model.cards import (
    FULL_PACK,
    SUITS,
    UPCARDS,
    Card,
    bits,
    cards_in,
    no_trump,
    spelt,
    trump_letter,
)
from ..model.claims import Opening, Swap
from ..model.order import Move
from ..model.parse.cards import read_cards, read_upcard
from ..model.position import Position
from ..model.rules import Rules, pack_under
from ..model.seats import SEATS
from ..model.story import Story

Cards: TypeAlias = tuple[Card, ...]


def _opened(story: Story, misdeal: int, under: int, swap: Swap) -> Story:
    if misdeal or not under:
        return dataclasses.replace(story, opening=Opening(misdeal=misdeal))
    hands = [*story.hands]
    hands[under - 1] = Swap(swap.taken, swap.given).undone(hands[under - 1])
    return dataclasses.replace(story, hands=tuple(hands), opening=Opening(under=under), swap=swap)


def _played_out(
    story: Story, turn: int, call: Bid, defender: int, face_down: Iterable[Card], played: Cards
) -> Story:
    story = dataclasses.replace(story, bids=(*[Bid()] * turn, call)).defended_by(defender)
    return dataclasses.replace(functools.reduce(Story.after, face_down, story), played=played)


def story_in(row: Any, rules: Rules) -> Story:
    """The hand in a row of `Simulation.rows()`."""

    def cards(name: str) -> Cards:
        text = getattr(row, name, None)
        return read_cards(text, joker=True) if isinstance(text, str) else ()

    called = row.trump if isinstance(row.trump, str) else None
    up = read_upcard(row.upcard, rules, max(SUITS.find(called or "c"), 0))
    dealt = tuple(cards_in(bits(cards(f"seat{seat}"))) for seat in SEATS)
    misdeal, under, defender = (
        int(seat) if (seat := getattr(row, name, 0)) in {*SEATS} else 0
        for name in ("misdeal", "went_under", "lone_defender")
    )
    taken = cards("taken") or cards_in(pack_under(rules) & ~bits(itertools.chain([up], *dealt)))
    story = Story(dealt, up, rules, silent_turns(up, rules))
    story = _opened(story, misdeal, under, Swap(cards("swapped"), taken))
    if called is None:
        return story if misdeal else dataclasses.replace(story, bids=(Bid(),) * TURNS)
    turn, trump = 4 * int(row.round) + int(row.maker) - 5, SUITS.find(called)
    call = Bid(trump if trump >= 0 else no_trump(up), bool(row.alone))
    face_down = (*cards("discard"), *cards("given"), *cards("returned"))
    return _played_out(story, turn, call, defender, face_down, cards("plays"))


@functools.cache
def _cards_under(trump: int) -> dict[int, Card]:
    return {under_trump(card.bit, trump): card for card in FULL_PACK}


def story_of(record: Sequence[int], rules: Rules) -> Story:
    """The hand in one of the engine's records."""
    dealt = tuple(map(cards_in, record[hands.DEALT_AT :][: len(SEATS)]))
    up, misdeal = UPCARDS[record[hands.UP_AT].bit_length() - 1], record[hands.MISDEAL_AT]
    swap = Swap(cards_in(record[hands.GIVEN_AT]), cards_in(record[hands.TAKEN_AT]))
    story = Story(dealt, up, rules, silent_turns(up, rules))
    story = _opened(story, misdeal, record[hands.UNDER_AT], swap)
    turn, alone = map(int, np.unravel_index(record[hands.CELL_AT], CELL_SHAPE)[2:4])
    if turn == NOBODY:
        return story if misdeal else dataclasses.replace(story, bids=(Bid(),) * TURNS)
    cards = _cards_under(trump := record[hands.TRUMP_AT])
    thrown = (record[at] for at in (hands.DISCARDED_AT, hands.PASSED_AT, hands.RETURNED_AT))
    face_down = [cards[bit] for bit in thrown if bit]
    played = tuple(cards[bit] for bit in record[hands.PLAYS_AT :] if bit)
    call = Bid(trump, bool(alone))
    return _played_out(story, turn, call, record[hands.DEFENDER_AT], face_down, played)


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
        "trump": trump_letter(contract.trump),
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
