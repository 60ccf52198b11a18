"""Fitted weights, as a model's numbers."""

from ...compiling.structs import Array
from ...policies.people.model import People
from ...results.estimate import Z_95, Estimate
from .likelihood import as_values

_PLACES = 4


def people_from(name: str, weights: Array) -> People:
    return People(name, {key: round(value, _PLACES) for key, value in as_values(weights).items()})


def estimates_of(weights: Array, errors: Array, deals: int) -> dict[str, Estimate]:
    lows, highs = (as_values(weights + sign * Z_95 * errors) for sign in (-1, 1))
    return {
        key: Estimate(value, (highs[key] - lows[key]) / 2 / Z_95, lows[key], highs[key], deals)
        for key, value in people_from("", weights).values.items()
    }
