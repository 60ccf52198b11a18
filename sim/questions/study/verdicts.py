"""What each option is worth with a class of hands, or with one group of it."""

import dataclasses
from typing import Any

import numpy as np

from ...compiling.structs import Array
from ...results.estimate import Estimate
from ...results.groups import FEWEST_TO_TELL, key_value
from ..advise.options import Option, options_from, too_close_among
from ..advise.trials import Trials
from .drawing import HandClass
from .survey import ClassTrials, Survey
from .usual import UsualPlay, usual_plays


@dataclasses.dataclass(frozen=True)
class Verdict:
    """`options` are best first, and `gains` are each later option's lead over the first in turn.

    The first in turn is the pass, or the usual card. A group has its `keys`' values.
    """

    options: list[Option]
    gains: dict[str, Estimate]
    share: Estimate
    keys: dict[str, Any] = dataclasses.field(default_factory=dict)
    usual_plays: list[UsualPlay] = dataclasses.field(default_factory=list)

    @property
    def best(self) -> Option:
        return self.options[0]

    @property
    def deals(self) -> int:
        return self.best.points.n

    @property
    def too_few(self) -> bool:
        return self.deals < FEWEST_TO_TELL

    @property
    def too_close(self) -> list[str]:
        return (
            [each.option for each in self.options[1:]]
            if self.too_few
            else too_close_among(self.options)
        )

    def to_dict(self) -> dict[str, Any]:
        usual = [each.to_dict() for each in self.usual_plays]
        return self.keys | {
            **({"keys": self.keys} if self.keys else {}),
            "share": self.share.to_dict(),
            "deals": self.deals,
            "options": [option.to_dict() for option in self.options],
            "gains": {name: gain.to_dict() for name, gain in self.gains.items()},
            "too_close": self.too_close,
            "too_few": self.too_few,
            **({"usual_plays": usual} if usual else {}),
        }


def moves_named(hands: HandClass) -> dict[str, str]:
    """Each option's name, by that which the advisor gives it."""
    names = hands.options
    moves = names if hands.decision.position.contract else hands.decision.bids.values()
    return dict(zip(map(str, moves), names, strict=True))


def _verdict(hands: HandClass, trials: Trials, share: Estimate, usual: Array) -> Verdict:
    names = moves_named(hands)
    options = options_from(hands.decision.position, [[move] for move in names], trials)
    gains = {name: trials.lead(place, 0) for place, name in enumerate(names.values()) if place}
    options = [dataclasses.replace(each, option=names[each.option]) for each in options]
    return Verdict(options, gains, share, usual_plays=usual_plays(usual) if usual.any() else [])


def verdicts_from(survey: Survey, trials: Trials) -> tuple[Verdict, list[Verdict]]:
    """That of the whole class, and those of its groups."""
    hands, trials, groups = survey.hands, ClassTrials(**vars(trials)), []
    for numbers, (*sums, usual) in trials.groups.in_order() if hands.keys else ():
        own = trials.of_group(*sums)
        keys = {
            key.name: key_value(n, key.sort) for key, n in zip(hands.keys, numbers, strict=True)
        }
        verdict = _verdict(hands, own, survey.share_of(trials, own.layouts), usual)
        groups.append(dataclasses.replace(verdict, keys=keys))
    usual = trials.groups.sums[-1].sum(axis=0) if trials.layouts else np.zeros(0)
    return _verdict(hands, trials, survey.share_of(trials, trials.layouts), usual), groups
