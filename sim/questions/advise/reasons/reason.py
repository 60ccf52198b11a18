"""Choosing among the ideas that apply: only one that the figures bear out is said."""

import dataclasses
from collections.abc import Iterator
from typing import Any, NamedTuple

from ....compiling.structs import Array
from ....display.words import chances_told, lower_first, move_name, upper_first
from ....model.bids import Bid
from ....model.cards import Card, trump_name
from ....model.claims import Claim
from ....model.order import Move
from ....model.position import Position
from ....results.estimate import Estimate, mean_of
from .bids import ideas_for_bids
from .claims import ideas_for_claims
from .events import OUTCOMES, THIS_TRICK, Event
from .follows import ideas_for_follows
from .gives import ideas_for_gives
from .idea import OTHER, TOSS_UP, Idea
from .leads import ideas_for_leads
from .playouts import Playouts
from .sight import SightInPlay
from .throws import ideas_for_throws

_CLEAR = 3.0  # standard errors
_LEAST_SHARE = 0.3  # of the lead, that must come where the event differs
_PICKING = 2 / 3  # of the layouts


@dataclasses.dataclass(frozen=True)
class Effect:
    """The event that a reason turns on, and its chance under each of the two moves."""

    what: str
    best: Estimate
    against: Estimate


@dataclasses.dataclass(frozen=True)
class Reason:
    """Why the best move beats the one that it is set `against`. A toss-up has no `effect`."""

    text: str
    kind: str
    against: str
    effect: Effect | None = None

    def to_dict(self) -> dict[str, Any]:
        told = self.effect and {
            "what": self.effect.what,
            "best": self.effect.best.to_dict(),
            "against": self.effect.against.to_dict(),
        }
        return vars(self) | {"effect": told}


class Contest(NamedTuple):
    position: Position
    best: Move
    other: Move
    donates: bool = False  # whether the best is a donation

    def ideas(self) -> Iterator[Idea]:
        """Those that apply, judged by what the seat can see."""
        position, best, other, donates = self
        if isinstance(best, Bid) and isinstance(other, Bid):
            return ideas_for_bids(position, best, other, donates)
        if isinstance(best, Claim) and isinstance(other, Claim):
            return ideas_for_claims(position, best, other)
        assert isinstance(best, Card) and isinstance(other, Card)
        if position.question != "card":
            parting = ideas_for_gives if position.question == "give" else ideas_for_throws
            return parting(SightInPlay(position), best, other)
        ideas = ideas_for_follows if position.play.trick else ideas_for_leads
        return ideas(SightInPlay(position), best, other)


def toss_up(other: Move) -> Reason:
    return Reason("There is next to nothing between them, so either will do.", TOSS_UP, str(other))


def _given(move: Move, other: Move, position: Position) -> str:
    """How a sentence on one of two moves starts."""
    if isinstance(move, Card) and isinstance(other, Card):
        sight = SightInPlay(position)
        name = sight.name_beside(move, other)
        throws = (
            position.question == "discard"
            or position.play.trick
            and not (sight.is_led(move) or sight.is_trump(move))
        )
        verb = "throw" if throws else "play" if position.play.trick else "lead"
        return f"if you {'give' if position.question == 'give' else verb} the {name}"
    if isinstance(move, Bid) and isinstance(other, Bid) and None not in (move.suit, other.suit):
        if move.suit == other.suit:
            return "alone" if move.alone else "with partner"
        return f"{'alone ' * move.alone}in {trump_name(move.suit or 0)}"
    return f"if you {lower_first(move_name(move, position, False))}"


class _Trial(NamedTuple):
    """An event under each move, by layout."""

    event: Event
    best: Array
    other: Array

    def shift(self, part: slice) -> Estimate:
        """How far the better move takes the event the way that it should."""
        moved = self.best[part].astype(int) - self.other[part]
        return mean_of(moved if self.event.wanted else -moved)

    def share(self, leads: Array, part: slice) -> float:
        """How much of the lead comes in the layouts where the event differs."""
        return float((leads * (self.best != self.other))[part].mean())

    def is_clear(self, part: slice) -> bool:
        shift = self.shift(part)
        return shift.mean > max(_CLEAR * shift.stderr, self.event.least)


def _told(contest: Contest, kind: str, words: str, trial: _Trial, part: slice) -> Reason:
    position, best, other, _ = contest
    effect = Effect(trial.event.what, mean_of(trial.best[part]), mean_of(trial.other[part]))
    likelier, rarer = (best, other) if effect.best.mean > effect.against.mean else (other, best)
    often, seldom = chances_told(*sorted([effect.best.mean, effect.against.mean], reverse=True))
    figures = trial.event.wording.format(
        likelier=_given(likelier, rarer, position),
        rarer=_given(rarer, likelier, position),
        what=effect.what,
        often=often,
        seldom=seldom,
    )
    plain = trial.event is THIS_TRICK and (effect.best.mean, effect.against.mean) == (1, 0)
    text = words if plain else f"{words} {upper_first(figures)}".strip()
    return Reason(text, kind, str(other), effect)


def reason_for(contest: Contest, plays: list[Playouts], leads: Array, lead: float) -> Reason:
    """It is picked on some layouts, and its effect is measured on the rest.

    `leads` are the best move's by layout, and `lead` is their mean, as it is known from elsewhere.
    """
    cut = round(_PICKING * len(leads))
    picking, scoring = slice(cut), slice(cut, None)

    def tried(event: Event) -> _Trial:
        return _Trial(event, *map(event.happens, plays))

    for kind, words, events in contest.ideas():
        for trial in map(tried, events):
            tied = trial.share(leads, picking) >= _LEAST_SHARE * lead
            if tied and trial.is_clear(picking) and trial.shift(scoring).mean > 0:
                return _told(contest, kind, words, trial, scoring)
    outcomes = [*map(tried, OUTCOMES)]
    moved = max(outcomes, key=lambda trial: trial.shift(picking).mean)
    if moved.shift(scoring).mean > 0:
        return _told(contest, OTHER, "", moved, scoring)
    every = slice(None)  # so slight a lead can point the wrong way in a third of the layouts
    moved = max(outcomes, key=lambda trial: trial.shift(every).mean)
    return _told(contest, OTHER, "", moved, every)
