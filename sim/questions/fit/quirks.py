"""How one person differs from the rest of the table, where the games can tell.

Each habit is counted against what the table's model expects with the same cards. The person's
lean is then set against the others', so that whatever the model misses in everyone cancels.
"""

import dataclasses
import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ...compiling.structs import Array
from ...policies.people.bidding import BID_TRAITS, TURN_NAMES
from ...policies.people.playing import CARD_TRAITS
from .likelihood import Counted, Sample
from .traits import Choices

# In standard errors. The bids, of which there are few, get most of the 6% of false claims allowed.
_CLEAR, _CLEAR_IN = 3.1, {"alone": 2.2, "calls": 2.5}
_FEWEST_DEALS = 20
_LEAST_SPREAD = 1.0  # in the variance of the others' count, under which their lean is unknown
_STEPS, _SETTLED, _LEAST_CHANCE = 12, 1e-3, 1e-9
_TIMES = {
    0.0: "hardly ever",
    0.25: "a quarter as often",
    1 / 3: "a third as often",
    0.5: "half as often",
    2 / 3: "two thirds as often",
    0.75: "three quarters as often",
    0.9: "a little less often",
    1.0: "about as often",
    1.1: "a little more often",
    1.25: "a quarter more often",
    1.5: "half as often again",
    2.0: "twice as often",
    3.0: "three times as often",
    5.0: "many times as often",
}


class Habit(NamedTuple):
    words: str
    of_cards: bool
    shows: Callable[[Choices], Array]  # by choice and option
    keys: tuple[str, ...]  # the numbers of the model that make it


def _trait(choices: Choices, name: str) -> Array:
    return choices.traits[:, :, (CARD_TRAITS if name in CARD_TRAITS else BID_TRAITS).index(name)]


def _best_bids(bids: Choices) -> Array:
    values = np.where(bids.legal, _trait(bids, "value") + _trait(bids, "loner_value"), -np.inf)
    return values.argmax(axis=1)[:, None] == np.arange(values.shape[1])


def _best_cards(cards: Choices) -> Array:
    return _trait(cards, "habit.best_card") > 0


def _of_bids(words: str, name: str) -> Habit:
    return Habit(words, False, lambda bids: _trait(bids, name) > 0, (f"bid.{name}",))


def _of_cards(words: str, name: str, *more: str) -> Habit:
    keys = tuple(f"play.{key}" for key in (f"habit.{name}", *more))
    return Habit(words, True, lambda cards: _trait(cards, f"habit.{name}") > 0, keys)


HABITS = {
    "calls": Habit(
        "calls",
        False,
        lambda bids: bids.legal & (np.arange(bids.legal.shape[1]) > 0),
        tuple(f"bid.lean.{name}" for name in TURN_NAMES),
    ),
    "alone": _of_bids("goes alone", "loner"),
    "next": _of_bids("calls next", "next"),
    "best-bid": Habit("finds the best bid", False, _best_bids, ("bid.value", "bid.slip")),
    "best-card": _of_cards(
        "finds the best card", "best_card", "value.lead", "value.follow", "slip"
    ),
    "trump-making": _of_cards("leads trump as a maker", "lead_trump_making"),
    "trump-defending": _of_cards("leads trump in defence", "lead_trump_defending"),
    "side-ace": _of_cards("leads a side ace", "lead_side_ace"),
    "take-the-trick": _of_cards("takes a trick from the other team", "take_the_trick"),
    "overtake": _of_cards("overtakes partner", "overtake_partner"),
    "void": _of_cards("makes a void", "make_a_void"),
}


def _how_often(times: float, expected: float, than: str) -> str:
    ratio = times / max(expected, 1e-9)
    words = _TIMES[min(_TIMES, key=lambda mark: abs(math.log((mark + 0.1) / (ratio + 0.1))))]
    if ratio < 1 and words == _TIMES[0.0]:
        return f"far less often than {than}"
    return f"{words} {'than' if 'less' in words or 'more' in words else 'as'} {than}"


@dataclasses.dataclass(frozen=True)
class Quirk:
    """`times` that the person did it, against the `others` and a `strong` player in their place."""

    habit: str
    times: float
    others: float
    strong: float
    clearness: float  # in standard errors

    @property
    def words(self) -> str:
        told = (
            f"{HABITS[self.habit].words} {_how_often(self.times, self.others, 'the others would')}"
        )
        told += f" ({self.times:.0f} times, against {self.others:.0f})"
        if self.habit.startswith("best"):
            return told
        return f"{told}, and {_how_often(self.times, self.strong, 'they should')}"


def _shifted(counted: Counted, shift: float) -> Array:
    """The chances, with this added to their log odds."""
    raised = counted.chances * math.exp(shift)
    return np.asarray(raised / (raised + 1 - counted.chances)).clip(
        _LEAST_CHANCE, 1 - _LEAST_CHANCE
    )


def _lean(counted: Counted) -> tuple[float, float]:
    """The likeliest shift, and the variance of the count at it."""
    shift, spread = 0.0, 0.0
    for _ in range(_STEPS):
        chances = _shifted(counted, shift)
        spread = float(counted.likely @ (chances * (1 - chances)))
        step = float(counted.likely @ (counted.made - chances)) / (spread + _LEAST_CHANCE)
        shift += min(max(step, -1), 1)
        if abs(step) < _SETTLED:
            break
    return shift, spread


def _log_chance(counted: Counted, shift: float) -> float:
    chances = _shifted(counted, shift)
    return float(counted.likely @ np.log(np.where(counted.made, chances, 1 - chances)))


def _quirk(habit: str, own: Counted, others: Counted) -> Quirk | None:
    """By the ratio of likelihoods, which holds for a habit that is rare."""
    (shift, _), (usual, known) = _lean(own), _lean(others)
    chances = _shifted(own, usual)
    if known < _LEAST_SPREAD:
        return None
    gain = _log_chance(own, shift) - _log_chance(own, usual)
    doubt = 1 + float(own.likely @ (chances * (1 - chances))) / known
    if (clearness := math.sqrt(max(2 * gain, 0) / doubt)) < _CLEAR_IN.get(habit, _CLEAR):
        return None
    times, expected, best = (float(own.likely @ part) for part in (own.made, chances, own.best))
    return Quirk(habit, times, expected, best, math.copysign(clearness, shift - usual))


def _in_habit(habit: str, counted: Counted, people: Array) -> Iterator[tuple[int, Quirk]]:
    """Whoever is found to differ is left out of the others, or all of them would seem to."""
    whose, usual = people[counted.units], np.ones(len(counted.units), bool)

    def against_the_rest(person: int) -> Quirk | None:
        return _quirk(habit, counted.only(whose == person), counted.only(usual & (whose != person)))

    at_first = {person: against_the_rest(person) for person in np.unique(whose).tolist()}
    clearness = {person: abs(quirk.clearness) for person, quirk in at_first.items() if quirk}
    for person in sorted(clearness, key=clearness.__getitem__, reverse=True):
        if quirk := against_the_rest(person):
            usual &= whose != person
            yield person, quirk


def quirks_among(sample: Sample, table: Array, people: Array) -> dict[int, list[Quirk]]:
    """`people` has a number for each unit. Each person's clearest comes first."""
    found, deals = dict[int, list[Quirk]](), np.bincount(people)
    for name, habit in HABITS.items():
        best = _best_cards if habit.of_cards else _best_bids
        counted = sample.count(table, habit.of_cards, habit.shows, best)
        for person, quirk in _in_habit(name, counted, people):
            found.setdefault(person, []).extend([quirk] * int(deals[person] >= _FEWEST_DEALS))
    return {person: sorted(own, key=lambda q: -abs(q.clearness)) for person, own in found.items()}
