"""A reviewed game: its deals and its graded decisions."""

import dataclasses
import functools
from collections.abc import Sequence
from typing import Any, NamedTuple

from ...model.cards import trump_letter
from ...model.game import GameDeal, Score
from ...model.position import Position
from ...model.rules import rules_as_dict
from ...model.story import tricks_by_side
from ...policies.table import Table
from ...records.recorded import Record, same_name
from ...records.titles import company_at
from ...results.estimate import Estimate
from .grading import Grade, at_its_score, sum_of_costs


@dataclasses.dataclass(frozen=True)
class Decision:
    deal: int  # counted from 1
    chair: int
    player: str
    grade: Grade

    @property
    def points(self) -> float:
        """That it cost."""
        return self.grade.costs["points"].mean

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


class Split(NamedTuple):
    """A game's net points for chairs 0 and 2, and three parts that add up to them."""

    result: int
    cards: float
    decisions: float
    rest: float
    lost: tuple[float, float]  # by each team


def is_called(name: str, who: str) -> bool:
    return same_name(name) == same_name(who)


class ReviewedGame:
    """One game: its `final_score`, and unless it was only replayed its `decisions`.

    `luck` is that of chairs 0 and 2 in each deal, or None for one that could not be read.
    """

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
        self._ungraded, self.luck = list[int](), list[float | None]()  # as deals are graded
        self.chances: list[Estimate] = []  # of chairs 0 and 2, before each deal and at the end

    @functools.cached_property
    def _counted(self) -> Sequence[GameDeal]:
        return self._game.deals[: self._game.length]

    @property
    def ungraded(self) -> int:
        return sum(self._ungraded)

    @property
    def split(self) -> Split | None:
        """None until all four are graded in every deal. One that has scored nothing yet is out."""
        deals = {n: d for n, d in enumerate(self._counted, 1) if d.settled or any(d.points)}
        if len(self._chairs) < 4 or len(self.luck) < len(self._counted) or not deals:
            return None
        made = [each for each in self.decisions if each.deal in deals]
        ours, theirs = (sum(d.points for d in made if d.chair % 2 == team) for team in (0, 1))
        result = sum(deal.points[0] - deal.points[1] for deal in deals.values())
        cards, decisions = sum(self.luck[n - 1] or 0.0 for n in deals), theirs - ours
        return Split(result, cards, decisions, result - cards - decisions, (ours, theirs))

    @property
    def pending(self) -> Position | None:
        """That of the seat on turn, where the last hand was still being played."""
        if not self._record.in_play:
            return None
        game, deal = self._game, self._game.deals[-1]
        position = deal.story.position(deal.story.seat or 0)
        return at_its_score(position, deal, game.scores[-2] if game.has_end else None)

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
            told["ungraded"] = sum(self._ungraded[number - 1 : number])
            told["luck"] = next(iter(self.luck[number - 1 : number]), None)
        return told

    def to_dict(self) -> dict[str, Any]:
        game = self._game
        deals = enumerate(zip(game.deals, game.scores[1:], strict=True), 1)
        told: dict[str, Any] = {"source": self.source, "players": [*self.players]}
        told |= {"rules": rules_as_dict(self.rules), "initial_score": [*game.start]}
        told |= {"final_score": [*self.final_score], "warnings": self.warnings}
        told |= {"deals": [self._deal_dict(number, *deal) for number, deal in deals]}
        told |= {"ask": pending.keywords()} if (pending := self.pending) else {}
        if self.graded:
            told |= {"split": self.split and self.split._asdict() | {"lost": [*self.split.lost]}}
            told |= {"table": self.table}
            told |= {"totals": [self.total(chair).to_dict() for chair in range(4)]}
            told |= {"ungraded": self.ungraded, "chances": [e.to_dict() for e in self.chances]}
        return told
