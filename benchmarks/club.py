"""Whether records, luck, each person's model and tournaments are right, and what they cost.

python benchmarks/club.py [SECTION ...]
"""

import itertools
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from sim import chart, fit, review, simulate, tournament
from sim.model.game import GameDeal, GameRecord
from sim.notebook import luck_in_games, mean_of
from sim.policies.builtin import named_people
from sim.policies.people.bidding import TURN_NAMES
from sim.policies.people.model import People
from sim.records.egn.writing import game_data, write_document
from sim.records.replay import story_in

NAMES = ("A", "B", "C", "D")
# A habit, whether there is more of it, and the change to `club` that plants it.
PLANTED: dict[str, tuple[bool, dict[str, float]]] = {
    "alone": (False, {"bid.loner": -4}),
    "calls": (True, {f"bid.lean.{name}": 2 for name in TURN_NAMES}),
    "trump-defending": (True, {"play.habit.lead_trump_defending": 4}),
    "best-card": (False, {"play.slip": 0.35}),
}


def person(changes: Mapping[str, float]) -> tuple[Any, Any]:
    values = named_people("club").values
    people = People("person", {key: values[key] + changes.get(key, 0) for key in values})
    return people.bidder(), people.player()


def save_games(
    folder: Path,
    games: int,
    table: Any,
    seed: int,
    names: Sequence[str] = NAMES,
    rules: str = "stick",
) -> list[Path]:
    run, paths = simulate(games=games, table=table, rules=rules, seed=seed, progress=False), []
    for number, rows in itertools.groupby(run.rows().itertuples(), lambda row: row.game):
        deals = tuple(
            GameDeal.of(int(str(row.dealer)) - 1, story_in(row, run.rules)) for row in rows
        )
        paths.append(folder / f"{names[0]} {seed} game {number}.egn")
        write_document(game_data(GameRecord(tuple(names), run.rules, deals)), paths[-1])
    return paths


def luck() -> None:
    for table in ("club", "strong"):
        deals = luck_in_games(6000, table, "stick", 1)
        games = deals.groupby("game").sum()
        slope = np.polyfit(deals.luck, deals.points, 1)[0]
        of_a_deal, of_a_game = (each.luck.corr(each.points) ** 2 for each in (deals, games))
        print(f"{table}: {mean_of(deals.luck):+.3f} a deal; slope {slope:.2f};", end=" ")
        print(f"of the variance, {of_a_deal:.0%} of a deal's and {of_a_game:.0%} of a game's")


def lost() -> None:
    """Each is reviewed among three club players, who are what a review assumes."""
    for name in ("strong", "club", "casual"):
        with tempfile.TemporaryDirectory() as folder:
            save_games(Path(folder), 30, f"{name},club,club,club", 2, (name, *NAMES[1:]))
            (one,) = review(folder, who=name, seed=1, progress=False).people
        print(
            f"{name}: lost {one.lost:.3f}, luck {one.luck:+.2f}, in {one.deals} deals", flush=True
        )


def _fitted(table: Any, seed: int) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        save_games(Path(folder), 25, table, seed, rules="stick,hands=8")
        return fit(folder, each=True, seed=1, progress=False).people


def each(tables: int = 20) -> None:
    """On 200 deals at each table."""
    odd, found = [person(changes) for _, changes in PLANTED.values()], []
    for seed in range(tables):
        pairs = zip(_fitted(odd, seed), PLANTED.items(), strict=True)
        found += [
            [any(t.habit == habit and (t.clearness > 0) == more for t in one.traits)]
            for one, (habit, (more, _)) in pairs
        ]
    hits = np.reshape(found, (tables, -1)).sum(axis=0)
    print(f"found, of {tables}:", dict(zip(PLANTED, hits.tolist(), strict=True)), flush=True)
    for name in ("club", "casual", "strong"):
        claims = [bool(one.traits) for seed in range(tables) for one in _fitted(name, seed)]
        print(f"four {name}: a trait is claimed for {sum(claims)} of {len(claims)}", flush=True)


def against() -> None:
    """Three who hardly call, as fitted from 200 deals, and as they really are."""
    timid = person({f"bid.lean.{name}": -3 for name in TURN_NAMES})
    fitted = [(one.bidder, one.player) for one in _fitted([timid] * 4, 1)[:3]]
    for name, table in (("fitted", fitted), ("real", [timid] * 3)):
        found = chart(1, "9", table=table, rules="stick", seed=1, progress=False).adjustments
        assert found is not None
        print(f"{name}: {len(found.changes)} changes gain {found.gain:+.3f}", flush=True)


def kept() -> None:
    """With few deals for each decision, which makes the game alone quick, and the ratio harder."""

    def seconds(*paths: Any, deals: int | None = 300) -> float:
        began = time.perf_counter()
        str(review(*paths, deals=deals, seed=seed, progress=False))
        return time.perf_counter() - began

    seed = time.time_ns() % 10**9  # so that nothing is kept from an earlier run
    with tempfile.TemporaryDirectory() as folder:
        *year, tonight = save_games(Path(folder), 51, "club", 3)
        print(f"50 games: {seconds(year):.0f} s, and again {seconds(year):.1f} s", flush=True)
        added = seconds(year, tonight)
        seed += 1
        seconds(year[0])
        alone, usual = seconds(tonight), seconds(tonight, deals=None)
    print(f"one game at the usual precision: {usual:.1f} s")
    print(f"with one more {added:.1f} s; that one alone {alone:.1f} s: {added / alone:.2f}")


def nights() -> None:
    for name in ("club", "points+basic"):
        equals = tournament(*[name] * 8, nights=20_000, seed=1, progress=False).entrants
        errors = [(each.first.mean - 1 / 8) / each.first.stderr for each in equals]
        print(f"eight {name}: first, in errors from 1 in 8:", *(f"{e:+.1f}" for e in errors))
    people = [person({"bid.loner": n / 16}) for n in range(16)]
    fields: tuple[tuple[Sequence[Any], Any, int], ...] = (
        (["club*16"], "club", 4000),
        (["strong", "club*15"], "strong,club,club,club", 4000),
        (["strong*4", "club*8", "casual*4"], "strong,club,casual,club", 4000),
        (people[:8], people[:4], 20_000),
        (people, people[:4], 20_000),
        (["points+basic*16"], "points+basic", 20_000),
    )
    for field, table, count in fields:
        how: dict[str, Any] = {"rules": "stick,hands=8", "seed": 1, "progress": False}
        rates: list[list[float]] = [[], []]
        for _ in range(3):
            began = time.perf_counter()
            entrants = tournament(*field, nights=count, **how).entrants
            games = 2 * count * sum(each.count for each in entrants)
            between = time.perf_counter()
            simulate(games=games, table=table, **how)
            for rate, taken in zip(
                rates, (between - began, time.perf_counter() - between), strict=True
            ):
                rate.append(8 * games / taken)
        ours, plain = map(max, rates)
        told = " ".join(field) if isinstance(table, str) else f"{len(field)} different people"
        print(f"{told}: {ours:,.0f} hands/s, {ours / plain:.2f} of simulate", flush=True)


SECTIONS = {section.__name__: section for section in (luck, lost, each, against, kept, nights)}

if __name__ == "__main__":
    for wanted in sys.argv[1:] or SECTIONS:
        print(f"\n{wanted}", flush=True)
        SECTIONS[wanted]()
