"""The function behind `advise`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, overload

from ...model.errors import EuchreError
from ...model.parse.cards import CardsLike
from ...model.parse.moves import read_named_move
from ...model.parse.numbers import read_seed
from ...model.parse.position import read_position
from ...model.parse.rules import RulesLike, read_rules
from ...model.parse.spreadsheets import read_positions
from ...model.parse.texts import PathLike
from ...policies.parse import Policies
from ...policies.sides import TableLike
from ...policies.table import Table
from ...results.result import finished
from ...run.chunks import Runner
from ...run.progress import Watcher
from ...run.stopping import Signal
from .advisor import Advisor
from .batch import answer_all
from .effort import Effort
from .elsewhere import Checker
from .result import Advice, Answers

if TYPE_CHECKING:
    import pandas as pd


@overload
def advise(hand: CardsLike, up: str, seat: int | str, **keywords: Any) -> Advice: ...
@overload
def advise(*, file: "PathLike | pd.DataFrame", **keywords: Any) -> Answers: ...
def advise(  # type: ignore[misc]
    hand: CardsLike | None = None,
    up: str | None = None,
    seat: int | str | None = None,
    *,
    round: int | str | None = None,
    bids: str | Iterable[str] | None = None,
    discard: str | None = None,
    played: CardsLike | None = None,
    score: str | tuple[int, int] | None = None,
    hands_left: int | str | None = None,
    against: str | None = None,
    file: "PathLike | pd.DataFrame | None" = None,
    deals: float | str | None = None,
    precision: float | str | None = None,
    robust: bool = False,
    table: TableLike = None,
    reading: str | None = None,
    bidder: Policies = None,
    player: Policies = None,
    rules: RulesLike = None,
    seed: int | str | None = None,
    threads: int | str | None = None,
    progress: Watcher = True,
    stop: Signal | None = None,
    client: Any = None,
) -> Advice | Answers:
    """Value every legal option on the same deals, the hidden cards drawn to fit what was seen.

    `hand` is the five cards dealt. Without `bids`, everyone before this turn has passed. The run
    is `deals` long, or long enough that each option's gap to the best is known to `precision`.
    Given a `score` (ours first), options are ranked by the chance of winning the game.

    The `reason` sets the best option against the next that differs, or the move in `against`.

    `table` is who the three others are: `club` unless it is given, or `reading` is `exact`. The
    verdict is checked at the other built-in tables, and with `robust` at full precision.

    `file` is a CSV file or a DataFrame with a position in each row, under these same names. Any of
    them given here fills in for a row that has none.
    """
    given: dict[str, Any] = {"hand": hand, "up": up, "seat": seat, "round": round, "bids": bids}
    given |= {"discard": discard, "played": played, "score": score, "hands_left": hands_left}
    if hasattr(hand, "columns") and file is None:
        file, given["hand"] = given["hand"], None
    house, effort, seed = read_rules(rules), Effort.read(deals, precision), read_seed(seed)
    position = read_position(house, **given) if file is None else None
    if against is not None and position is None:
        raise EuchreError("--against names a move in one position: leave it out with --file.")
    rival = None if against is None or position is None else read_named_move(against, position)
    entries = [] if file is None else read_positions(file, house, given)

    seated = Table.read(table, bidder, player, reading)
    with Runner.open(threads, progress, stop, client) as runner:
        advisor = Advisor(seated, house, seed, effort, runner)
        if position is None:
            return finished(answer_all(entries, seated, advisor, robust), runner)
        return finished(Checker(advisor, robust).answer(position, rival), runner)
