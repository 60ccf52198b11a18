"""A Monte Carlo simulator and strategy analyser for euchre."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .analysis.advice import advise
    from .analysis.batches import Answers
    from .analysis.critique import review
    from .analysis.estimate import Estimate
    from .analysis.matches import Match, match
    from .analysis.open_hands import Solution, solve
    from .analysis.options import Advice
    from .analysis.rates import load, simulate
    from .analysis.result import Interrupted
    from .analysis.reviewed import Review
    from .analysis.scoreboard import Equity, equity
    from .analysis.simulation import Simulation
    from .analysis.strength import Chart, chart
    from .analysis.sweeps import Sweep, sweep
    from .analysis.tuning import Tuning, tune
    from .analysis.variants import Comparison, compare
    from .display.svg import draw
    from .engine.laws import ALONE, CALL, PASS
    from .model.errors import EuchreError, PolicyError
    from .model.rules import Rules
    from .policies.plugins import bidder, player
    from .policies.view import BidView, PlayView
    from .ui.widgets import explorer

__version__ = "0.1.0"
__all__ = [
    "ALONE",
    "CALL",
    "PASS",
    "Advice",
    "Answers",
    "BidView",
    "Chart",
    "Comparison",
    "Equity",
    "Estimate",
    "EuchreError",
    "Interrupted",
    "Match",
    "PlayView",
    "PolicyError",
    "Review",
    "Rules",
    "Simulation",
    "Solution",
    "Sweep",
    "Tuning",
    "advise",
    "bidder",
    "chart",
    "compare",
    "draw",
    "equity",
    "explorer",
    "load",
    "match",
    "player",
    "review",
    "simulate",
    "solve",
    "sweep",
    "tune",
]

# Names are imported on first use, so that `euchre-sim --help` need not wait for numba.
_HOMES = {
    "analysis.advice": ("advise",),
    "analysis.batches": ("Answers",),
    "analysis.options": ("Advice",),
    "analysis.scoreboard": ("Equity", "equity"),
    "analysis.strength": ("Chart", "chart"),
    "analysis.sweeps": ("Sweep", "sweep"),
    "analysis.tuning": ("Tuning", "tune"),
    "analysis.estimate": ("Estimate",),
    "analysis.matches": ("Match", "match"),
    "analysis.open_hands": ("Solution", "solve"),
    "analysis.rates": ("load", "simulate"),
    "analysis.simulation": ("Simulation",),
    "analysis.result": ("Interrupted",),
    "analysis.variants": ("Comparison", "compare"),
    "analysis.critique": ("review",),
    "analysis.reviewed": ("Review",),
    "display.svg": ("draw",),
    "ui.widgets": ("explorer",),
    "engine.laws": ("ALONE", "CALL", "PASS"),
    "model.errors": ("EuchreError", "PolicyError"),
    "model.rules": ("Rules",),
    "policies.plugins": ("bidder", "player"),
    "policies.view": ("BidView", "PlayView"),
}


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(importlib.import_module(f".{home}", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
