"""The smaller tasks: hints, drills, the hands of a chart's cell, and warming up."""

import functools
from typing import Any

from ...engine.game.auction import candidate_trump
from ...model.cards import SUITS, UPCARDS, cards_in, sorted_for, spelt, trump_letter
from ...model.errors import EuchreError
from ...model.game import GameDeal, Score
from ...model.parse.cards import read_rank, read_upcard
from ...model.parse.numbers import read_seed
from ...model.parse.rules import read_rule_words
from ...model.position import Position
from ...model.rules import Rules, has_joker
from ...policies.lineup import Lineup
from ...policies.sides import STRONG
from ...policies.table import Table
from ...questions.chart.cells import hands_by_kind
from ...questions.study.decision import SUIT_CANDIDATES, read_colour
from ...run.chunks import Runner
from ...table.coach import Coach
from ...table.computer import Computer
from ...table.drill import Drill, missed_in
from ...table.learner import Marksheet
from ..felt import felt_for, hand_so_far
from ..opponents import seated_against, try_opponents
from .answers import answer_task, for_the_page, so_far_if_stopped
from .worker import Channel

_MOST_LISTED = 48


@functools.lru_cache(8)
def _coach(lineup: Lineup, line: Channel) -> Coach:
    """Its seed is its own: a table's would give the cards away."""
    runner = Runner(line.threads, False, line)
    return Coach(Table.of_game(lineup), lineup.rules, read_seed(None), runner)


def hint_task(
    opponents: str,
    people: frozenset[int],
    position: Position,
    deal: GameDeal,
    score: Score,
    line: Channel,
) -> dict[str, Any]:
    coach = _coach(seated_against(opponents, position.rules, people), line)
    return for_the_page(so_far_if_stopped(lambda: coach.hint(position, deal, score)))


def drill_task(
    kind: str, seed: int, missed: dict[str, int], about: str | None, move: str | None, line: Channel
) -> dict[str, Any]:
    """The same seed sets the same decision again, to mark the answer."""
    lineup = seated_against("learned", Rules(), frozenset())
    coach = Coach(Table.of_game(lineup), lineup.rules, seed, Runner(1, False, line))
    (marks := Marksheet()).note("drills", missed_in(kind), missed)
    drill = Drill(kind, 1, Computer(lineup, seed), coach, marks, about)
    view = drill.next_decision()
    told = {
        "seed": seed,
        "felt": felt_for(view),
        "so_far": hand_so_far(view),
        "ask": view.position.keywords() | {"table": STRONG},
    }
    if move is None:
        return told
    marked = drill.answer(move)
    told |= {"cost": marked.cost.mean, "marked": marked.told(True), "missed": drill.missed}
    return told | {"advice": for_the_page(marked.advice)}


def cell_task(
    seat: int,
    round: int,
    up: str,
    suit: str | None,
    rules: str,
    kind: tuple[str, int, int],
    _: Channel,
) -> dict[str, Any]:
    """An even spread of the hands of one kind, with hearts up."""
    house, turn = read_rule_words(rules), 4 * (round - 1) + seat - 1
    upcard = UPCARDS[4 * read_rank(up, has_joker(house)) + SUITS.index("h")]
    upcard = read_upcard(upcard, house, upcard.suit)
    trump = candidate_trump(1 << upcard.place, SUIT_CANDIDATES[read_colour(suit, round, house)][0])
    for each, hands in hands_by_kind(upcard, trump, turn, house).items():
        if (each.trump, each.side_aces, each.suits) == kind:
            some = hands[:: -(-len(hands) // _MOST_LISTED)]
            listed = [spelt(sorted_for(cards_in(hand), trump)) for hand in some]
            return {
                "up": str(upcard),
                "trump": trump_letter(trump),
                "count": len(hands),
                "hands": listed,
            }
    raise EuchreError("No hand is of that kind: choose a cell of the chart.")


def warm_advice(line: Channel) -> dict[str, Any]:
    asked = {"hand": "Jh Qh Ac 9c Ts", "up": "9h", "seat": 1, "deals": 200}
    for more in ({}, {"bids": "order", "score": "9-9"}):
        answer_task("advise", asked | more, False, line)
    return {}


def warm_tables(_: Channel) -> dict[str, Any]:
    """What this compiles, the server then loads from the cache without holding up a request."""
    try_opponents()
    return {}
