"""Every hand of a class, in words and grids."""

import numpy as np

from ....compiling.structs import Array
from ....display.sheet import PERCENT, Grid, plural
from ....display.words import TOO_FEW
from ....model.cards import SUIT_NAMES, cards_in, sorted_for, spelt, trump_name
from ....model.errors import listed
from ..words import gain_style, option_in_words, option_label
from .values import EveryHand

_MOST_LISTED, _SAMPLED = 40, 12


def weights_of(every: EveryHand) -> Array:
    """How often each hand arises among them. If none does, they count alike."""
    return (
        every.shares / every.shares.sum()
        if every.shares.any()
        else np.full(len(every), 1 / len(every))
    )


def strengths_of(every: EveryHand) -> Array:
    """What the best of the other options gains over the first. With no other, the first's worth."""
    return (
        every.gaps[:, 1:, 0].max(axis=1)
        if len(every.hands.options) > 1
        else every.means[every.measure][:, 0]
    )


def hands_finding(every: EveryHand) -> str:
    hands, count = every.hands, plural(len(every), "hands")
    if every.too_few:
        return f"With {every.each} deals for each of {count}, there are {TOO_FEW}: raise -n."
    shares = np.bincount(every.best, weights_of(every), len(hands.options))
    parts = [
        f"{option_in_words(hands, o)} with {s:.0%}"
        for o, s in zip(hands.options, shares, strict=True)
        if s >= 0.005
    ]
    return f"Over {count}, as often as each arises, the best is {listed(parts, 'and')}."


def _by_trump(every: EveryHand) -> Grid:
    options, trumps, rows = every.hands.options, every.features["trumps"], []
    for held in np.unique(trumps):
        own = trumps == held
        shares = np.bincount(every.best[own], minlength=len(options)) / own.sum()
        rows.append([str(held), f"{own.sum():,}", *(PERCENT.number(share, 0) for share in shares)])
    return Grid(
        ["Trump", "Hands", *(f"Best: {option_label(every.hands, o)}" for o in options)], rows
    )


def _some_hands(every: EveryHand, symbols: bool) -> Grid:
    hands, order = every.hands, np.argsort(-strengths_of(every), kind="stable")
    if len(order) > _MOST_LISTED:
        order = order[np.linspace(0, len(order) - 1, _SAMPLED).astype(int)]
    shown, (base, *others) = [every[place] for place in order.tolist()], hands.options
    style = gain_style(hands).fitting(gain for each in shown for gain in each.gains.values())
    rows = [
        [
            spelt(sorted_for(cards_in(int(dealt)), hands.decision.trump), symbols),
            option_label(hands, each.best.option) + "?" * bool(each.too_close),
            *(style.with_margin(each.gains[name]) for name in others),
        ]
        for dealt, each in zip(every.dealt[order], shown, strict=True)
    ]
    return Grid(
        ["Hand", "Best", *(f"{option_label(hands, o)} over {base}" for o in others)], rows, 2
    )


def hands_grids(every: EveryHand, symbols: bool) -> list[Grid]:
    if every.too_few:
        return []
    return [*[_by_trump(every)] * (len(every) > _MOST_LISTED), _some_hands(every, symbols)]


def hands_note(every: EveryHand) -> str:
    decision = every.hands.decision
    up, trump = SUIT_NAMES[decision.position.up.suit], trump_name(decision.trump)
    called = {"any": "next is", "nt": "the call is"}.get(decision.colour, "trump is")
    some = " Those listed are spread over the whole range, and --out saves them all."
    return (
        f"The upcard's suit is {up}, and {called} {trump}. Each hand had {every.each:,} deals, "
        "with its own bids taken as given; ? is too close to call."
    ) + some * (len(every) > _MOST_LISTED)
