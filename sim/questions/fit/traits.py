"""The traits of each option at each recorded choice, as the people's own kernels note them."""

import dataclasses
import functools
import itertools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ...compiling.structs import Array
from ...engine.game.asking import ask_again
from ...engine.game.auction import candidate_of, candidate_trump
from ...engine.game.block import LANES, OPTIONS, Block
from ...engine.game.exchange import take_the_pass
from ...engine.game.laws import (
    ALONE,
    CALL,
    PASS,
    holds_suit,
    is_blind,
    is_stuck,
    must_go_alone,
    needs_the_suit,
    offers,
)
from ...engine.game.odds import bid_place
from ...engine.game.order import BID, DEALER, DISCARD, NOBODY, PLAY, STEPS, TURNS
from ...engine.game.play import lay_card, name_trump, prompt
from ...engine.search.loose import EVEN_CALL, EVEN_LONER
from ...model.rules import Rules
from ...model.story import Story
from ...policies.lineup import Lineup
from ...policies.people.bidding import (
    BID_TRAITS,
    SCORE_TRAITS,
    TURN_NAMES,
    note_call_values,
    note_values_with_no_trump,
    score_traits,
)
from ...policies.people.habits import HABIT_ROWS, applies
from ...policies.people.model import People
from ...policies.people.playing import (
    CARD_ROWS,
    CARD_TRAITS,
    STAGES,
    VALUE_ROWS,
    note_traits,
    stage_of,
)
from ...policies.play.learned.network import SCORE_UNIT
from ...policies.policy import Bidder, Player
from ...run.chunks import Runner
from ...run.progress import Meter
from .hands import Guess


class Choices(NamedTuple):
    """Choices of one kind. Each was made by one guess at a hand."""

    guess: Array
    traits: Array  # by choice, option and trait
    legal: Array  # by choice and option
    chosen: Array


def _noting(rules: Rules) -> Lineup:
    """A lineup whose policies only take their notes."""
    blank = People("", {})
    noting = note_values_with_no_trump if rules.no_trump else note_call_values
    bid = dataclasses.replace(blank.bid_routine(rules), kernel=noting)
    play = dataclasses.replace(blank.player().play(), kernel=note_traits)
    return Lineup(
        rules, [Bidder("", lambda: bid)] * 4, [Player("", lambda: play, lambda: play)] * 4
    )


def _ask(block: Block, question: int, asked: Array) -> Array:
    block.question, block.slot, block.asked[:] = question, 0, asked
    ask_again(block)
    return np.flatnonzero(asked)


def _bids(block: Block, rules: Rules, turn: int, asked: Array, chosen: Array) -> Choices:
    block.turn, blind = turn, np.array([is_blind(up, block.joker_rule) for up in block.up.tolist()])
    lanes = _ask(block, BID, asked & ~(blind & (turn < DEALER)))
    traits = np.zeros((len(lanes), OPTIONS, len(BID_TRAITS)), np.float32)
    legal, trait = np.zeros(OPTIONS, bool), BID_TRAITS.index
    legal[0] = not is_stuck(turn, rules.stick_the_dealer)
    words = block.stakes[lanes].tolist()
    scored = np.reshape([score_traits(word, turn) for word in words], (-1, len(SCORE_TRAITS)))
    for candidate in offers(turn, rules.no_trump):
        call, alone = bid_place(candidate, CALL), bid_place(candidate, ALONE)
        legal[call], legal[alone] = not must_go_alone(turn, rules.canadian_loner), True
        traits[:, [call, alone], trait("value")] = block.chances[call, lanes, None]
        traits[:, [call, alone], trait("count")] = block.workspace[call, lanes, None] - EVEN_CALL
        traits[:, alone, trait("loner_count")] = block.workspace[call, lanes] - EVEN_LONER
        traits[:, [call, alone], trait("three_trumps")] = block.workspace[alone, lanes, None] >= 3
        traits[:, [call, alone], trait("next")] = candidate == 1
        traits[:, [call, alone], trait(f"lean.{TURN_NAMES[turn]}")] = 1
        traits[:, alone, trait("loner_value")] = block.chances[alone, lanes]
        traits[:, alone, trait("loner")] = 1
        for name, place, so in zip(SCORE_TRAITS, (alone, alone, call), scored.T, strict=True):
            traits[:, place, trait(name)] = so
    legals = np.tile(legal, (len(lanes), 1))
    if needs_the_suit(turn, rules.must_hold_trump, rules.stick_the_dealer):
        for row, i in enumerate(lanes):
            for candidate in offers(turn, rules.no_trump):
                held = holds_suit(block.dealt[0, i], candidate_trump(block.up[i], candidate))
                legals[row, bid_place(candidate, CALL) :][:2] &= held | blind[i]
    legals[blind[lanes], 0] = False
    return Choices(lanes, traits, legals, chosen[lanes])


def _cards(block: Block, question: int, asked: Array, made: Array) -> Choices:
    lanes = _ask(block, question, asked & (block.legal & block.legal - 1 > 0))
    notes = block.workspace[:, lanes].T
    cards, habits = notes[:, CARD_ROWS:][:, :6], notes[:, HABIT_ROWS:CARD_ROWS]
    habits = habits * [applies(habit, not stage_of(block)) for habit in range(habits.shape[1])]
    traits = np.zeros((len(lanes), 6, len(CARD_TRAITS)), np.float32)
    traits[:, :, stage_of(block)] = notes[:, VALUE_ROWS:][:, :6] * SCORE_UNIT
    traits[:, :, len(STAGES) :] = cards[:, :, None] & habits[:, None] > 0
    return Choices(lanes, traits, cards > 0, (cards == made[lanes, None]).argmax(axis=1))


@functools.lru_cache(LANES)
def _public(story: Story) -> tuple[int, ...]:
    """As `_note_block` unpacks them. The steps stop at a forgotten card."""
    up, turns = 1 << story.up.place, len(story.bids)
    if (contract := story.contract) is None:
        return up, turns, NOBODY, 0, PASS, 0, 0, 0, 0, *[0] * STEPS
    known = tuple(itertools.takewhile(lambda card: not card.forgotten, story.played))
    steps, bid = dataclasses.replace(story, played=known).play.steps, CALL + contract.alone
    call = contract.turn, contract.trump, bid, bid_place(candidate_of(up, contract.trump), bid)
    passed = (contract.bits(filter(None, [card])) for card in story.exchange)
    return up, turns, *call, contract.defender, *passed, *steps, *[0] * (STEPS - len(steps))


def _note_block(
    lineup: Lineup, guesses: Sequence[Guess]
) -> tuple[list[Choices], list[Choices], Array]:
    """The bids, the cards, and whether each hand could have been played as it was."""
    rows = np.zeros((LANES, 12 + STEPS), np.int32)
    rows[: len(guesses)] = [(g.seat - 1, g.dealt, g.discard, *_public(g.story)) for g in guesses]
    seat, dealt, discard, up, turns, call, trump, bid, place, defender, given, returned, *plays = (
        rows.T
    )
    bids, cards, possible = [], [], np.ones(LANES, bool)
    with lineup.block(0) as block:
        block.dealt[:], block.up[:] = dealt, up
        block.stakes[: len(guesses)] = [guess.stakes for guess in guesses]
        for turn in range(TURNS):
            asked = (seat == turn % 4) & (turn < turns)
            noted = _bids(block, lineup.rules, turn, asked, place * (call == turn))
            allowed = noted.legal[np.arange(len(noted.guess)), noted.chosen]
            possible[noted.guess[~allowed]] = False
            bids.append(noted)
        block.call[:], block.trump[:], block.bid[:] = call, trump, bid
        block.defender[:] = defender
        name_trump(block)
        cards.append(_cards(block, DISCARD, discard > 0, discard))
        block.discard[:] = discard
        block.hands[DEALER] = (block.hands[DEALER] | block.legal) & ~discard
        block.passed[:], block.card[:] = given, returned
        take_the_pass(block)
        for step, made in enumerate(plays):
            prompt(block, step)
            own = (block.seat == seat) & (made > 0)
            possible &= ~own | (block.legal & made > 0)
            cards.append(_cards(block, PLAY, own & possible, made))
            block.card[:] = made
            lay_card(block, step)
    return bids, cards, possible[: len(guesses)]


def _joined(parts: Iterable[tuple[int, Choices]]) -> Choices:
    numbered = (part._replace(guess=part.guess + start) for start, part in parts)
    return Choices(*map(np.concatenate, zip(*numbered, strict=True)))


def note_choices(guesses: Sequence[Guess], runner: Runner) -> tuple[Choices, Choices, Array]:
    """`_note_block` for any number of guesses."""
    bids: list[tuple[int, Choices]] = []
    cards: list[tuple[int, Choices]] = []
    possible, start, noting = [], 0, functools.cache(_noting)
    with Meter(range(len(guesses)), "hands", runner.progress) as meter:
        for rules, alike in itertools.groupby(guesses, lambda guess: guess.story.rules):
            while some := list(itertools.islice(alike, LANES)):
                noted = runner.call(functools.partial(_note_block, noting(rules), some))
                bids += [(start, part) for part in noted[0]]
                cards += [(start, part) for part in noted[1]]
                possible.append(noted[2])
                start += len(some)
                meter.advance(len(some))
    return _joined(bids), _joined(cards), np.concatenate(possible)
