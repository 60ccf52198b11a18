import json
import math

import pytest

from sim import ALONE, CALL, PASS, USUAL, bidder, cardsets, match, study

BASIC = {"bidder": "points", "player": "basic", "seed": 1}


def seated(rule, seat, otherwise):
    """A bidder that follows a rule for round one."""
    answers = {"pass": PASS, "call": CALL, "alone": ALONE}
    whens = [(compile(clause.when, "when", "eval"), clause.option) for clause in rule.clauses]

    def follows(view):
        if (view.seat, view.round) != (seat, 1):
            return USUAL
        names = vars(cardsets) | view._asdict()
        return answers[
            next((option for when, option in whens if eval(when, names)), rule.otherwise)
        ]

    return bidder(follows, compile=False, otherwise=otherwise)


@pytest.mark.slow
def test_a_rule_seated_as_a_bidder_loses_what_it_states():
    """`solved` is all but the best choice for each hand, at its own table."""
    rule = study(2, rule=True, table="strong", seed=1).rule
    played = match(seated(rule, 2, "solved"), "solved", deals=300_000, seed=2)
    reached = (played.rows().eval("maker_1 * round_1").fillna(0) != 1).mean()
    loss, error = -2 * played.points.mean / reached, 2 * played.points.stderr / reached
    assert rule.loss.mean == pytest.approx(
        loss, abs=0.005 + 3 * math.hypot(error, rule.loss.stderr)
    )
    assert 0.01 < rule.loss.mean < rule.plain_loss.mean / 4


def test_a_rule_for_any_suit_is_short_and_its_clauses_are_conditions(command):
    flags = [
        "--seat",
        1,
        "--round",
        2,
        "--suit",
        "any",
        "--rule",
        "-n",
        20_000,
        "--seed",
        1,
        "--json",
    ]
    found = json.loads(command("study", *flags, "--bidder", "points", "--player", "basic").stdout)
    rule, options = found["rule"], {option["option"] for option in found["options"]}
    assert options == {"pass", "next", "next alone", "green", "green alone"}
    assert 1 <= len(rule["clauses"]) <= 4
    assert {rule["otherwise"], *(clause["option"] for clause in rule["clauses"])} <= options
    assert rule["loss"]["high"] < rule["plain_loss"]["low"] / 2
    first = rule["clauses"][0]
    assert not {*"&_=<>("} & {*rule["words"]}
    kept = study(1, round=2, suit="any", where=first["when"], deals=5000, **BASIC)
    assert kept.share.mean == pytest.approx(first["share"], abs=0.08)
    assert first["option"] in (kept.best.option, *kept.too_close)


def test_the_better_green_is_the_longer():
    where = "count(in_green & TRUMP) == 5 and count(in_green & BOWERS) == 2"
    found = study(1, "9h", round=2, suit="any", where=where, deals=2000, **BASIC)
    assert (found.best.option, found.best.points.mean > 3.5) == ("green alone", True)


def test_a_barred_suit_is_a_pass():
    asked = {"round": 2, "suit": "any", "rules": "must-hold-trump", "deals": 500}
    assert study(1, where="trumps == 0", **asked, **BASIC).gains["next"].high == 0


def test_a_rule_for_the_discard_finds_the_singleton():
    asked = {"bids": "pass pass pass order", "rule": True, "deals": 20_000, "bidder": "points"}
    first, second = study(4, table=["basic", "random"], seed=1, **asked).tables
    assert "singleton" in first.rule.clauses[0].words
    assert first.rule.loss.high < first.rule.plain_loss.low
    assert (first.rule.first_behind, second.rule.first_behind.high < 0.05) == (None, True)


def test_a_rule_for_a_later_card_keeps_to_the_cards_tried():
    tries = {"high": "highest(legal)", "low": "lowest(legal)"}
    asked = {"bids": "pass order", "trick": 2, "where": "last", "try_": tries, "deals": 10_000}
    rule = study(3, rule=True, **asked, **BASIC).rule
    assert {rule.otherwise, *(clause.option for clause in rule.clauses)} == {*tries}
    assert rule.loss.low < rule.plain_loss.mean / 2
