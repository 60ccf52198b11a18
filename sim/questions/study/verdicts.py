"""What each option is worth with a class of hands, or with one group of it."""

import dataclasses
from typing import Any

from ...results.estimate import Estimate
from ...results.groups import FEWEST_TO_TELL, key_label, key_value
from ..advise.options import Option, options_from, too_close_among
from ..advise.trials import Trials
from .drawing import HandClass
from .survey import ClassTrials, Survey


@dataclasses.dataclass(frozen=True)
class Verdict:
    """`options` are best first, and `gains` are each later option's lead over the first in turn.

    The first in turn is the pass, or the usual card. A group has its `keys`' values.
    """

    options: list[Option]
    gains: dict[str, Estimate]
    share: Estimate
    keys: dict[str, Any] = dataclasses.field(default_factory=dict)
    _labels: tuple[str, ...] = dataclasses.field(default=(), repr=False)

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
        return self.keys | {
            **({"keys": self.keys} if self.keys else {}),
            "share": self.share.to_dict(),
            "deals": self.deals,
            "options": [option.to_dict() for option in self.options],
            "gains": {name: gain.to_dict() for name, gain in self.gains.items()},
            "too_close": self.too_close,
            "too_few": self.too_few,
        }


def labels_of(verdict: Verdict) -> tuple[str, ...]:
    """Its keys' values in words."""
    return verdict._labels


def study_options(hands: HandClass) -> list[str]:
    tried = ["usual", *(each.name for each in hands.tries)]
    return tried if hands.decision.position.contract else [*hands.decision.bids]


def _verdict(hands: HandClass, trials: Trials, share: Estimate) -> Verdict:
    names, position = study_options(hands), hands.decision.position
    moves: list[Any] = names if position.contract else [*hands.decision.bids.values()]
    renamed = dict(zip(map(str, moves), names, strict=True))
    options = options_from(position, [[move] for move in moves], trials)
    gains = {name: trials.lead(place, 0) for place, name in enumerate(names) if place}
    return Verdict(
        [dataclasses.replace(o, option=renamed[o.option]) for o in options], gains, share
    )


def verdicts_from(
    hands: HandClass, survey: Survey, trials: Trials
) -> tuple[Verdict, list[Verdict]]:
    """That of the whole class, and those of its groups."""
    trials, groups = ClassTrials(**vars(trials)), []
    for numbers, sums in trials.groups.in_order() if hands.keys else ():
        own = trials.of_group(*sums)
        keys = {
            key.name: key_value(n, key.sort) for key, n in zip(hands.keys, numbers, strict=True)
        }
        labels = tuple(key_label(keys[key.name], key.sort) for key in hands.keys)
        verdict = _verdict(hands, own, survey.share_of(trials, own.layouts))
        groups.append(dataclasses.replace(verdict, keys=keys, _labels=labels))
    return _verdict(hands, trials, survey.share_of(trials, trials.layouts)), groups
