"""The plot of `advise`."""

import collections
from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...display.figures import (
    BLUE,
    GREY,
    WHISKERS,
    bars,
    in_percent,
    literal,
    name_rows,
    new_figure,
    tidy,
)
from ...display.sheet import PERCENT, POINTS
from ...display.words import move_name, score_told
from ...model.bids import Bid
from ...model.cards import Card, sorted_for, spelt, trump_name
from ...model.claims import Claim
from ...model.seats import seat_name
from .options import Option, Valuation
from .sheet import answers_finding, situation
from .telling import places_round
from .verdict import distinct_options, reasons_told, verdict

# From losing four to winning four: orange, through grey, to blue.
_SCORE_COLOURS = ("#7F3B08", "#D55E00", "#F6C28B", "#DDDDDD", "#A6D4F0", "#0072B2", "#08306B")
_ODD = ("#3B1A02", "#021530")  # for a loner's march that scores otherwise
_LEAST_LABELLED, _MOST_ANSWERS = 0.07, 30


def _outcomes(axes: Axes, options: list[Option]) -> None:
    left = np.zeros(len(options))
    for net in map(int, options[0].outcomes):
        colour = (
            _SCORE_COLOURS[3 + max(-3, min(net, 3))] if abs(net) in (0, 1, 2, 4) else _ODD[net > 0]
        )
        shares = np.array([option.outcomes[str(net)] for option in options])
        if shares.any():
            label = f"{net:+}" if net else "0"
            drawn = axes.barh(range(len(options)), shares, 0.62, left, color=colour, label=label)
            labels = [f"{share:.0%}" if share >= _LEAST_LABELLED else "" for share in shares]
            ink = "white" if abs(net) > 1 else "black"
            axes.bar_label(drawn, labels, label_type="center", fontsize=8, color=ink)
            left = left + shares
    axes.set_xlim(0, 1)
    in_percent(axes)
    tidy(axes)
    axes.tick_params(axis="y", length=0)
    axes.set_xlabel("How often your side nets each score")
    if left.any():
        axes.legend(
            ncols=len(options[0].outcomes),
            frameon=False,
            loc="lower left",
            bbox_to_anchor=(0, 1),
            handlelength=1,
            columnspacing=1,
        )


def _holdings(axes: Axes, valued: Valuation) -> None:
    cards, places = valued.telling_cards, places_round(valued.position)
    shares = np.array([[valued.holdings[str(card)][place] for card in cards] for place in places])
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1, aspect="auto")
    for (row, column), share in np.ndenumerate(shares):
        told, ink = f"{share:.0%}" if share else "", "white" if share > 0.55 else "black"
        axes.text(column, row, told, ha="center", va="center", fontsize=8, color=ink)
    axes.set_xticks(range(len(cards)), [card.symbol for card in cards])
    axes.set_yticks(range(len(places)), [*places.values()])
    axes.set_title("Where the moves put these cards", loc="left", fontsize=10)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def plot_advice(valued: Valuation, basis: str) -> Figure:
    names, options = zip(*distinct_options(valued, True), strict=True)
    caption = " ".join([situation(valued.position, True), *reasons_told(valued)[:1], basis])
    caption += WHISKERS
    heights = [
        1 + 0.42 * len(options),
        *[1.9] * bool(valued.position.contract and valued.telling_cards),
    ]
    figure = new_figure(verdict(valued, True), caption, 10, 1.3 + sum(heights))
    panels = figure.add_gridspec(len(heights), 2, height_ratios=heights)
    worth = figure.add_subplot(panels[0, 0])
    outcomes = figure.add_subplot(panels[0, 1], sharey=worth)
    outcomes.tick_params(labelleft=False)
    if len(heights) > 1:
        _holdings(figure.add_subplot(panels[1, :]), valued)
    close = (valued.best.option, *valued.too_close)
    colours = [BLUE if option.option in close else GREY for option in options]
    values, style = [o.win or o.points for o in options], PERCENT if valued.best.win else POINTS
    bars(worth, values, [style.number(value.mean) for value in values], colours)
    worth.set_xlabel(
        "Chance of winning the game" if valued.best.win else "Your side's points less theirs"
    )
    if valued.best.win:
        in_percent(worth)
    name_rows(worth, names)
    _outcomes(outcomes, list(options))
    return figure


_MOMENTS = {"discard": "the discard", "give": "the card to give", "defence": "defending"}


def _position_label(line: Any, valued: Valuation) -> str:
    position = valued.position
    hand = spelt(sorted_for(position.held, position.suit_in_view), True)
    if contract := position.contract:
        moment = _MOMENTS.get(position.question, f"trick {len(position.play.takers) + 1}")
        moment = f"{trump_name(contract.trump)} called, {moment}"
    else:
        moment = f"{position.up.symbol} {'up' if position.order.round == 1 else 'turned down'}"
    score = score_told(position.score, position.hands_left)
    return f"{literal(str(line))}. {hand}\n{seat_name(position.seat)}, {moment}{score}"


def _each_answer(axes: Axes, answers: Mapping[Any, Valuation]) -> None:
    points = [valued.best.points for valued in answers.values()]
    names = [distinct_options(valued, True)[0][0] for valued in answers.values()]
    bars(
        axes,
        points,
        [f"{name}: {POINTS.number(e.mean)}" for name, e in zip(names, points, strict=True)],
    )
    name_rows(axes, [""] * len(points))
    axes.set_yticklabels([_position_label(*each) for each in answers.items()], fontsize=9)
    axes.margins(x=0.5)
    axes.set_xlabel("Your side's points less theirs, with the best option")


def _kind_of_answer(valued: Valuation) -> str:
    position = valued.position
    move = position.moves_by_name()[valued.best.option]
    if isinstance(move, Card):
        trump = (
            "trump"
            if move.suit_under(position.suit_in_view) == position.suit_in_view
            else "a side card"
        )
        return f"{move_name(move, position, False).split()[0]} {trump}"
    if isinstance(move, Bid) and move.suit is not None:
        return "Go alone" if move.alone else "Call"
    return (
        "Go under" if isinstance(move, Claim) and move.cards else move_name(move, position, False)
    )


def _summary(axes: Axes, answers: Mapping[Any, Valuation]) -> None:
    kinds = [
        (_kind_of_answer(v), bool({*v.too_close} - {*v.best.same_as})) for v in answers.values()
    ]
    names = [name for name, _ in collections.Counter(name for name, _ in kinds).most_common()]
    clear, close = (np.array([kinds.count((name, way)) for name in names]) for way in (False, True))
    axes.barh(names, clear, 0.62, color=BLUE, label="clearly best")
    drawn = axes.barh(names, close, 0.62, clear, color=GREY, label="too close to call")
    axes.bar_label(drawn, [f"{count:,}" for count in clear + close], padding=3, fontsize=8.5)
    name_rows(axes, names)
    axes.legend(frameon=False, loc="lower left", bbox_to_anchor=(0, 1), ncols=2)
    axes.locator_params(axis="x", integer=True)
    axes.set_xlabel("Positions in which it is the best option")
    tidy(axes)


def plot_answers(answers: Mapping[Any, Valuation], errors: Mapping[Any, str], basis: str) -> Figure:
    """A bar for each position, or for many a count of each kind of answer."""
    few, title = len(answers) <= _MOST_ANSWERS, answers_finding(answers, errors)
    figure = new_figure(title, basis + WHISKERS * few, 9, 1.9 + 0.42 * len(answers) if few else 5)
    (_each_answer if few else _summary)(figure.subplots(), answers)
    return figure
