"""How near `solved` is to an equilibrium, under both rules and on fresh deals.

    python benchmarks/equilibrium.py [SECTION ...]

The sections are leads, sampler, reply, flaw and agreement. Together they take about half an hour.
"""

import random
import statistics
import sys
import tempfile
from pathlib import Path

import numpy as np

from sim import CALL, PASS, Estimate, Rules, advise, match, simulate
from sim.compiling.structs import Array
from sim.model.parse.numbers import read_threads
from sim.model.parse.rules import read_rules
from sim.policies.bidding.solved import SOLVED_RULES
from sim.policies.bidding.table import bid_table_bidder, read_bid_table
from sim.policies.builtin import BIDDERS
from sim.policies.lineup import Lineup
from sim.policies.policy import PRESETS
from sim.records.replay import positions_in
from sim.results.estimate import Term, share
from sim.results.tally import Size, tally
from sim.run.chunks import Runner
from sim.training.bidding import learn_values
from sim.training.call_values import best_entries

TRAINING_SEED, PICKING_SEED, SEED = 2024, 2025, 2026
REPLY_DEALS, FLAW_DEALS, JUDGING_DEALS, SAMPLER_DEALS = "40M", "15M", 2_000_000, 12_000
MARGINS = (0.0, 0.03, 0.06, 0.12)
FLAW = 0.02
TEAMS = ("seats 1 and 3", "seats 2 and 4")
TURNS, PRECISION, CLOSE = 1000, 0.02, 0.05


def written(points: Estimate) -> str:
    return f"{points.mean:+.4f} ± {points.margin:.4f}"


def leads(rules: Rules) -> None:
    for rival in (name for name in BIDDERS if name != "solved"):
        points = match("solved", rival, deals=JUDGING_DEALS, rules=rules, seed=SEED).points
        print(f"solved over {rival}: {written(points)}")


def sampler(rules: Rules) -> None:
    run = match("solved", "points", player="sampler", deals=SAMPLER_DEALS, rules=rules, seed=SEED)
    print(f"solved over points, sampler playing every card: {written(run.points)}")


def gain(
    new: Array, old: Array, team: int, rules: Rules, seed: int = SEED, deals: int = JUDGING_DEALS
) -> Estimate:
    """What a team gains by changing its table, while the other team keeps the old one."""
    before, after = (bid_table_bidder("", entries, rules) for entries in (old, new))
    seatings = ([before, after] if team else [after, before], [before])
    lineups = [Lineup.read(rules, seating, None) for seating in seatings]
    run = tally(lineups, Size(deals, "hands"), seed, Runner(read_threads(None)))
    sign = 1 if team else -1
    terms = [Term((0, "dealer_points"), weight=sign), Term((1, "dealer_points"), weight=-sign)]
    return run.total.moments.estimate(terms)


def replies(entries: Array, rules: Rules, deals: str) -> list[Estimate]:
    """Each team's gain from a reply that is trained from nothing.

    A new network has errors of its own, which would hide a small gain. So the reply keeps the old
    choice unless its own is better by a margin, and the margin is picked on a third set of deals.
    """
    rival = bid_table_bidder("rival", entries, rules)
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / "reply.npz"
        values, _ = learn_values(out, deals, rules=rules, against=rival, seed=TRAINING_SEED)
    chosen = np.where(entries & 3 == PASS, PASS, entries)
    lead = values.max(axis=-1) - np.take_along_axis(values, chosen[..., None], axis=-1)[..., 0]
    tried = [np.where(lead > margin, best_entries(values), entries) for margin in MARGINS]
    found = []
    for team in range(len(TEAMS)):
        picked = [gain(reply, entries, team, rules, PICKING_SEED).mean for reply in tried]
        found.append(gain(tried[np.argmax(picked)], entries, team, rules))
    return found


def shipped(rules: Rules) -> Array:
    return read_bid_table(PRESETS / f"solved-{rules}.npz")[0]


def reply(rules: Rules) -> None:
    for team, gained in zip(TEAMS, replies(shipped(rules), rules, REPLY_DEALS), strict=True):
        print(f"a best reply gains for {team}: {written(gained)}")


def timid(entries: Array, shares: list[float]) -> Array:
    """Each team passes a share of the hands with which it would call and take its partner along."""
    luck = np.random.default_rng(SEED).random(entries.shape)
    passed = (entries & 3 == CALL) & (luck < np.resize(shares, len(entries))[:, None, None])
    return np.where(passed, entries - CALL, entries)


def flaw(rules: Rules) -> None:
    entries, trial = shipped(rules), 0.2
    costs = [-gain(timid(entries, [trial]), entries, t, rules, PICKING_SEED).mean for t in range(2)]
    flawed = timid(entries, [trial * FLAW / cost for cost in costs])
    for team, gained in enumerate(replies(flawed, rules, FLAW_DEALS)):
        planted = gain(entries, flawed, team, rules)
        print(f"{TEAMS[team]}: the flaw is worth {written(planted)}; found {written(gained)}")


def agreement(rules: Rules) -> None:
    rows = simulate(TURNS, rules=rules, seed=SEED).rows().itertuples()
    turns = [turn for row in rows for turn in positions_in(row, rules) if turn[0].question == "bid"]
    costs = []
    for position, bid in random.Random(SEED).sample(turns, TURNS):
        advice = advise(
            **position.keywords(), rules=rules, precision=PRECISION, seed=SEED, reading="exact"
        )
        costs += [option.behind_best.mean for option in advice.options if option.option == str(bid)]
    near = share(sum(cost <= CLOSE for cost in costs), len(costs))
    print(f"within {CLOSE} of the best: {near.mean:.1%} ({near.low:.1%} to {near.high:.1%})")
    print(f"behind the best by {statistics.fmean(costs):.4f} a turn, and {max(costs):.2f} at worst")


SECTIONS = {section.__name__: section for section in (leads, sampler, reply, flaw, agreement)}

if __name__ == "__main__":
    for wanted in sys.argv[1:] or SECTIONS:
        for rule in SOLVED_RULES:
            print(f"\n{wanted}, under {rule}", flush=True)
            SECTIONS[wanted](read_rules(rule))
