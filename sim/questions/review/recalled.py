"""One hand from memory, as a game of one deal."""

import dataclasses
from typing import Any

from ...engine.game.order import DEALER, EXCHANGES
from ...model.errors import EuchreError
from ...model.game import GameDeal, GameRecord, ours_first
from ...model.parse.position import position_as_typed, with_cards_checked
from ...model.position import Position
from ...model.rules import Rules
from ...model.seats import AROUND, SEATS
from ...model.story import Story
from ...records.recorded import Record


def _with_each_discard(typed: Position) -> list[Position]:
    """Every discard that the play leaves open, where the dealer does not recall it."""
    if not (typed.picks_up and typed.played and typed.discard is None):
        return [with_cards_checked(typed)]
    fitting, refusals = [], []
    for card in typed.held:
        try:
            fitting.append(with_cards_checked(dataclasses.replace(typed, discard=card)))
        except EuchreError as error:
            refusals.append(error)
    if not fitting:
        raise refusals[0]
    return fitting


def _story_of(position: Position) -> Story:
    hands = tuple(position.hand if seat == position.seat else () for seat in SEATS)
    discarded = position.upcard_taken and bool(position.discard or position.played)
    claims = position.opening, position.defences, position.swap
    given, returned = exchange = position.exchange
    passes = position.contract and position.contract.alone and position.rules.partners_best != "no"
    made = EXCHANGES if passes and (position.played or returned) else bool(given)
    discarded |= position.upcard_taken and bool(made)
    moves = (position.bids, position.discard, position.played, discarded)
    return Story(hands, position.up, position.rules, *moves, *claims, exchange, made)


def recalled_hand(rules: Rules, given: dict[str, Any]) -> tuple[Record, str]:
    """The record, and the name of the person whose hand it is."""
    if given["hand"] is None:
        raise EuchreError("Give the five cards that you were dealt with --hand, or files alone.")
    if given["bids"] is None:
        raise EuchreError('Give the auction with --bids, from seat 1: "pass pass order".')
    typed = position_as_typed(rules, **given)
    if typed.hands_left:  # the game is what is left of it
        rules = dataclasses.replace(rules, hands=typed.hands_left)
    story, *others = stories = [*map(_story_of, _with_each_discard(typed))]
    deal = GameDeal.of(DEALER, story)
    if others:
        blind = dataclasses.replace(story, discard=None)
        deal = dataclasses.replace(deal, story=blind, if_discarded=tuple(stories))
    names = tuple(AROUND[(seat - typed.seat) % 4] for seat in SEATS)
    game = GameRecord(names, rules, (deal,), ours_first(typed.score or (0, 0), typed.seat - 1))
    return Record("Your hand", game, {}, []), AROUND[0]
