"""The advisor at the table: a hint on request, and a word after each hand."""

from ..model.game import GameDeal, Score
from ..model.order import Move
from ..model.position import Position
from ..model.rules import Rules
from ..policies.table import Table
from ..questions.advise.advisor import Advisor
from ..questions.advise.result import Advice
from ..questions.review.choices import choices_in
from ..questions.review.grading import REVIEW_EFFORT, REVIEW_JUDGING, Grader
from ..questions.review.sheet import moment, remark
from ..run.chunks import Runner


class Coach:
    """It judges a move just as `review` does."""

    def __init__(self, table: Table, rules: Rules, seed: int, runner: Runner) -> None:
        self.table = table
        self._grader = Grader(Advisor(table, rules, seed, REVIEW_EFFORT, runner, REVIEW_JUDGING))

    def hint(
        self,
        position: Position,
        deal: GameDeal,
        score: Score | None = None,
        against: Move | None = None,
    ) -> Advice:
        return self._grader.advice(position, deal, score, against)

    def values(self, position: Position, deal: GameDeal) -> Advice:
        """A hint with no reason."""
        return self._grader.advice(position, deal, why=False)

    def costliest(self, deal: GameDeal, seat: int, score: Score, symbols: bool) -> str:
        grades = [self._grader.grade(c, deal, score) for c in choices_in(deal, [seat])[0]]
        if not (mistakes := [grade for grade in grades if grade.size]):
            return "No decision of yours cost anything clear." if grades else "You had no decision."
        worst = max(mistakes, key=lambda grade: grade.judged.mean)
        return f"Your costliest decision was {moment(worst.position)}. {remark(worst, symbols)}"
