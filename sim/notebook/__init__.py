"""Writing up results in a notebook, so that it reads as well when exported without its code.

`docs/analysts/reports.md` describes each of these.
"""

from ..results.estimate import difference, mean_of
from .luck import luck_in_games
from .tables import tables_for
from .writeup import bar_plot, caption, finding_first, say, table

__all__ = [
    "bar_plot",
    "caption",
    "difference",
    "finding_first",
    "luck_in_games",
    "mean_of",
    "say",
    "table",
    "tables_for",
]
