"""A reviewed game: its deals and its graded decisions."""

import dataclasses
from collections.abc import Sequence
from typing import Any

from ...model.cards import trump_letter
from ...model.game import GameDeal, Score
from ...model.rules import rules_as_dict
from ...model.story import tricks_by_side
from ...policies.table import Table
from ...records.egn.reading import Record
from ...records.titles import company_at
from ...results.estimate import Estimate
from .choices import Choice, choices_in
from .grading import Grade, sum_of_costs


@dataclasses.dataclass(frozen=True)
class Decision:
    deal: int  # counted from 1
    chair: int
    player: str
    grade: Grade

    def to_dict(self) -> dict[str, Any]:
        position = self.grade.position
        if not self.grade.by_win and self.grade.unit == "points":  # so that `advise` ranks alike
            position = dataclasses.replace(position, score=None)
        return {"player": self.player, "chair": self.chair, "question": position.question} | {
            "position": position.keywords(),
            "table": self.grade.table,
            "move": str(self.grade.move),
            "best": str(self.grade.best),
            "cost": self.grade.cost.to_dict(),
            "win_cost": self.grade.win_cost and self.grade.win_cost.to_dict(),
            "mistake": self.grade.mistake,
            "reason": self.grade.reason and self.grade.reason.to_dict(),
            "why": [fact.to_dict() for fact in self.grade.why],
            **({"discards": self.grade.discards} if self.grade.discards else {}),
        }


def is_called(name: str, who: str) -> bool:
    return name.casefold().split() == who.casefold().split()


class ReviewedGame:
    """One game: its `final_score`, and its `decisions` unless it was only replayed."""

    def __init__(self, record: Record, table: Table, graded: bool, who: str | None = None) -> None:
        names = enumerate(record.game.names)
        self._chairs = [c for c, name in names if who is None or is_called(name, who)]
        self._record, self._game, self.graded = record, record.game, graded
        self.source, self.warnings = record.source, record.warnings
        self.players, self.rules = record.game.names, record.game.rules
        self.final_score: Score = record.game.final_score
        company = company_at(record.game)
        chairs = [c for c in (company.people if company else []) if c in self._chairs]
        self._table, asker = table, [*chairs, *self._chairs, 0][0]
        self._lineup = table.lineup(self.rules, asker + 1)
        self.table = ",".join(self._lineup.table)
        self.decisions: list[Decision] = []
        self._ungraded = [self._choices(deal)[1] if graded else 0 for deal in self._counted]
        self.chances: list[Estimate] = []  # of chairs 0 and 2, before each deal and at the end

    @property
    def _counted(self) -> Sequence[GameDeal]:
        return self._game.deals[: self._game.length]

    @property
    def ungraded(self) -> int:
        return sum(self._ungraded)

    def _choices(self, deal: GameDeal) -> tuple[list[Choice], int]:
        return choices_in(deal, [deal.seat(chair) for chair in self._chairs])

    def total(self, chair: int) -> Estimate:
        """What a chair's decisions cost."""
        return self._total(chair, None)

    def _total(self, chair: int, measure: str | None) -> Estimate:
        grades = [(1.0, each.grade) for each in self.decisions if each.chair == chair]
        unit = measure or (grades[0][1].unit if grades else "points")
        return sum_of_costs(grades, unit, len(grades))[0]

    def worst(self, few: int = 5) -> list[Decision]:
        mistakes = (decision for decision in self.decisions if decision.grade.size)
        return sorted(mistakes, key=lambda decision: -decision.grade.judged.mean)[:few]

    def _deal_dict(self, number: int, deal: GameDeal, score: Score) -> dict[str, Any]:
        contract, counted = deal.story.contract, number <= len(self._counted)
        told: dict[str, Any] = {"deal": number, "dealer": deal.dealer, "upcard": deal.upcard()}
        told |= {
            "maker": contract and deal.chair(contract.maker),
            "trump": contract and trump_letter(contract.trump),
            "alone": contract and contract.alone,
            "tricks": contract and tricks_by_side(contract, deal.takers)[0],
        }
        seats = {
            "lone_defender": contract and contract.defender,
            "went_under": deal.story.opening.under,
        }
        seats |= {"misdeal": deal.story.opening.misdeal}
        told |= {name: deal.chair(seat) for name, seat in seats.items() if seat}
        told |= {name: str(card) for name, card in deal.story.exchange._asdict().items() if card}
        told |= {"points": [*deal.points], "score": [*score], "counted": counted}
        if self.graded:
            told["decisions"] = [each.to_dict() for each in self.decisions if each.deal == number]
            told["ungraded"] = self._ungraded[number - 1] if counted else 0
        return told

    def to_dict(self) -> dict[str, Any]:
        game = self._game
        deals = enumerate(zip(game.deals, game.scores[1:], strict=True), 1)
        told: dict[str, Any] = {"source": self.source, "players": [*self.players]}
        told |= {"rules": rules_as_dict(self.rules), "initial_score": [*game.start]}
        told |= {"final_score": [*self.final_score], "warnings": self.warnings}
        told |= {"deals": [self._deal_dict(number, *deal) for number, deal in deals]}
        if self.graded:
            told |= {"table": self.table}
            told |= {"totals": [self.total(chair).to_dict() for chair in range(4)]}
            told |= {"ungraded": self.ungraded, "chances": [e.to_dict() for e in self.chances]}
        return told
