import collections
import re

import pytest

from sim import Rules
from sim.policies.lineup import Lineup
from sim.policies.table import Table
from sim.run.chunks import Runner
from sim.table.coach import Coach
from sim.table.computer import Computer
from sim.table.drill import Drill, missed_in
from sim.table.learner import Marksheet
from sim.web.felt import hand_so_far


def drill_of(kind, marks=None, seed=1):
    lineup = Lineup.read(None, None, None)
    coach = Coach(Table.of_game(lineup), Rules(), seed, Runner(1))
    return Drill(kind, 100, Computer(lineup, seed), coach, marks or Marksheet())


def best_in(drill):
    view = drill.next_decision()
    return view, drill._deals.advice(drill._open[0], view.legal[0]).best.option


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["call", "lead", "follow"])
def test_every_seat_gets_its_share(kind):
    drill, seats = drill_of(kind), collections.Counter()
    for _ in range(4):
        view, best = best_in(drill)
        seats[view.seat] += 1
        assert kind == "call" or bool(view.position.play.trick) == (kind == "follow")
        assert drill.answer(best).told(False).endswith("Right.")
    assert seats == {1: 1, 2: 1, 3: 1, 4: 1}


def test_a_missed_idea_comes_back_until_it_is_answered():
    drill = drill_of("discard", marks := Marksheet(), seed=2)
    position = drill.next_decision().position
    trump = position.sorted_hand[0]
    marked = drill.answer(trump)
    assert marked.told(False).startswith(f"You chose to discard {trump}. That costs")
    assert (marked.advice.reason.against, marked.advice.reason.kind) == (str(trump), "keep-trump")
    assert marks.of("drills", missed_in("discard")) == {"keep-trump": 1}
    marked = drill.answer(best_in(drill)[1])
    assert marked.again == "keep-trump"
    assert "missed one on keeping trump" in marked.told(False)
    assert [drill.answer(best_in(drill)[1]).again for _ in range(2)] == [None, None]


def test_a_decision_is_shown_with_the_upcard_the_bids_your_discard_and_the_tricks():
    drill = drill_of("follow")
    while not ((view := drill.next_decision()).position.discard and view.order.takers):
        drill.answer(best_in(drill)[1])
    (told, *tricks), position = hand_so_far(view), view.position
    assert told.startswith(f"You deal, and the {position.up.symbol} is up. Left ")
    assert told.endswith(f"You discard the {position.discard.symbol}.")
    gathered = position.played[: -len(position.play.trick)]
    assert re.findall(r"\w+[♣♠♦♥]", " ".join(tricks)) == [card.symbol for card in gathered]
