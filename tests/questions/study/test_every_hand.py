import json
import math

import numpy as np
import pytest

from sim import EuchreError, advise, study

BASIC = {"bidder": "points", "player": "basic", "seed": 1}


@pytest.fixture(scope="module")
def every():
    return study(2, "Td", by="hand", deals=33_649 * 120, **BASIC)


def test_every_hand_has_a_row_with_its_features(every):
    frame = every.frame.set_index("hand")
    assert (len(frame), frame.index.is_unique, {*frame.n}) == (math.comb(23, 5), True, {120})
    row = frame.loc["Ac Js Jd 9d Jh"]
    assert [*row[["trump", "trumps", "side_aces", "green_jacks", "suits"]]] == ["R L 9", 3, 1, 1, 3]
    assert row.call == frame.loc["Jc As Jd 9d Jh"].call
    assert frame.share.sum() == pytest.approx(1)
    assert frame.share @ frame.call_over_pass == pytest.approx(every.gains["call"].mean, abs=0.07)
    assert "Go alone with the top" in str([text.get_text() for text in every.plot().axes[0].texts])


def test_its_intervals_cover_the_advice_on_each_hand(every):
    missed = []
    for place in np.random.default_rng(1).choice(len(every.by), 40).tolist():
        group = every.by[place]
        advice = advise(group.keys["hand"], "Td", 2, deals=4000, reading="exact", **BASIC)
        theirs = {option.option: option.points for option in advice.options}
        for option in group.options:
            other = theirs[{"call": "d", "alone": "d alone"}.get(option.option, "pass")]
            missed += [
                abs(option.points.mean - other.mean)
                > math.hypot(option.points.margin, other.margin)
            ]
            assert sum(option.fates.values()) == pytest.approx(1)
    assert 0 < sum(missed) < 0.13 * len(missed)


def test_a_hand_that_would_have_ordered_is_still_valued_in_round_two(command):
    flags = ["--seat", 1, "--up", "9h", "--round", 2, "--suit", "any", "--by", "hand", "-n", 9000]
    flags += [
        "--where",
        "count(hand & NEXT) == 4 or trumps == 5",
        "--bidder",
        "guide",
        "--player",
        "basic",
    ]
    runs = [command("study", *flags, "--seed", 1, "--json", "--threads", n).stdout for n in (1, 3)]
    groups = {group["hand"]: group for group in json.loads(runs[0])["by"]}
    assert runs[0] == runs[1]
    assert (len(groups), {group["deals"] for group in groups.values()}) == (19 + 21, {225})
    assert groups["Ah Kh Qh Jh Th"]["share"]["mean"] == 0


def test_cards_are_valued_by_hand_too():
    asked = {"bids": "order", "where": "trumps == 4", "try_": "top=highest(hand)", **BASIC}
    frame = study(1, "9h", by="hand", deals=30_000, **asked).frame
    assert {"usual", "top", "top_over_usual"} <= {*frame.columns}
    assert ({*frame.trumps}, frame.n.nunique()) == ({4}, 1)


def test_it_takes_no_other_key():
    with pytest.raises(EuchreError, match="leave out the other keys"):
        study(1, by="hand,trumps")
