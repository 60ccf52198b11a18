"""Later tricks, every hand, rules and differences, each against another way to the same figure.

python benchmarks/studies.py [SECTION ...]
"""

import functools
import math
import sys
from typing import Any

import numpy as np
from speed import Job, report, speeds

from sim import ALONE, CALL, PASS, USUAL, advise, bidder, cardsets, match, simulate, study
from sim.notebook import mean_of


def tricks() -> None:
    """The dealer picked up, and a seat is to lead."""
    called = "maker.seat == 4 and round == 1 and not alone"
    rows = simulate(5_000_000, table="strong", where=called, seed=1).rows()
    for seat, trick in ((4, 2), (1, 2), (4, 3), (2, 3)):
        held = rows[f"seat{seat}"] + (" " + rows.upcard if seat == 4 else "")
        leads = np.array(
            [
                plays.split()[4 * trick - 4] in cards
                for plays, cards in zip(rows.plays, held, strict=True)
            ]
        )
        asked: dict[str, Any] = {
            "bids": "pass pass pass order",
            "table": "strong",
            "deals": 1_000_000,
        }
        found = study(seat, trick=trick, where="leading", seed=2, **asked)
        worth = mean_of(rows.dealer_points[leads] * (-1) ** seat)
        print(
            f"seat {seat}, trick {trick}: share {found.share:.2%} and {mean_of(leads):.2%} in rows"
            f"; worth {found.best.points:+.3f} and {worth:+.3f}"
        )


def coverage() -> None:
    for seat, up in ((1, "9h"), (2, "Jd"), (4, "Ac")):
        every, covered = study(seat, up, by="hand", seed=seat).by, []
        for place in np.random.default_rng(seat).choice(len(every), 100, replace=False).tolist():
            advice = advise(
                every[place].keys["hand"], up, seat, deals=30_000, seed=place, progress=False
            )
            theirs = {option.option: option.points.mean for option in advice.options}
            for option in every[place].options:
                name = {"call": up[1], "alone": f"{up[1]} alone"}.get(option.option, "pass")
                covered.append(option.points.low <= theirs[name] <= option.points.high)
        print(f"seat {seat}, {up} up: {sum(covered)} of {len(covered)} intervals hold the advice")


def speed() -> None:
    """Only hands that are really played count: a hand's twin in the other green is not."""

    def by_hand(seat: int, table: str) -> float:
        frame = study(seat, "9h", by="hand", table=table, seed=1, progress=False).frame
        return 3 * int(frame.n[0]) * len(frame.drop(columns="hand").drop_duplicates())

    def simulated(table: str) -> float:
        return simulate(5_000_000, table=table, seed=1, progress=False).hands

    for table in ("club", "strong"):
        jobs: dict[str, Job] = {
            f"seat {seat}": functools.partial(by_hand, seat, table) for seat in (1, 4)
        }
        jobs[table] = functools.partial(simulated, table)
        report(speeds(jobs, 1), "hands/s", ("seat 1", table), ("seat 4", table))


def _following(rule: Any) -> Any:
    """A bidder that follows a rule for first seat in round two, whichever suit is on offer."""
    lines = [
        "def follows(view):",
        "    if view.seat != 1 or view.round != 2:",
        "        return USUAL",
    ]
    lines += [
        "    in_next, in_green, hand = view.in_next, view.in_green, view.in_next",
        "    upcard = JACKS * some(view.upcard & JACKS)",
        "    side_aces, suits = count(hand & ACES & SIDE), count(suit_of(hand) & ACES)",
        "    green = view.candidate > 1 and view.hand == in_green",
    ]
    for when, option in [*((c.when, c.option) for c in rule.clauses), ("True", rule.otherwise)]:
        offered = {"pass": "False", "next": "view.next", "green": "green"}[option.split()[0]]
        answer = "ALONE" if option.endswith("alone") else "CALL"
        lines += [f"    if {when}:", f"        return {answer} if {offered} else PASS"]
    names: dict[str, Any] = vars(cardsets) | {
        "ALONE": ALONE,
        "CALL": CALL,
        "PASS": PASS,
        "USUAL": USUAL,
    }
    exec("\n".join(lines), names)
    return bidder(names["follows"], compile=False)


def rule() -> None:
    """At its own table `solved` is all but the best choice for each hand."""
    for table in ("club", "strong"):
        found = study(1, round=2, suit="any", rule=True, table=table, seed=1).rule
        assert found
        print(f"{table}: {found.words} It loses {found.loss:.4f}")
    lead = match(_following(found), "solved", deals=2_000_000, seed=2).points
    reached = simulate(1_000_000, measure="it=not played or round == 2", seed=3).measures["it"]
    scale = 2 / reached.mean
    print(f"Seated, it loses {-scale * lead.mean:.4f} ± {scale * lead.margin:.4f} to solved")


def differences() -> None:
    @bidder
    def flawed(view: Any) -> Any:
        return PASS if view.seat == 4 and view.round == 1 and view.trumps == 2 else USUAL

    for sides in ((flawed, "solved"), ("guide+basic", "club")):
        found = match(*sides, seed=1)
        total = math.fsum(group.share.mean * group.points.mean for group in found.differences)
        first = found.differences[0]
        print(
            f"{len(found.differences)} groups add up to {total:+.6f}, of {found.points.mean:+.6f}"
        )
        print(f"  {first.kind}: {first.share:.1%} of deals, {first.worth:+.3f} each time")


SECTIONS = {each.__name__: each for each in (tricks, coverage, speed, rule, differences)}

if __name__ == "__main__":
    for name in sys.argv[1:] or SECTIONS:
        print(f"\n{name}")
        SECTIONS[name]()
