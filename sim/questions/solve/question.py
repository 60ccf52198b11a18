"""The function behind `solve`."""

from collections.abc import Sequence
from typing import Any

from ...model.errors import EuchreError
from ...model.parse.cards import CardsLike
from ...model.parse.deals import read_open_deal, read_open_deals
from ...model.parse.numbers import read_seed
from ...model.parse.rules import RulesLike, read_rules
from ...model.parse.texts import PathLike
from ...policies.lineup import Lineup
from ...results.result import finished
from ...run.chunks import Folded, Runner
from ...run.progress import Watcher
from ...run.stopping import Signal
from .result import Solution
from .solving import SolvedDeal, solve_deal


def solve(
    *hands: CardsLike | Sequence[CardsLike],
    trump: str | None = None,
    maker: int | str | None = None,
    alone: bool = False,
    defender: int | str | None = None,
    leader: int | str | None = None,
    played: CardsLike | None = None,
    file: PathLike | None = None,
    rules: RulesLike = None,
    seed: int | str | None = None,
    threads: int | str | None = None,
    progress: Watcher = True,
    stop: Signal | None = None,
) -> Solution:
    """Solve the hands of seats 1 to 4 at the first lead, or each deal in a JSON Lines `file`.

    For a later point, give the cards `played` since, or shorter hands and their `leader`.
    `defender` is a seat that defends alone.
    """
    house = read_rules(rules)
    if file is None:
        four: Any = hands[0] if len(hands) == 1 else hands
        deals = [read_open_deal(four, trump, maker, house, alone, leader, played, defender)]
    elif hands or any((trump, maker, alone, leader, played, defender)):
        raise EuchreError("Give either four hands and their contract, or --file, not both.")
    else:
        deals = read_open_deals(file, house)
    seed_used, lineup = (
        read_seed(0 if seed is None else seed),
        Lineup.read(house, "never", "random"),
    )

    def some(first: int, count: int) -> list[SolvedDeal]:
        return [solve_deal(deal, house) for deal in deals[first : first + count]]

    def result(run: Folded[list[SolvedDeal]]) -> Solution:
        return Solution(lineup, seed_used, run.total[: run.done], run.interrupted)

    with Runner.open(threads, progress, stop) as runner:
        run = runner.fold(
            some, list.__iadd__, list[SolvedDeal](), range(len(deals)), "deals", so_far=result
        )
        return finished(result(run), runner)
