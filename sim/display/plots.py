"""`plot`, with every kind of result registered."""

from .figures import plot, save

__all__ = ["plot", "save"]
