"""The advisor at the table: a hint on request, and a word after each hand."""

from ..model.game import GameDeal, Score
from ..model.position import Position
from ..policies.builtin import DEFAULT_PLAYER, named_player
from ..policies.lineup import Lineup
from ..questions.advise.advisor import BY_POINTS, Effort, Judging
from ..questions.advise.reading import Reading
from ..questions.advise.result import Advice
from ..questions.review.choices import choices_in
from ..questions.review.grading import REVIEW_PRECISION, REVIEW_WIN_PRECISION, Grader
from ..questions.review.sheet import moment, remark_with_reason
from ..run.chunks import Runner

_LONER = 4  # the score matters once a team is within this of the game
_LAST_HANDS = 2  # or once so few hands are left


class Coach:
    """It values options by points, and by the chance of winning when the game is near its end."""

    def __init__(self, lineup: Lineup, reading: Reading, seed: int, runner: Runner) -> None:
        self.reading = reading
        # A player that searches is too slow to play thousands of deals for each option.
        players = [named_player(DEFAULT_PLAYER) if one.guess else one for one in lineup.players]
        quick = Lineup(lineup.rules, lineup.bidders, players)
        self._by_points = Grader(
            quick, reading, seed, Effort(precision=REVIEW_PRECISION), runner, BY_POINTS
        )
        self._by_score = Grader(
            quick, reading, seed, Effort(precision=REVIEW_WIN_PRECISION), runner, Judging()
        )

    def _judge(self, score: Score | None, deal: GameDeal) -> Grader:
        rules = self._by_points.lineup.rules
        near = max(score or (0, 0)) + max(rules.lone_march, _LONER)
        if score is not None and (0 < rules.target <= near or 0 < deal.hands_left <= _LAST_HANDS):
            return self._by_score
        return self._by_points

    def hint(self, position: Position, deal: GameDeal, score: Score | None = None) -> Advice:
        return self._judge(score, deal).advice(position, deal, score)

    def costliest(self, deal: GameDeal, seat: int, score: Score, symbols: bool) -> str:
        grader = self._judge(score, deal)
        grades = [grader.grade(c, deal, score) for c in choices_in(deal, [seat])[0]]
        if not (mistakes := [grade for grade in grades if grade.mistake]):
            return "No decision of yours cost anything clear." if grades else "You had no decision."
        worst = max(mistakes, key=lambda grade: grade.cost.mean)
        told = remark_with_reason(worst, symbols)
        return f"Your costliest decision was {moment(worst.position)}. {told}"
