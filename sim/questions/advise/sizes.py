"""How much one move's lead over another matters."""

from ...results.estimate import Estimate

NOTHING_IN_IT = 0
# Where each size starts: in points, and in chances of winning the game.
_MARKS = {"points": (0.02, 0.1, 0.4), "win": (0.002, 0.01, 0.04)}
BETTER = ("a shade better", "a little better", "clearly better", "far better")
MISTAKES = ("a close choice", "a small mistake", "a mistake", "a blunder")


def size_of(lead: Estimate, measure: str) -> int:
    """There is nothing in a lead that is within its error."""
    return (lead.low > 0) * sum(lead.mean >= mark for mark in _MARKS[measure])
