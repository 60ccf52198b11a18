import sys

import pytest

from sim import EuchreError, match, tune
from sim.engine.game.contracts import duplicate_points
from sim.policies.bidding.counting import bid_by_count
from sim.policies.lineup import Lineup
from sim.policies.parse import read_count_file
from sim.questions.tune.search import Scorer
from sim.run.chunks import Runner

QUICK = {"player": "basic", "seed": 1}


@pytest.mark.parametrize("rules", ["redeal", "stick,canadian,lone-euchre=4"])
def test_stored_contracts_score_a_count_exactly_as_a_match_does(rules):
    scorer = Scorer(Lineup.read(rules, "bold,guide", "learned"), 3000, 1, Runner(2))
    (lead,) = scorer.leads([read_count_file("cautious")])
    assert lead == pytest.approx(
        match("cautious", "guide", deals=3000, rules=rules, seed=1).points.mean
    )


@pytest.mark.slow
def test_tuning_mends_a_poor_count_and_writes_a_file_that_plays_the_same(tmp_path):
    out = tmp_path / "better.toml"
    result = tune(
        "cautious", out=out, whole=True, by_seat=True, deals=30_000, generations=25, **QUICK
    )
    assert result.gain.low > 0.03
    assert result.gain.mean == pytest.approx(result.after.mean - result.before.mean)
    assert all(value == round(value) for value in result.values.values())
    assert read_count_file(out).values == result.values
    assert result.after == match(out, "solved", deals=30_000, player="basic", seed=2).points
    assert len(bid_by_count.signatures) == len(duplicate_points.signatures) == 1


def test_a_seed_gives_one_tuning_on_any_threads():
    one, five = (
        tune("bold", deals=2000, generations=3, threads=n, **QUICK).to_dict() for n in (1, 5)
    )
    assert one == five


def test_the_file_being_tuned_is_never_replaced(tmp_path):
    (tmp_path / "mine.toml").write_text(read_count_file("points").as_toml("mine"))
    with pytest.raises(EuchreError, match="another name"):
        tune(tmp_path / "mine.toml", out=tmp_path / "mine.toml")


def test_a_missing_extra_gets_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "cma", None)
    with pytest.raises(EuchreError, match=r"pip install \"\.\[tune\]\""):
        tune("points")


@pytest.mark.parametrize("other", ["points", "guide", "cautious", "bold"])
def test_the_shipped_count_is_in_whole_numbers_and_beats_the_others(other):
    assert all(value == round(value) for value in read_count_file("tuned").values.values())
    assert match("tuned", other, deals=300_000, seed=77).points.low > 0


def test_setting_a_key_that_is_in_the_file_leaves_its_overrides():
    count = read_count_file("points").with_value("side.next.ace", 1)
    assert count.with_value("side.ace", 9).values == {**count.values, "side.ace": 9}
