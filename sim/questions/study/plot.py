"""The plot of `study`: each option's lead over the pass or the usual card, and which is best."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...display.figures import (
    GREY,
    SERIES,
    WHISKERS,
    in_percent,
    literal,
    name_rows,
    new_figure,
    tidy,
)
from ...display.words import TOO_FEW
from .at_table import AtTable
from .drawing import HandClass
from .every_hand.plot import plot_every_hand
from .findings import study_finding, usual_told
from .verdicts import Verdict
from .words import group_in_words, option_in_words, option_label, study_subject

_MOST_ROWS, _MARKS, _SPREAD = 60, "os^Dv", 0.4
_LONGEST_LABEL = 22


def _verdict_label(hands: HandClass, verdict: Verdict) -> str:
    name = option_label(hands, verdict.best.option)
    name = name if len(name) <= _LONGEST_LABEL else f"{name[: _LONGEST_LABEL - 1]}…"
    return TOO_FEW if verdict.too_few else name + "?" * bool(verdict.too_close)


def _draw(axes: Axes, hands: HandClass, rows: Sequence[Verdict | None]) -> None:
    base, *others = hands.options
    colours = {base: GREY} | {name: SERIES[at % len(SERIES)] for at, name in enumerate(others)}
    known = [(row, each) for row, each in enumerate(rows) if each and not each.too_few]
    axes.axvline(0, color=GREY, linewidth=1.2, label=literal(base))
    for place, name in enumerate(others):
        gains, shift = [each.gains[name] for _, each in known], (place + 0.5) / len(others) - 0.5
        axes.errorbar(
            [gain.mean for gain in gains],
            [row + _SPREAD * shift for row, _ in known],
            xerr=[gain.margin for gain in gains],
            fmt=_MARKS[place % len(_MARKS)],
            color=colours[name],
            capsize=2,
            label=literal(option_label(hands, name)),
        )
    for row, each in known:
        axes.axhspan(row - 0.5, row + 0.5, color=colours[each.best.option], alpha=0.1, linewidth=0)
    for row, verdict in enumerate(rows):
        if verdict:
            told = literal(_verdict_label(hands, verdict))
            axes.text(
                1.01, row, told, transform=axes.get_yaxis_transform(), va="center", fontsize=9
            )
    scored = hands.decision.position.score
    axes.set_xlabel(
        f"{'Chance of winning' if scored else 'Points a hand'}, over {option_in_words(hands, base)}"
    )
    if scored:
        in_percent(axes)
    tidy(axes)


def plot_study(hands: HandClass, tables: Sequence[AtTable], basis: str) -> Figure:
    title = f"{study_subject(hands)} {study_finding(hands, tables)}"
    basis = f"{usual_told(tables[0].whole)} {basis}".lstrip()
    if tables[0].every_hand:
        return plot_every_hand(
            [(t.name, t.every_hand) for t in tables if t.every_hand], title, basis
        )
    key = "Each row is tinted and named for its best option; ? is too close to call."
    caption = f"{key} {basis}{WHISKERS}"
    if hands.keys:
        groups = sorted((g for table in tables for g in table.groups), key=lambda g: -g.deals)
        found = [*{group_in_words(hands, g): [*g.keys.values()] for g in groups}.items()]
        caption += f" Only the {_MOST_ROWS} commonest groups are drawn." * (len(found) > _MOST_ROWS)
        names = [each for each, _ in sorted(found[:_MOST_ROWS], key=lambda pair: pair[1])]
        named = [{group_in_words(hands, g): g for g in table.groups} for table in tables]
        panels = [(t.name, [*map(own.get, names)]) for t, own in zip(tables, named, strict=True)]
    else:
        names, panels = [table.name for table in tables], [("", [table.whole for table in tables])]
    figure = new_figure(title, caption, max(9, 4.2 * len(panels)), 3.1 + 0.38 * len(names))
    drawn = figure.subplots(1, len(panels), sharey=True, sharex=True, squeeze=False)[0]
    for axes, (name, rows) in zip(drawn, panels, strict=True):
        _draw(axes, hands, rows)
        axes.tick_params(axis="y", length=0)
        if len(panels) > 1:
            axes.set_title(literal(name), loc="right", fontsize=10)
    above = 1 + 0.3 * (len(panels) > 1) / (0.38 * len(names) + 1)  # clear of a panel's title
    drawn[0].legend(frameon=False, loc="lower left", bbox_to_anchor=(0, above), ncols=3, fontsize=9)
    name_rows(drawn[0], names)
    drawn[0].set_ylabel("" if hands.keys else "Table")
    return figure
