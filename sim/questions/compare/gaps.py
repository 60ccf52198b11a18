"""The first variant less the second, in a user's own measures and groups."""

from ...results.estimate import NO_ESTIMATE, UNIT, Estimate, Moments, Term
from ...results.groups import GroupSums
from ..simulate.breakdown import Group, group_moments, values_of
from ..simulate.figures import figure_terms
from ..simulate.sieve import PAIRED, Sieve, measure_terms


def _measures(moments: Moments, sieve: Sieve) -> dict[str, Estimate]:
    return {
        formula.name: moments.estimate(measure_terms(formula, 0) + measure_terms(formula, 1, -1))
        for formula in sieve.measures
    }


def own_gaps(sums: GroupSums, sieve: Sieve, dealt: int) -> tuple[dict[str, Estimate], list[Group]]:
    """A group's `hands` is the lesser of the variants'."""
    overall, groups = {formula.name: NO_ESTIMATE for formula in sieve.measures}, []
    for key, (endings, moments) in group_moments(sums, sieve, dealt).items():
        if not key:
            overall = _measures(moments, sieve)
            continue
        gaps = {"share": moments.estimate([Term((0, "hands"), UNIT), Term((1, "hands"), UNIT, -1)])}
        gaps |= {
            n: moments.estimate(figure_terms(n, 0) + figure_terms(n, 1, -1)) for n in PAIRED[1:]
        }
        hands = int(endings.sum(axis=1).min())
        groups.append(Group(values_of(sieve.keys, key), hands, gaps, _measures(moments, sieve)))
    return overall, groups
