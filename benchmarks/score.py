"""Playing for the game, and `learned` with a weak partner, on fresh deals.

    python benchmarks/score.py [SECTION ...]

The sections are games, urges, learned and reply. Together they take about a quarter of an hour.
"""

import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from sim import PASS, Estimate, Rules, equity, match
from sim.compiling.structs import Array
from sim.engine.game.endings import CELLS_PER_ENDING
from sim.engine.game.hands import NO_RECORDS, play_hands
from sim.model.parse.numbers import read_threads
from sim.model.parse.rules import read_rules
from sim.policies.bidding.network import barring_under
from sim.policies.bidding.score.bidder import weights_for
from sim.policies.bidding.score.stakes import stakes_at
from sim.policies.bidding.score.worths import nets_of_results, solve_worths
from sim.policies.bidding.solved import SOLVED_RULES, solved_entries
from sim.policies.bidding.table import bid_table_bidder, every_hand
from sim.policies.bidding.terms import game_network
from sim.policies.builtin import named_bidder
from sim.policies.lineup import Lineup
from sim.policies.play.learned.features import NETWORKS, ROWS_PER_NETWORK, URGE_ROWS
from sim.policies.play.learned.weights import learned_player, new_rows, shipped_rows
from sim.policies.policy import PRESETS, Bidder
from sim.questions.equity.result import Equity
from sim.results.estimate import Term, mean_of, normal
from sim.results.measures import measure
from sim.results.tally import Size, tally
from sim.run.chunks import Runner
from sim.training.auctions import at_stake_by
from sim.training.bidding import learn_values
from sim.training.call_values import best_entries, value_entries

TRAINING_SEED, PICKING_SEED, SEED = 2024, 2025, 2026
GAMES, DEALS, CHAIN_HANDS, REPLY_DEALS, JUDGING_DEALS = "300k", 3_000_000, "20M", "2M", 600_000
# The first seat's team, and then the dealer's.
SCORES = ((0, 0), (4, 5), (6, 6), (7, 8), (8, 8), (9, 0), (9, 6), (6, 9), (9, 8), (8, 9), (9, 9))
MARGINS = (0.02, 0.08)
FOLDER, RUNNER = tempfile.TemporaryDirectory(), Runner(read_threads(None))


def games() -> None:
    for rule in SOLVED_RULES:
        run = match("solved", f"solved:{rule}", games=GAMES, rules=rule, seed=SEED)
        print(f"solved wins, against the table for points, under {rule}: {run.win:.2%}")
    for words in ("stick,target=5", "stick,target=15", "stick,target=0,hands=8"):
        run = match("solved", "solved:stick", games=GAMES, rules=words, seed=SEED)
        print(f"solved wins, against the table for points, under {words}: {run.win:.2%}")
    print(f"the shipped files: {sum(f.stat().st_size for f in PRESETS.glob('*.npz')) / 1e6:.1f} MB")


def urges() -> None:
    """The rival has the same weights, but for every urge those of playing for points."""
    rows = new_rows()
    rows[:] = shipped_rows()
    by_urge = rows.reshape(NETWORKS, ROWS_PER_NETWORK, -1)[:, URGE_ROWS:][:, :64]
    by_urge[:, 16:] = np.tile(by_urge[:, :16], (1, 3, 1))
    rival = ("solved", learned_player("for points", rows))
    run = match(("solved", "learned"), rival, games=GAMES, rules="stick", seed=SEED)
    print(f"learned wins, against itself playing for points: {run.win:.2%}")


def learned() -> None:
    run = match("solved+learned", "solved+basic", deals=DEALS, rules="stick", seed=SEED)
    print(f"learned over basic, with solved bidding: {run.points:+.4f}")
    lineups = []
    for turned in (0, 2):
        for pair in (["learned", "basic"], ["basic", "learned"]):
            seats = [("solved", pair[0]), ("solved", pair[1]), *[("casual", "casual")] * 2]
            bidders, players = zip(*seats[turned:], *seats[:turned], strict=True)
            lineups.append(Lineup.read("stick", bidders, players))
    moments = tally(lineups, Size(DEALS // 2, "hands"), SEED, RUNNER).total.moments
    lead = moments.estimate(Term((n, "dealer_points"), weight=-((-1) ** n)) for n in range(4))
    print(f"each with a casual partner: {normal(lead.mean / 4, lead.stderr / 4, lead.n):+.4f}")


def wins_after(chances: Equity, score: tuple[int, int], nets: Array) -> Array:
    """The dealing team's chance after each net score, from hands that were played."""

    def after(net: int) -> float:
        first, dealers = score[0] + max(-net, 0), score[1] + max(net, 0)
        if max(first, dealers) >= chances.rules.target:
            return float(dealers > first)
        return chances.chance(dealers, first, dealing=False).mean

    known = {net: after(net) for net in {*nets.tolist()}}
    return np.array([known[net] for net in nets])


def endings(bidders: Sequence[Bidder], rules: Rules, word: int, seed: int) -> Array:
    lineup = Lineup.read(rules, bidders, None)

    def play(first: int, count: int) -> list[Array]:
        with lineup.block(seed, in_game=True) as block:
            block.stakes[:], cells = word, np.empty(count, np.int32)
            play_hands(block, first, cells, NO_RECORDS)
        return [cells // CELLS_PER_ENDING]

    parts: list[Array] = []
    return np.concatenate(RUNNER.whole(play, list.__iadd__, parts, range(JUDGING_DEALS), "deals"))


def gains(chances: Equity, score: tuple[int, int], name: str) -> list[Estimate]:
    """Each team's gain in games, from bidding this one hand by a best reply to the bidder.

    The reply keeps the old choice unless its own is better by a margin, as in `equilibrium.py`.
    """
    rules, rival, state = chances.rules, named_bidder(name), (0, *score)
    worths, word = solve_worths(rules, game_network(rules))[0], stakes_at(rules, score)
    start, entries = weights_for(rules, worths.terms[state]), solved_entries(rules)
    if name == "solved" and worths.terms[state].any():
        entries = best_entries(value_entries(start, every_hand(), barring_under(rules)))
    # The reply learns from the chances that were played, on the scale that its start has.
    results = wins_after(chances, score, nets_of_results(rules))
    scaled = np.polyval(np.polyfit(worths.wins[state], worths.points[state], 1), results)
    values, _ = learn_values(
        Path(FOLDER.name) / f"reply-{rules}-{score}-{name[7:]}.npz",
        REPLY_DEALS,
        rules=rules,
        against=rival,
        start=start,
        at_stake=at_stake_by(scaled, word, rules),
        seed=TRAINING_SEED,
    )
    chosen = np.where(entries & 3 == PASS, PASS, entries)
    lead = values.max(axis=-1) - np.take_along_axis(values, chosen[..., None], axis=-1)[..., 0]
    tables = (np.where(lead > margin, best_entries(values), entries) for margin in MARGINS)
    replies = [bid_table_bidder("reply", table, rules) for table in tables]
    wins = wins_after(chances, score, measure("dealer_points", rules))
    usual = {seed: wins[endings([rival], rules, word, seed)] for seed in (PICKING_SEED, SEED)}

    def gain(reply: Bidder, team: int, seed: int) -> Estimate:
        played = wins[endings([rival, reply] if team else [reply, rival], rules, word, seed)]
        return mean_of((played - usual[seed]) * (1 if team else -1))

    picked = (max(replies, key=lambda r: gain(r, team, PICKING_SEED).mean) for team in range(2))
    return [gain(reply, team, SEED) for team, reply in enumerate(picked)]


def reply() -> None:
    print("| Rule | Score | A best reply gains: seats 1 and 3 | 2 and 4 |\n|---|---|---|---|")
    for rule, scores in zip(SOLVED_RULES, (SCORES, SCORES[-5:]), strict=True):
        chances = equity(CHAIN_HANDS, rules=read_rules(rule), seed=SEED)
        for score, name in [*((score, "solved") for score in scores), ((9, 9), f"solved:{rule}")]:
            first, dealers = gains(chances, score, name)
            told = f"{score[0]}-{score[1]}" + ", against the table for points" * (name != "solved")
            print(f"| `{rule}` | {told} | {first:+.2%} | {dealers:+.2%} |", flush=True)


SECTIONS = {section.__name__: section for section in (games, urges, learned, reply)}

if __name__ == "__main__":
    for wanted in sys.argv[1:] or SECTIONS:
        print(f"\n{wanted}", flush=True)
        SECTIONS[wanted]()
