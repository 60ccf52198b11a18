"""The chance of winning through a reviewed game."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ...display.figures import BLUE, GREY, ORANGE, literal, new_figure, tidy
from .games import ReviewedGame
from .record_plot import draw_splits
from .sheet import game_finding

_MOST_PANELS, _MOST_LABELS = 8, 25


def _draw_chances(axes: Axes, game: ReviewedGame) -> None:
    deals, scores = range(len(game.chances)), game._game.scores
    axes.fill_between(
        deals, [e.low for e in game.chances], [e.high for e in game.chances], alpha=0.25
    )
    axes.plot(deals, [chance.mean for chance in game.chances], color=BLUE, marker="o")
    for deal, chance in enumerate(game.chances if len(deals) <= _MOST_LABELS else []):
        label, place = "{}-{}".format(*scores[deal]), (deal, chance.mean)
        axes.annotate(label, place, (0, 7), textcoords="offset points", ha="center", fontsize=8)
    axes.axhline(0.5, color=GREY, linewidth=0.8)
    axes.set(ylim=(-0.04, 1.12), ylabel=literal(f"{game._game.team_name(0)[:30]} win"))
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _draw_scores(axes: Axes, game: ReviewedGame) -> None:
    scores = game._game.scores[: len(game._counted) + 1]
    for team, colour in enumerate((BLUE, ORANGE)):
        label = literal(game._game.team_name(team))
        axes.plot([score[team] for score in scores], color=colour, marker="o", label=f" {label}")
    axes.set_ylabel("Score")
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend(frameon=False)


def plot_games(games: Sequence[ReviewedGame], basis: str) -> Figure:
    """A game that was not graded, or that no score ends, has its scores drawn instead."""
    shown = games[:_MOST_PANELS]
    title = game_finding(games[0]) if len(games) == 1 else f"{len(shown)} of {len(games)} games"
    caption = "Each chance has its 95% interval shaded. " + basis if basis else ""
    heights = [2.9] * len(shown) + [1.3] * bool(games[0].split and len(games) == 1)
    figure = new_figure(title, caption, 8, 1.3 + sum(heights))
    parts = figure.subfigures(len(heights), squeeze=False, height_ratios=heights)[:, 0]
    panels = [part.subplots() for part in parts]
    for axes in panels[len(shown) :]:
        draw_splits(axes, games)
    for axes, game in zip(panels, shown, strict=False):
        (_draw_chances if game.chances else _draw_scores)(axes, game)
        axes.set_title(literal(game_finding(game)) * (len(games) > 1), loc="left", fontsize=10)
        axes.set_xlabel("Deals played")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        tidy(axes, "y")
    return figure
