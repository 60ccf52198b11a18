import json
import math

import pytest

from sim import Simulation
from sim.engine.game.endings import CELL_AXES
from sim.policies.lineup import Lineup
from sim.results.stored_tally import tally_as_dict, tally_from_dict
from sim.results.tally import Size, tally
from sim.run.chunks import Folded, Runner


def stored(size):
    lineup = Lineup.read("canadian", "cautious", "basic")
    run = tally([lineup], size, 1, Runner(1))
    return lineup, run, json.loads(json.dumps(tally_as_dict(run.total)))


def without(data, name):
    kept = {a: {b: n for b, n in row.items() if b != name} for a, row in data["products"].items()}
    return data | {"products": {a: row for a, row in kept.items() if a != name}}


def loaded(lineup, run, data, unit):
    again = Folded(tally_from_dict(data, lineup.rules, unit), run.done)
    return Simulation(lineup, 1, again, unit, None)


@pytest.mark.parametrize("name", ["euchre", "stuck", "dealer_points"])
def test_hands_stored_before_a_measure_existed_have_it_exactly(name):
    lineup, run, data = stored(Size(3000, "hands"))
    whole, older = (loaded(lineup, run, each, "hands") for each in (data, without(data, name)))
    assert older.to_dict() == whole.to_dict()
    assert whole.to_dict() == Simulation(lineup, 1, run, "hands", None).to_dict()


def test_games_stored_before_a_measure_existed_have_its_mean_and_claim_no_more():
    lineup, run, data = stored(Size(300, "games"))
    whole = loaded(lineup, run, data, "games")
    assert loaded(lineup, run, without(data, "stuck"), "games").to_dict() == whole.to_dict()
    older = loaded(lineup, run, without(data, "dealer_points"), "games")
    assert (older.dealer_points.mean, older.rates) == (whole.dealer_points.mean, whole.rates)
    assert math.isnan(older.dealer_points.stderr)
    again = tally_from_dict(without(data, "dealer_points"), lineup.rules, "games")
    json.dumps(tally_as_dict(again), allow_nan=False)


def test_hands_stored_before_an_axis_existed_are_at_its_first_value():
    lineup, run, data = stored(Size(3000, "hands"))
    whole = loaded(lineup, run, data, "hands")
    del data["cells"][CELL_AXES[-1]]
    older = loaded(lineup, run, data, "hands")
    assert older.by("seat").equals(whole.by("seat"))
    assert set(older.by("suit").suit) == {"ordered", "next"}
