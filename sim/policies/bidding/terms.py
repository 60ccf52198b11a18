"""A network that values calls in any setting: a base, and a change for each of the setting's terms.

A setting is the house rules, and in a game how far each result's worth is from its points.
"""

import functools
import math
from typing import NamedTuple

import numpy as np

from ...compiling.structs import Array
from ...model.parse.texts import PathLike
from ...model.rules import Rules, changes_the_cards, has_joker
from ..policy import PRESETS
from ..stored.archive import ArchiveKind, read_archive
from .features import CALL_ROWS, CALL_WIDTH, TRUMP_BY_OFFER_ROW, TRUMP_ROW

RULE_TERMS, WORTH_TERMS = 21, 11
# A rule changes the outputs, the loose row, and the rows for the upcard and the trump held. The
# worths change all but the last.
BY_RULES, BY_WORTHS = TRUMP_BY_OFFER_ROW * CALL_WIDTH, TRUMP_ROW * CALL_WIDTH
_SHAPES = {
    "base": (CALL_ROWS * CALL_WIDTH,),
    "changes": (RULE_TERMS, BY_RULES),
    "by_worths": (WORTH_TERMS, BY_WORTHS),
}
_FORMS = dict.fromkeys(_SHAPES, (np.float16, None))  # rows and terms that a file lacks are zeros
HOUSE_NETWORK = ArchiveKind(
    "house network", 1, {name: _FORMS[name] for name in ("base", "changes")}
)
GAME_NETWORK = ArchiveKind("game network", 1, _FORMS)
TERMED_SIZE = sum(map(math.prod, _SHAPES.values()))


class Termed(NamedTuple):
    base: Array
    changes: Array
    by_worths: Array

    @classmethod
    def within(cls, weights: Array) -> "Termed":
        """Views of one flat array."""
        parts = np.split(weights, np.cumsum([*map(math.prod, _SHAPES.values())])[:-1])
        return cls(*map(np.reshape, parts, _SHAPES.values()))

    @classmethod
    def read(cls, path: PathLike, kind: ArchiveKind) -> "Termed":
        termed = cls.within(np.zeros(TERMED_SIZE, np.float32))
        for name, array in read_archive(path, kind)[0].items():
            getattr(termed, name)[tuple(map(slice, array.shape))] = array
        return termed

    def under(self, rules: Rules) -> Array:
        return changed(self.base, terms_of(rules), self.changes)


def game_network_name(rules: Rules) -> str:
    """The rules that change the cards have one for each deck, which serves for points too."""
    if not changes_the_cards(rules):
        return "solved-game"
    return "solved-joker" if has_joker(rules) else "solved-cards"


@functools.cache
def _shipped(name: str) -> Termed:
    kind = HOUSE_NETWORK if name == "solved-house" else GAME_NETWORK
    return Termed.read(PRESETS / f"{name}.npz", kind)


def game_network(rules: Rules) -> Termed:
    return _shipped(game_network_name(rules))


def points_network(rules: Rules) -> Termed:
    return game_network(rules) if changes_the_cards(rules) else _shipped("solved-house")


def changed(weights: Array, terms: Array, changes: Array) -> Array:
    """A term at a time, as a product of matrices differs from machine to machine."""
    weights = weights.copy()
    for term, change in zip(terms, changes, strict=True):
        if term:
            weights[: len(change)] += term * change
    return weights


def dearer_euchre(rules: Rules) -> float:
    """How far a euchred loner is from 2 to 4, the two that the networks were trained on."""
    return (rules.lone_euchre - 2) / 2


def terms_of(rules: Rules) -> Array:
    defends, extra = rules.defend_alone != "no", (rules.lone_march - 4) / 2
    terms: list[float] = [rules.stick_the_dealer, rules.redeal_by == "same", dearer_euchre(rules)]
    terms += [rules.canadian_loner, rules.loner_lead == "loner", rules.must_hold_trump]
    terms += [rules.super_euchre, defends, rules.defend_alone == "any"]
    terms += [defends * dearer_euchre(rules), rules.go_under == "same", rules.go_under == "three"]
    terms += [min(extra, 0), min(max(extra, 0), 1), max(extra - 1, 0) / 2]
    passes, marches = rules.partners_best != "no", rules.lone_must_march
    terms += [passes, rules.partners_best == "blind", marches, passes and marches]
    return np.array([*terms, rules.no_trump, rules.joker == "blind"], np.float32)
