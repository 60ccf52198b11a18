"""Grading the games of one table, deal by deal, or finding them graded."""

import dataclasses
import functools
import zlib
from collections.abc import Callable, Iterator, Sequence

from ...engine.game.laws import is_game_over
from ...model.game import GameDeal, Score
from ...model.parse.numbers import SEED_LIMIT
from ...model.seats import SEATS
from ...results.estimate import Estimate, normal
from ...results.prospects import Prospects
from ..advise.advisor import Advisor
from ..advise.effort import USUAL_HANDS
from ..advise.reading import NoLayoutError
from .choices import choices_in
from .games import Decision, ReviewedGame
from .gradebook import Gradebook, Kept
from .grading import Grade, Grader
from .luck import dealers_average, dealers_worth

_HANDS_FOR_THE_GRAPH = 2 * USUAL_HANDS


class Marker:
    def __init__(self, advisor: Advisor, book: Gradebook) -> None:
        self._advisor, self._book, self._grader = advisor, book, Grader(advisor)
        self._everyone = advisor.table.in_full(advisor.rules)
        lineups = [self._everyone, *map(advisor.lineup, SEATS)]
        digests = [lineup.digest(in_game=True) for lineup in lineups]
        names = [[side.name for side in lineup.sides] for lineup in lineups]
        self._table = (digests, names, advisor.rules, advisor.seed) if all(digests) else None
        self._averages: dict[int, float] = {}

    def _kept(self, make: Callable[[], Kept], *about: object) -> Kept:
        return self._book.kept(self._table and (self._table, about), make)

    def _grades(
        self, deal: GameDeal, score: Score | None, chairs: Sequence[int]
    ) -> tuple[list[tuple[int, Grade]], int]:
        """Each with its chair; and how many moves could not be graded."""
        (choices, ungraded), grades = choices_in(deal, [*map(deal.seat, chairs)]), []
        for choice in choices:
            try:
                grades.append((deal.chair(choice.seat), self._grader.grade(choice, deal, score)))
            except NoLayoutError:
                ungraded += 1
        return grades, ungraded

    def _luck(self, deal: GameDeal) -> float:
        """Of chairs 0 and 2."""
        lineup, call = (
            self._everyone.without_search().led_by(deal.chair(1)),
            self._advisor.runner.call,
        )
        if deal.dealer not in self._averages:
            average = functools.partial(call, functools.partial(dealers_average, lineup))
            sides = [side.name for side in lineup.sides]
            self._averages[deal.dealer] = self._kept(average, "average", sides)
        seed = (self._advisor.seed + zlib.crc32(repr(deal.story.hands).encode())) % SEED_LIMIT
        luck = call(lambda: dealers_worth(deal.story, lineup, seed)) - self._averages[deal.dealer]
        return -luck if deal.dealer % 2 else luck

    def _chances(self, reviewed: ReviewedGame) -> list[Estimate]:
        """That chairs 0 and 2 win, before each deal and at the end."""
        game, rules = reviewed._game, reviewed.rules
        counted = dataclasses.replace(game, deals=tuple(reviewed._counted))
        dealers, found = [*(deal.dealer for deal in counted.deals), counted.next_dealer], []
        prospects = Prospects(self._everyone, self._advisor.runner)
        chances = prospects.chances((0, 0), rules.hands, _HANDS_FOR_THE_GRAPH)
        for score, dealer, left in zip(counted.scores, dealers, counted.hands_left, strict=True):
            over = is_game_over(max(score), rules.hands - left, rules.target, rules.hands)
            chance = chances.estimate(score, [dealer], left)
            found.append(normal(chance.mean, 0.0, 1) if over else chance)
        return found

    def mark(self, reviewed: ReviewedGame) -> Iterator[None]:
        """Yields after each deal."""
        game, how = reviewed._game, (self._advisor.effort, self._advisor.judging)
        for number, (deal, score) in enumerate(
            zip(reviewed._counted, game.scores, strict=False), 1
        ):
            asked = deal, score if game.has_end else None, reviewed._chairs
            grades, ungraded = self._kept(functools.partial(self._grades, *asked), how, *asked)
            luck = None if deal.doubted else self._kept(functools.partial(self._luck, deal), deal)
            reviewed.decisions += [Decision(number, c, game.names[c], g) for c, g in grades]
            reviewed._ungraded.append(ungraded)
            reviewed.luck.append(luck)
            yield
        if game.has_end:
            course = game.scores, game.hands_left, [deal.dealer for deal in game.deals]
            chances = functools.partial(self._chances, reviewed)
            reviewed.chances = self._kept(chances, *course, game.next_dealer)
