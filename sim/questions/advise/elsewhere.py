"""Whether a verdict holds at other tables."""

import contextlib

from ...model.order import Move
from ...model.position import Position
from ...policies.builtin import DEFAULT_BIDDER
from ...policies.sides import STRONG, TABLES
from .advisor import Advisor
from .options import Check
from .reading import NoLayoutError
from .result import Advice

_POINT_COUNTS = ("cautious", "bold")


class Checker:
    """`in_full` asks at the advisor's own precision, and at tables of two point counts too."""

    def __init__(self, advisor: Advisor, in_full: bool) -> None:
        self._home, self._in_full = advisor, in_full
        self._advisors: dict[tuple[str, int], Advisor] = {}

    def _advisor(self, name: str, seat: int) -> Advisor:
        if (name, seat) not in self._advisors:
            home = self._home
            table = home.table.elsewhere(name, seat)
            effort = home.effort if self._in_full else home.effort.for_a_check()
            there = Advisor(table, home.rules, home.seed, effort, home.runner.quiet(), home.judging)
            same = there.lineup(seat).table == home.lineup(seat).table
            self._advisors[name, seat] = home if same else there
        return self._advisors[name, seat]

    def _check(self, name: str, advice: Advice, position: Position) -> Check:
        advisor = self._advisor(name, position.seat)
        home = advisor is self._home
        there = advice if home else advisor.answer(position, why=False)
        if there.partial and not home:
            advisor.runner.halt()
        (advised,) = (option for option in there.options if option.option == advice.best.option)
        close = bool({*there.too_close} - {*there.best.same_as})
        bidder = DEFAULT_BIDDER if name == STRONG else name
        return Check(name, bidder, there.best.option, advised.behind_best, close, home)

    def answer(self, position: Position, against: Move | None = None) -> Advice:
        """The answer, with what becomes of its best option at other tables."""
        advice = self._home.answer(position, against=against)
        advice._in_full = self._in_full
        if not advice.partial:
            advice.partial = True
            with self._home.runner.until_stopped():
                for name in (*_POINT_COUNTS * self._in_full, *TABLES):
                    # Forgotten cards can fit too rarely at another table.
                    with contextlib.suppress(NoLayoutError):
                        advice.robust.append(self._check(name, advice, position))
                advice.partial = False
        return advice
