"""An idea that euchre players teach, as it applies to two moves."""

from typing import NamedTuple

from ....display.words import upper_first
from .events import Event

TOSS_UP, OTHER = "toss-up", "other"
# Each kind, and what it is about.
KINDS = {
    "enough-tricks": "a hand that is good enough to call",
    "too-few-tricks": "a hand that is too weak to call",
    "upcard": "who gets the upcard",
    "better-suit": "waiting for a better suit",
    "ambush": "passing to euchre them",
    "partners-turn": "leaving the call to partner",
    "no-defence": "calling to keep them from calling",
    "next": "calling next",
    "green": "calling green",
    "best-suit": "choosing the stronger suit",
    "no-trump": "calling no-trump",
    "alone": "going alone",
    "with-partner": "keeping partner in",
    "score": "bidding by the score",
    "donation": "donating",
    "fresh-cards": "giving up a poor hand",
    "keep-the-hand": "keeping a hand that could be given up",
    "give-trump": "giving a loner your best trump",
    "give-a-winner": "giving a loner your likeliest winner",
    "void": "making a void",
    "keep-trump": "keeping trump",
    "keep-a-winner": "keeping the likelier winner",
    "stopper": "keeping a stopper against a loner",
    "guard": "keeping a high card guarded",
    "draw-trump": "drawing trump",
    "lead-to-partner": "leading trump to partner's call",
    "cash": "cashing a winner",
    "long-suit": "setting up a long suit in no-trump",
    "lead-high": "leading the stronger card",
    "lead-low": "leading low, and keeping the high card",
    "partners-void": "giving partner a trick to trump",
    "their-void": "not leading what they can trump",
    "force": "making them spend a good card",
    "trump-in": "trumping a trick",
    "take-the-trick": "taking a trick while you can",
    "play-high": "playing high enough",
    "win-cheaply": "winning with the lower card",
    "partners-trick": "leaving a trick to partner",
    "take-the-lead": "taking the lead from partner",
    "duck": "letting a trick go",
    "play-low": "playing low to a lost trick",
    "give-up-the-lead": "keeping off lead",
    TOSS_UP: "too close to need a reason",
    OTHER: "no one idea covers it",
}


class Idea(NamedTuple):
    """`words` are said only if the figures bear out one of its `events`."""

    kind: str
    words: str
    events: tuple[Event, ...]


def idea(kind: str, words: str, *events: Event) -> Idea:
    assert kind in KINDS
    return Idea(kind, upper_first(words), events)
