"""`plot`, with every kind of result registered."""

from . import advice_plots, count_plots, grid_plots, match_plots, rate_plots, review_plots  # noqa: F401
from .figures import plot, save

__all__ = ["plot", "save"]
