import dataclasses
import itertools
import json
import math
import re

import numpy as np
import pytest

from sim import EuchreError, Rules, fit, simulate
from sim.model.cards import bits
from sim.model.game import GameDeal, GameRecord
from sim.model.seats import AROUND
from sim.policies.bidding.score.stakes import stakes_at
from sim.policies.builtin import named_people, preset_text
from sim.policies.lineup import Lineup
from sim.policies.people.model import People
from sim.questions.advise.packing import move_chances
from sim.questions.fit.hands import RecordedDeal
from sim.questions.fit.likelihood import as_weights
from sim.questions.fit.question import distinct_games, sample_of
from sim.records.egn.writing import game_data, write_document
from sim.records.reading import read_records
from sim.records.replay import story_in
from sim.run.chunks import Runner
from sim.training.firmness import MOVE_KINDS, expected_losses, firmer, firmness, valued_decisions
from tests.records.test_egn import SHARED, needs_shared

pytestmark = pytest.mark.slow

STICK = Rules(stick_the_dealer=True)


def recorded(folder, deals, people):
    """As people record games: with no hands, and no discard."""
    rows = simulate(deals, bidder=people, player=people, rules=STICK, seed=3).rows().itertuples()
    stories = [
        dataclasses.replace(story_in(row, STICK), hands=((),) * 4, discard=None) for row in rows
    ]
    for start in range(0, deals, 100):
        played = tuple(GameDeal.of(n % 4, story) for n, story in enumerate(stories[start:][:100]))
        write_document(game_data(GameRecord(AROUND, STICK, played)), folder / f"{start}.egn")
    return sorted(folder.glob("*.egn"))


def test_a_known_policy_gets_its_numbers_back(tmp_path):
    odd = {"bid.lean.round_one.4": -1.2, "play.value.follow": 0.1, "play.habit.lead_side_ace": 1.5}
    truth = {**named_people("club").values, **odd}
    (known := tmp_path / "known.toml").write_text(People("", truth).as_toml(""))
    found = fit(recorded(tmp_path, 400, known), seed=1)
    errors = np.array(
        [(found.values[key].mean - truth[key]) / found.values[key].stderr for key in truth]
    )
    assert np.abs(errors).max() < 4
    assert np.mean(errors**2) < 2
    fitted, club, uniform = found.likelihood.values()
    assert fitted.mean > club.mean > uniform.mean
    assert found.gain.low > 0


def test_the_command_writes_people_who_can_sit_at_a_table(command, tmp_path):
    files = recorded(tmp_path, 20, "club")
    told = json.loads(command("fit", *files, *files, "--json", "--plot", "fit.png").stdout)
    assert (told["deals"], told["out"]) == (20, "people.toml")
    assert told["likelihood"]["fitted"]["n"] == told["decisions"] > 200
    run = command("match", "people.toml", "random+random", "-n", 500, "--json")
    assert json.loads(run.stdout)["sides"][0] == "people.toml+people.toml"


def test_the_fit_uses_the_chances_that_the_engine_plays_by():
    rows = simulate(6, bidder="club", player="club", rules=STICK, seed=1).rows().itertuples()
    stories = [story for row in rows if not (story := story_in(row, STICK)).contract.alone]
    sample = sample_of(
        [RecordedDeal(story, stakes_at(STICK, None)) for story in stories], 1, Runner(1)
    )
    logs = sample.log_likelihoods(as_weights(named_people("club").values))[0]
    lineup, expected = Lineup.read(STICK, "club", "club"), np.zeros((len(stories), 4))
    for number, story in enumerate(stories):
        layout = np.array([[*map(bits, story.hands), 0]], np.int32)
        for turn in story.turns():
            chance = move_chances(turn.position, lineup, 1, layout)[turn.move]
            expected[number, turn.seat - 1] += math.log(chance)
    assert logs == pytest.approx(expected.ravel(), abs=0.01)


def test_one_deal_is_too_few(tmp_path):
    with pytest.raises(EuchreError, match="from 2 to 20,000 deals"):
        fit(recorded(tmp_path, 1, "club"))


@needs_shared
def test_club_is_the_fit_to_the_recorded_games_made_firmer():
    found = fit([*sorted(SHARED.glob("*.eg*")), SHARED / "league-night.emn"], seed=1)
    assert (found.deals, len(found.errors)) == (114, 1)
    assert "club was made from" in str(found)
    stated = re.search(r"are ([\d.]+) times .* cards (\d\.\d+)", preset_text("club"), re.DOTALL)
    people = People("", {key: value.mean for key, value in found.values.items()})
    for kind, times in zip(MOVE_KINDS, stated.groups(), strict=True):
        people = firmer(people, kind, float(times))
    assert people.values == pytest.approx(named_people("club").values, abs=0.03)


@needs_shared
def test_club_loses_about_as_much_as_the_recorded_players_did():
    games, club = distinct_games([read_records(SHARED / "league-night.emn")]), named_people("club")
    decisions = [*itertools.chain(*valued_decisions(games, club, 1, Runner(2)))]
    lost = sum(each.lost for each in decisions)
    assert 0.65 < sum(expected_losses(club, decisions)) / lost < 1.4
    assert firmness(firmer(club, "play", 0.5), "play", decisions) > 1.4
