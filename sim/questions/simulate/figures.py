"""The figures of a run, and what each is the ratio of."""

from fractions import Fraction
from typing import Any

from ...model.rules import Rules
from ...results.estimate import UNIT, Estimate, Term
from ...results.measures import OUT_OF, rates_under

# Every figure of a run, as the ratio of two of the tally's columns. None stands for the row count.
FIGURES: dict[str, tuple[str, str | None]] = {
    **{rate: (rate, out_of) for rate, out_of in OUT_OF.items()},
    "dealer_points": ("dealer_points", "hands"),
}
GAME_FIGURES: dict[str, tuple[str, str | None]] = {
    "hands_per_game": ("hands", None),
    "first_dealer_wins": ("first_dealer_wins", None),
    "team_wins": ("team_wins", None),
}
IN_PERCENT = (*OUT_OF, "first_dealer_wins", "team_wins")


def figure_terms(figure: str, lineup: int, weight: int = 1) -> list[Term]:
    """A tie is half of a win."""
    counts, out_of = (FIGURES | GAME_FIGURES)[figure]
    terms = [Term((lineup, counts), (lineup, out_of) if out_of else UNIT, weight)]
    return terms + [Term((lineup, "ties"), UNIT, Fraction(weight, 2))] * figure.endswith("wins")


def figures_under(unit: str, *variants: Rules) -> list[str]:
    return [*rates_under(*variants), "dealer_points", *(GAME_FIGURES if unit == "games" else ())]


class Figures:
    """The rates and other figures of a run, or the differences between two runs'."""

    def __init__(self, figures: dict[str, Estimate], measures: dict[str, Estimate]) -> None:
        self.figures, self.measures = figures, measures
        self.rates = {rate: figures[rate] for rate in OUT_OF if rate in figures}
        self.dealer_points = figures["dealer_points"]
        self.hands_per_game = figures.get("hands_per_game")
        self.first_dealer_wins = figures.get("first_dealer_wins")
        self.team_wins = figures.get("team_wins")

    def to_dict(self) -> dict[str, Any]:
        figures = {name: estimate.to_dict() for name, estimate in self.figures.items()}
        rates = {rate: figures.pop(rate) for rate in self.rates}
        measures = {name: estimate.to_dict() for name, estimate in self.measures.items()}
        return {"rates": rates, **figures, "measures": measures}
