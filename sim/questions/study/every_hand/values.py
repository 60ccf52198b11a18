"""What each option is worth with each hand. The hands are many, so their figures are arrays."""

import dataclasses
import functools
import math
from collections.abc import Sequence
from typing import Any, overload

import numpy as np

from ....compiling.structs import Array
from ....engine.classes.moments import HELD
from ....engine.game.cardsets import DEALT_JOKER
from ....policies.bidding.table import hand_numbers
from ....records.rows import hand_names
from ....results.estimate import Z_95, Estimate, chance, normal
from ....results.groups import FEWEST_TO_TELL
from ....results.measures import net_scores
from ...advise.effort import Effort
from ...advise.options import ALL_FATES, Option, fates_by_ending, net_points, with_donations
from ...advise.trials import Trials
from ..census import SCALE, Census, Counts, Roll
from ..drawing import HandClass
from ..survey import ClassTrials, Survey
from ..verdicts import Verdict, moves_named
from .listing import features_of, roll_of, twins_in

_PURPOSE = 1
_USUAL_DEALS, _FEWEST_USUAL, _MOST_USUAL = 4_000_000, 256, 20_000  # in all, and for each hand
# An outcome too rare to have come up still leaves doubt. So the spread has one deal more, which
# is off by this part of the widest gap between two outcomes.
_UNSEEN = 0.25


class EveryHand(Sequence[Verdict]):
    """`means` and `errors` are by measure, and then by hand and option."""

    def __init__(
        self,
        survey: Survey,
        trials: Trials,
        endings: Array,
        roll: Roll,
        counts: Counts,
        whole: Estimate,
    ) -> None:
        """`endings` has one for each outcome."""
        self.hands, self._counts, self._endings = survey.hands, counts.outcomes, endings
        self.each = each = int(counts.outcomes[0, 0].sum())
        self.dealt, self.measure = roll.holdings[:, 0] & HELD, trials.measure
        self._features = functools.partial(features_of, survey, roll)
        self.means, self.errors = dict[str, Array](), dict[str, Array]()
        for name, by_ending in reversed([*trials.values.items()]):
            values = by_ending[endings]
            means = counts.outcomes @ values / each
            unseen, resampled = (_UNSEEN * np.ptp(values[:, 0])) ** 2, means[..., 1:]
            spread = counts.outcomes @ values[:, 0] ** 2 - each * means[..., 0] ** 2
            self.means[name] = means[..., 0]
            self.errors[name] = self._error(spread + unseen, resampled)
        self.gaps = (
            means[:, :, None, 0] - means[:, None, :, 0]
        )  # by hand, of one option over another
        spread = (
            counts.squares + counts.squares.transpose(0, 2, 1)
        ) / SCALE**2 - each * self.gaps**2
        self.gap_errors = self._error(spread + unseen, resampled[:, :, None] - resampled[:, None])
        self.gap_errors *= 1 - np.eye(self.gaps.shape[1])
        rate = (each - 1) / (counts.tries - 1) * (1 - counts.strayed / each)
        self.shares = whole.mean * roll.sizes * rate / max((roll.sizes * rate).sum(), 1e-300)
        self._share_errors = self.shares * np.sqrt(
            (1 - rate) / each + (whole.stderr / whole.mean) ** 2
        )
        self.best = self.means[self.measure].argmax(axis=1)

    def _error(self, spread: Array, resampled: Array) -> Array:
        doubt = resampled.var(axis=-1, ddof=1) if resampled.shape[-1] else 0
        return np.asarray(np.sqrt(np.maximum(spread, 0) / (self.each * (self.each - 1)) + doubt))

    @property
    def too_few(self) -> bool:
        return self.each < FEWEST_TO_TELL

    @functools.cached_property
    def names(self) -> Array:
        return hand_names(bool((self.dealt & DEALT_JOKER).any()))[hand_numbers(self.dealt)]

    @functools.cached_property
    def features(self) -> dict[str, Array]:
        return self._features()

    def columns(self) -> dict[str, Any]:
        """A row for each hand."""
        options, every = self.hands.options, np.arange(len(self))
        lows = (self.gaps - Z_95 * self.gap_errors)[every, self.best]
        found: dict[str, Any] = {
            "best": np.array(options, object)[self.best],
            "too_close": ((lows > 0).sum(axis=1) < len(options) - 1) | self.too_few,
        }
        for place, option in enumerate(options):
            found[option] = self.means[self.measure][:, place]
            found[f"{option}_stderr"] = self.errors[self.measure][:, place]
        for place, option in [*enumerate(options)][1:]:
            found[f"{option}_over_{options[0]}"] = self.gaps[:, place, 0]
            found[f"{option}_over_{options[0]}_stderr"] = self.gap_errors[:, place, 0]
        found |= {"share": self.shares, "n": self.each}
        own = {"hand": self.names} | self.features
        return {"held_" * (name in found) + name: column for name, column in own.items()} | found

    @functools.cached_property
    def _described(self) -> tuple[dict[str, str], list[str], Array]:
        """The options' names, the scores, and each outcome's part in each score and fate."""
        position = self.hands.decision.position
        nets, fates = (
            net_points(position)[self._endings],
            fates_by_ending(position.seat, position.rules)[self._endings],
        )
        scores = [*net_scores(position.rules)]
        parts = np.hstack([nets[:, None] == scores, fates[:, None] == ALL_FATES])
        return moves_named(self.hands), [*map(str, scores)], parts.astype(np.int64)

    def _verdict(self, place: int) -> Verdict:
        (names, scores, parts), each = self._described, self.each
        means, errors = (
            {name: by_hand[place].tolist() for name, by_hand in part.items()}
            for part in (self.means, self.errors)
        )
        gaps, gap_errors = self.gaps[place].tolist(), self.gap_errors[place].tolist()
        shares, moves = (self._counts[place] @ parts / each).tolist(), [*names]
        ranking = sorted(range(len(moves)), key=lambda option: -means[self.measure][option])
        options = [
            Option(
                moves[at] if "win" in means else names[moves[at]],
                normal(means["points"][at], errors["points"][at], each),
                chance(means["win"][at], errors["win"][at], each) if "win" in means else None,
                normal(gaps[ranking[0]][at], gap_errors[ranking[0]][at], each),
                dict(zip(scores, shares[at], strict=False)),
                dict(zip(ALL_FATES, shares[at][len(scores) :], strict=True)),
                (),
            )
            for at in ranking
        ]
        if "win" in means:
            options = with_donations(self.hands.decision.position, options)
            options = [dataclasses.replace(one, option=names[one.option]) for one in options]
        gains = {
            name: normal(gaps[at][0], gap_errors[at][0], each)
            for at, name in enumerate(names.values())
            if at
        }
        share = chance(float(self.shares[place]), float(self._share_errors[place]), each)
        return Verdict(options, gains, share, {"hand": self.names[place]})

    def __len__(self) -> int:
        return len(self.dealt)

    @overload
    def __getitem__(self, place: int) -> Verdict: ...
    @overload
    def __getitem__(self, place: slice) -> list[Verdict]: ...
    def __getitem__(self, place: int | slice) -> Verdict | list[Verdict]:
        found = range(len(self))[place]
        return self._verdict(found) if isinstance(found, int) else [*map(self._verdict, found)]


def outcomes_of(hands: HandClass, trials: Trials) -> tuple[Array, Array]:
    """Endings that are alike to the seat are one outcome: an ending of each, and each ending's."""
    position = hands.decision.position
    fates = np.unique(fates_by_ending(position.seat, position.rules), return_inverse=True)[1]
    told = np.column_stack([fates, net_points(position), *trials.values.values()])
    _, endings, outcomes = np.unique(told, axis=0, return_index=True, return_inverse=True)
    return endings, outcomes.ravel()


def _deals_each(effort: Effort, hands: int, trials: Trials) -> int:
    if effort.precision:  # no hand's gaps spread much more than those of the whole class
        widest = max(
            trials.lead(a, b).margin for a in range(len(trials.endings)) for b in range(a + 1)
        )
        return max(math.ceil(trials.layouts * (widest / effort.precision) ** 2), _FEWEST_USUAL)
    usual = min(max(_USUAL_DEALS // hands, _FEWEST_USUAL), _MOST_USUAL)
    return max(math.ceil(effort.deals / hands), 2) if effort.deals else usual


def value_every_hand(
    survey: Survey, trials: Trials, effort: Effort
) -> tuple[EveryHand | None, bool]:
    """Also whether a stop cut it short. `trials` are those of the whole class."""
    hands, runner, (endings, outcomes) = (
        survey.hands,
        survey.runner,
        outcomes_of(survey.hands, trials),
    )
    roll = runner.call(lambda: roll_of(survey))
    drawn = hands if hands.decision.position.contract else HandClass(hands.decision)
    census = Census(survey, drawn, _PURPOSE, outcomes, trials.values[trials.measure][endings, 0])
    firsts, places = np.unique(twins_in(roll, hands), return_inverse=True)
    reaching = census.reaching(roll.some(firsts), runner)
    each = _deals_each(effort, max(int(reaching[places].sum()), 1), trials)
    run = census.take(roll.some(firsts[reaching]), each, len(hands.options), hands.moves, runner)
    rows = (np.cumsum(reaching) - 1)[places]
    if not (done := reaching[places] & (rows < run.done // each)).any():
        return None, run.interrupted
    counts = Counts(*(part[rows[done]] for part in run.total))
    whole = survey.share_of(ClassTrials(**vars(trials)), trials.layouts)
    return EveryHand(survey, trials, endings, roll.some(done), counts, whole), run.interrupted
