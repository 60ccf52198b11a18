"""Who sat at a game against the computer. EGN has no place for that, so the title holds it."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ..model.game import GameRecord
from ..model.seats import AROUND
from ..policies.builtin import BIDDERS, PLAYERS
from ..policies.lineup import Lineup
from ..policies.parse import fewest

TITLE_FORMAT, _LONGEST_TITLE = 1, 128
_PRACTICE = re.compile(r"euchre-sim practice (\d{1,4}): seed (\d{1,19}); (\S+); (\S+)(; same)?")
_SERVED = re.compile(r"euchre-sim table(?:: seed \d+)?; (\S+); (\S+); people in chairs ([1-4 ]+)")
OWN = "own"  # for policies that are not built in: a saved game never names a file to run


class Opponents(NamedTuple):
    """The computer's policies, as the flags take them, and the chairs that people had."""

    bidder: str
    player: str
    people: list[int]


class PracticeTitle(NamedTuple):
    format: int
    seed: str
    company: Opponents
    same_dealer_redeals: bool


def _built_in(names: str) -> str:
    known = all(re.sub(r":\w+$", "", name) in BIDDERS | PLAYERS for name in names.split(","))
    return names if known else OWN


def names_for(people: Collection[int]) -> tuple[str, ...]:
    """A practice game tells its people from the computer by these names."""
    first = min(people)
    return tuple(
        f"Person {chair + 1}" if chair in people and chair != first else AROUND[chair - first]
        for chair in range(4)
    )


def people_named(names: Sequence[str]) -> list[int]:
    return [c for c, name in enumerate(names) if name in (AROUND[0], f"Person {c + 1}")] or [0]


def title_for(lineup: Lineup, seed: int) -> str:
    lists = [
        ",".join(fewest([one.name for one in kind])) for kind in (lineup.bidders, lineup.players)
    ]
    start = f"euchre-sim practice {TITLE_FORMAT}: seed {seed}"
    end = "; same" * (lineup.rules.redeal_by == "same")
    room = (_LONGEST_TITLE - len(start + end)) // 2 - 2
    return "; ".join([start, *(_built_in(n) if len(n) <= room else OWN for n in lists)]) + end


def served_title(company: Opponents, seed: int | None) -> str:
    start = "euchre-sim table" + f": seed {seed}" * (seed is not None)
    chairs = " ".join(str(chair + 1) for chair in company.people)
    return f"{start}; {company.bidder}; {company.player}; people in chairs {chairs}"


def practice_title(game: GameRecord) -> PracticeTitle | None:
    if not (found := _PRACTICE.fullmatch(game.title)):
        return None
    company = Opponents(_built_in(found[3]), _built_in(found[4]), people_named(game.names))
    return PracticeTitle(int(found[1]), found[2], company, bool(found[5]))


def people_at(game: GameRecord) -> list[int]:
    """The chairs that no program had."""
    company = company_at(game)
    return company.people if company else [c for c in range(4) if c not in game.bots]


def company_at(game: GameRecord) -> Opponents | None:
    if found := _SERVED.fullmatch(game.title):
        people = [int(chair) - 1 for chair in found[3].replace(" ", "")]
        return Opponents(_built_in(found[1]), _built_in(found[2]), people)
    return title.company if (title := practice_title(game)) else None
