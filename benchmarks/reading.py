"""Whether reading the table is right, and what it costs.

    python benchmarks/reading.py [SECTION ...]

`people` needs recorded games, in the folder that $RECORDS names.
"""

import dataclasses
import os
import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from rejection import errors_against, fitting_deals, points_after

from sim import Rules, advise, fit, match, simulate
from sim.model.cards import Card, bits, read_card
from sim.model.game import GameDeal, GameRecord
from sim.model.position import Position
from sim.model.seats import AROUND, SEATS
from sim.model.story import Story
from sim.policies.builtin import PEOPLE, named_people
from sim.policies.lineup import Lineup
from sim.questions.advise.reading import READINGS
from sim.questions.advise.result import Advice
from sim.questions.fit.question import distinct_games
from sim.records.egn.reading import read_records
from sim.records.egn.writing import game_data, write_document
from sim.records.replay import story_in
from sim.results.estimate import Z_95, mean_of, normal
from sim.training.people import ONLINE_CALLS

RULES = Rules(stick_the_dealer=True)
# From the score sheets of the East Van euchre club.
CLUB_RATES = {"euchre": 0.139, "march": 0.197, "loner": 0.230, "loner_march": 0.364}


def ask(position: Position, **keywords: Any) -> Advice:
    return advise(**position.keywords(), rules=position.rules, progress=False, **keywords)


def stories(hands: int, seed: int, **seated: Any) -> list[Story]:
    rows = simulate(hands, rules=RULES, seed=seed, progress=False, **seated).rows()
    return [story_in(row, RULES) for row in rows.itertuples()]


def card_choices(story: Story) -> Iterator[tuple[Position, Card]]:
    for turn in story.turns():
        position = turn.position
        if position and position.question == "card" and len(position.equals()) > 1:
            assert isinstance(turn.move, Card)
            yield position, turn.move


def mid_hand(count: int, **seated: Any) -> list[Position]:
    """One choice from each of so many hands, after the first three cards."""
    luck = random.Random(1)
    hands = (
        [p for p, _ in card_choices(s) if len(p.played) > 2]
        for s in stories(2 * count, 1, **seated)
    )
    return [luck.choice(hand) for hand in hands if hand][:count]


def coverage() -> None:
    """The advisor's intervals on 400 deals, against rejection sampling."""
    for name, seated in {
        "the default bots": {},
        "club": {"bidder": "club", "player": "club"},
    }.items():
        lineup, covered = (
            Lineup.read(RULES, seated.get("bidder"), seated.get("player")),
            list[float](),
        )
        positions = mid_hand(500, **seated)
        for seed, position in enumerate(positions):
            if (
                len(covered) < 200
                and len(deals := fitting_deals(position, lineup, 3000, 600_000)) >= 200
            ):
                advice = ask(position, deals=400, seed=seed, reading="exact", **seated)
                errors = errors_against(advice, position, deals, lineup)
                covered += [float(np.mean(np.abs(errors) < Z_95))] if errors else []
        print(
            f"{name}: {mean_of(covered):.1%} covered, in {len(covered)} positions whose values vary"
        )


def gain(hands: int = 2500) -> None:
    """At a table of bots: what following the advice claims and gains, and where the cards were."""
    lineup, played = Lineup.read(RULES, None, None), stories(hands, 2)
    for reading in ("exact", "bids"):
        claimed, true, guesses = np.zeros(hands), np.zeros(hands), []
        for number, story in enumerate(played):
            deal = np.array([[*map(bits, story.hands), 0]])
            for position, card in card_choices(story):
                seed, size = 100 * number + len(position.played), {"deals": 512, "threads": 1}
                advice = ask(position, seed=seed, reading=reading, **size)
                so_far = dataclasses.replace(story, played=position.played)
                now = {str(c): str(s) for s in SEATS for c in so_far.position(s).held}
                guesses += [
                    (chance, now.get(held, "kitty") == place)
                    for held, places in advice.holdings.items()
                    for place, chance in places.items()
                    if 0 < chance < 1
                ]
                if str(card) not in (best := advice.best.option, *advice.best.same_as):
                    again = ask(position, seed=seed + 50, reading=reading, **size).options
                    worth = {option.option: option.points.mean for option in again}
                    claimed[number] += worth[best] - worth[str(card)]
                    advised, made = (
                        points_after(position, each, deal, lineup)[0]
                        for each in (read_card(best, "card"), card)
                    )
                    true[number] += advised - made
        print(
            f"{reading}: claimed {mean_of(claimed):+.3f}, true {mean_of(true):+.3f} a hand;",
            end=" ",
        )
        print(f"claimed less true {mean_of(claimed - true):+.3f}")
        said, so = np.array(guesses).T
        tenths = [(said * 10).astype(int) == tenth for tenth in range(10)]
        print(
            "  said, and happened:", *(f"{said[t].mean():.1%}/{so[t].mean():.1%}" for t in tenths)
        )


def _brier(story: Story, **keywords: Any) -> list[float]:
    """Whether each seat that played all five held each unseen card, from the fourth card on."""
    errors = []
    for position, _ in card_choices(story):
        if len(position.played) >= 3:
            holdings = ask(position, deals=2000, seed=1, **keywords).holdings
            for seat in SEATS:
                if (
                    seat != position.seat
                    and bits(held := story.play.played_by(seat)).bit_count() == 5
                ):
                    errors += [
                        (holdings[str(c)][str(seat)] - (c in held)) ** 2 for c in position.unseen
                    ]
    return errors


def people() -> None:
    """Each recorded game is read by people fitted to the others."""
    files: dict[tuple[Story, ...], Path] = {}
    for path in sorted(Path(os.environ["RECORDS"]).glob("*.egn")):
        games = distinct_games([read_records(path)])
        files |= {tuple(deal.story for deal in game): path for game in games}
    sums = []
    for game, path in files.items():
        others = fit([each for each in files.values() if each != path], seed=1, progress=False)
        for story in game:
            as_people = _brier(story, bidder=others.bidder, player=others.player)
            sums.append((sum(as_people), sum(_brier(story, reading="bids")), len(as_people)))
    ours, released, guesses = np.array(sums).T
    gap = (released - ours).sum() / guesses.sum()
    error = np.std(released - ours - gap * guesses, ddof=1) * len(sums) ** 0.5 / guesses.sum()
    print(f"Brier scores in {len(sums)} deals: people {ours.sum() / guesses.sum():.4f},", end=" ")
    print(
        f"bids {released.sum() / guesses.sum():.4f}; lower by {normal(gap, error, len(sums)):.4f}"
    )
    for name, figure in fit([*files.values()], seed=1, progress=False).likelihood.items():
        print(f"  log chance of a move, {name}: {figure:.3f}")


def tables() -> None:
    print("online".ljust(8), *(f"{share:6.1%}" for share in ONLINE_CALLS))
    print("sheets".ljust(8), *(f"{name} {rate:.1%}" for name, rate in CLUB_RATES.items()))
    for name in ("casual", "club"):
        run = simulate("2M", bidder=name, player=name, rules=RULES, seed=7, progress=False)
        shares = run.by("turn").query("measure == 'share'")["mean"]
        print(name.ljust(8), *(f"{share:6.1%}" for share in shares))
        print(" " * 8, *(f"{rate} {run.rates[rate].mean:.1%}" for rate in CLUB_RATES))


def recovery(deals: int = 8000) -> None:
    """Fit known people's games, recorded as people record them: no hands, and no discard."""
    for name in PEOPLE:
        played = stories(deals, 4, bidder=name, player=name)
        hidden = [dataclasses.replace(story, hands=((),) * 4, discard=None) for story in played]
        with tempfile.TemporaryDirectory() as folder:
            for start in range(0, deals, 500):
                some = (GameDeal.of(n % 4, story) for n, story in enumerate(hidden[start:][:500]))
                write_document(
                    game_data(GameRecord(AROUND, RULES, tuple(some))), f"{folder}/{start}.egn"
                )
            found = fit(sorted(Path(folder).iterdir()), seed=1, progress=False).values
        truth = named_people(name).values
        missed = {key: e for key, e in found.items() if not e.low <= truth[key] <= e.high}
        print(f"{name}: {len(found) - len(missed)} of {len(found)} intervals hold the true number")
        for key, value in missed.items():
            print(f"  {key} is {truth[key]:.3f}, and was found to be {value:.3f}")


def expert() -> None:
    for rival, deals in (("learned", 10_000), ("sampler", 8000)):
        lead = match("expert", rival, deals=deals, rules=RULES, seed=5, progress=False).points
        print(f"expert over {rival}: {lead:+.3f}", flush=True)
    began = time.perf_counter()
    simulate(1000, player="expert", rules=RULES, seed=1, threads=1, progress=False)
    print(f"{1000 / (time.perf_counter() - began):.0f} hands a second, in four seats on one thread")


def speed() -> None:
    """`advise` on a card to ±0.02, each reading taking its turn at each position."""
    choices = [position for story in stories(200, 1) for position, _ in card_choices(story)]
    seconds: dict[str, list[float]] = {reading: [] for reading in READINGS}
    for position in [choices[5], *random.Random(1).sample(choices, 300)]:
        for reading, taken in seconds.items():
            began = time.perf_counter()
            ask(position, precision=0.02, seed=1, reading=reading)
            taken.append(time.perf_counter() - began)
    for reading, (_, *taken) in seconds.items():
        ratios = np.percentile(np.array(taken) / seconds["bids"][1:], (50, 95))
        print(f"{reading}: {np.median(taken):.3f} s in the median;", end=" ")
        print("{:.2f} times bids in the median, {:.2f} at the 95th percentile".format(*ratios))


SECTIONS: dict[str, Callable[[], None]] = {
    each.__name__: each for each in (coverage, gain, people, tables, recovery, expert, speed)
}

if __name__ == "__main__":
    for wanted in sys.argv[1:] or SECTIONS:
        print(f"\n{wanted}", flush=True)
        SECTIONS[wanted]()
