import collections

import pytest

from sim import simulate
from sim.engine.game import order
from sim.model.order import Phase
from sim.records.replay import story_in

# At most one seat of each team sits out.
EVERY_OUT = [{*ours, *theirs} for ours in ((), (0,), (2,)) for theirs in ((), (1,), (3,))]


@pytest.mark.parametrize("out", EVERY_OUT)
@pytest.mark.parametrize("leader", range(4))
def test_a_trick_goes_clockwise_over_any_seats_that_sit_out(out, leader):
    bits, around = sum(1 << seat for seat in out), [(leader + step) % 4 for step in range(4)]
    playing = [seat for seat in around if seat not in out]
    assert (order.first_playing(leader, bits), order.trick_size(bits)) == (playing[0], len(playing))
    assert order.picks_up(0, bits) == (3 not in out)
    for step, seat in enumerate(around):
        later = [other for other in around[step + 1 :] if other not in out]
        assert order.playing_after(seat, step, bits).bit_count() == len(later)


@pytest.mark.parametrize("rules", ["redeal", "stick,loner-lead=loner"])
def test_the_model_gives_each_turn_to_the_seat_that_the_engine_did(rules):
    run = simulate(300, bidder="random,never", player="random", rules=rules, seed=1)
    for row in run.rows().itertuples():
        story = story_in(row, run.rules)
        phases = collections.Counter(turn.before.order.phase for turn in story.turns())
        assert story.order.phase is Phase.ENDED
        assert phases[Phase.DISCARDING] == isinstance(row.discard, str)
        assert all(turn.move in turn.position.moves() for turn in story.turns())
