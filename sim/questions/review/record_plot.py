"""Luck and skill in each game, and each person's record."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ...display.figures import (
    BLUE,
    GREY,
    ORANGE,
    RULE,
    WHISKERS,
    bars,
    literal,
    name_rows,
    new_figure,
    tidy,
)
from ...display.sheet import PLAIN, POINTS
from ...display.words import TOO_FEW
from .games import ReviewedGame
from .people import Person, once_each
from .record_sheet import record_finding

_MOST_GAMES, _MOST_PEOPLE, _MOST_LINES = 20, 12, 4
_PARTS = {"The cards": ORANGE, "Decisions": BLUE, "The rest": "#B8B8B8"}


def draw_splits(axes: Axes, games: Sequence[ReviewedGame]) -> None:
    """Parts that helped the first team go to the right of 0, and the others to the left."""
    splits = [game.split for game in games if game.split]
    for row, split in enumerate(splits):
        ends = [0.0, 0.0]
        for (name, colour), part in zip(_PARTS.items(), split[1:4], strict=True):
            axes.barh(row, part, 0.6, ends[part > 0], color=colour, label=name * (not row))
            ends[part > 0] += part
    results = [split.result for split in splits]
    axes.plot(results, range(len(splits)), "D", color="black", markersize=5, label="The result")
    teams = (game._game.team_name(0)[:30] for game in games if game.split)
    scores = ("{}-{}".format(*game.final_score) for game in games if game.split)
    name_rows(axes, [f"{team}, {score}" for team, score in zip(teams, scores, strict=True)])
    axes.axvline(0, color=GREY, linewidth=0.8)
    axes.use_sticky_edges = False
    axes.set_xlabel("Points, less the other team's")
    axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=4, frameon=False, fontsize=9)
    tidy(axes)


def _draw_people(lost: Axes, luck: Axes, people: Sequence[Person]) -> None:
    for axes, style, colour, figures in (
        (lost, PLAIN, BLUE, [each.lost for each in people]),
        (luck, POINTS, ORANGE, [each.luck for each in people]),
    ):
        shown = zip(people, figures, strict=True)
        labels = [TOO_FEW if each.too_few else style.number(e.mean) for each, e in shown]
        bars(axes, figures, labels, [RULE if each.too_few else colour for each in people])
        name_rows(axes, [each.name[:30] * (axes is lost) for each in people])
    lost.set_xlabel("Points lost a deal, by decisions")
    luck.set_xlabel("Luck of the cards, in points a deal")


def _draw_trends(axes: Axes, people: Sequence[Person]) -> None:
    for each, marker in zip(
        sorted(people, key=lambda p: -p.games)[:_MOST_LINES], "os^D", strict=False
    ):
        games = range(1, len(each.trend) + 1)
        axes.plot(
            games, each.trend, marker=marker, markersize=4, label=f" {literal(each.name[:30])}"
        )
    axes.set(xlabel="That person's games, in order", ylabel="Lost a deal")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=4, frameon=False, fontsize=9)
    tidy(axes, "y")


def plot_record(games: Sequence[ReviewedGame], people: Sequence[Person], basis: str) -> Figure:
    split = [game for game in once_each(games) if game.split][-_MOST_GAMES:]
    shown = sorted(people, key=lambda each: each.too_few)[:_MOST_PEOPLE]
    heights = [0.8 + 0.3 * len(shown), 2.2, *[1 + 0.28 * len(split)] * bool(split)]
    figure = new_figure(record_finding(people), basis + WHISKERS, 9, 1.6 + sum(heights))
    top, middle, *bottom = figure.subfigures(len(heights), squeeze=False, height_ratios=heights)[
        :, 0
    ]
    lost, luck = top.subplots(1, 2)
    _draw_people(lost, luck, shown)
    _draw_trends(middle.subplots(), people)
    for part in bottom:
        draw_splits(part.subplots(), split)
    return figure
