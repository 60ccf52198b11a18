"""Sentences, tables and plots that a notebook builds from its results. Text in them stays text."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ..display.figures import SERIES, WHISKERS, bars, in_percent, literal, name_rows, new_figure
from ..display.markdown import as_markdown
from ..display.sheet import NOTHING, Grid, Sheet
from ..model.errors import needs_extra
from ..results.estimate import NO_ESTIMATE, Estimate
from ..results.result import Result, assumptions

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


def _show(page: Sheet, **where: Any) -> Any:
    try:
        from IPython.display import display
    except ImportError:
        raise needs_extra("notebook", "Writing a report") from None
    return display({"text/markdown": as_markdown(page)}, raw=True, **where)


def say(*paragraphs: str, lead: str = "") -> None:
    """Show paragraphs, after a `lead` in bold."""
    _show(Sheet("", lead, [], paragraphs))


def finding_first() -> Callable[..., None]:
    """Keep this place for the finding. Call the result as `say`, once the finding is known."""
    place = _show(Sheet("", "", [], ["Run every cell to see the finding."]), display_id=True)

    def conclude(*paragraphs: str, lead: str = "") -> None:
        _show(Sheet("", lead, [], paragraphs), display_id=place.display_id, update=True)

    return conclude


def _cell(value: Any, form: str) -> str:
    if isinstance(value, str | int):
        return str(value)
    return NOTHING if value is None or value != value else format(value, form)


def table(frame: "pd.DataFrame", form: str = "+.3f") -> None:
    """Show a frame of texts, numbers and estimates, the last two in a format such as `.1%`."""
    rows = [
        [str(label), *(_cell(value, form) for value in row)]
        for label, *row in frame.itertuples(name=None)
    ]
    _show(Sheet("", "", [Grid([str(frame.index.name or ""), *map(str, frame.columns)], rows)], []))


def caption(result: Result, size: str, rules: bool = True) -> str:
    """The size that is given, and the result's seed, rules and policies."""
    return assumptions(result, size, rules)


def bar_plot(
    frame: "pd.DataFrame", title: str, axis: str, note: str, form: str = "+.2f"
) -> "Figure":
    """A frame of estimates: a group of bars for each row, and a colour for each column."""
    kinds = len(frame.columns)
    figure = new_figure(title, note + WHISKERS, 8, 1.9 + len(frame) * (0.12 + 0.2 * kinds))
    axes, thickness = figure.subplots(), 0.8 / kinds
    for place, (name, column) in enumerate(frame.items()):
        estimates = [value if isinstance(value, Estimate) else NO_ESTIMATE for value in column]
        labels = [format(estimate.mean, form) if estimate.n else "" for estimate in estimates]
        offset, colour = (place - (kinds - 1) / 2) * thickness, SERIES[place % len(SERIES)]
        bars(axes, estimates, labels, colour, offset, thickness).set_label(literal(str(name)))
    name_rows(axes, [*map(str, frame.index)])
    axes.set_xlabel(literal(axis))
    axes.use_sticky_edges = all(bar.get_width() >= 0 for bar in axes.patches)  # type: ignore[attr-defined]
    if form.endswith("%"):
        in_percent(axes)
    if kinds > 1:
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2 + kinds % 2, frameon=False)
    return figure
