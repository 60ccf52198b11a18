"""How like people `club` and `casual` are.

    python benchmarks/people.py [SECTION ...]

`loss` and `brier` need recorded games, in the folder that $RECORDS names.
"""

import dataclasses
import functools
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
from reading import RULES, card_choices, stories

from sim import fit, simulate
from sim.model.cards import bits
from sim.model.game import GameDeal, GameRecord
from sim.model.parse.texts import read_settings
from sim.model.seats import AROUND, SEATS
from sim.model.story import Story
from sim.policies.builtin import PEOPLE, named_people
from sim.policies.people.model import PEOPLE_FORMAT, People, people_in
from sim.policies.sides import Side
from sim.policies.table import Table
from sim.questions.advise.advisor import Advisor
from sim.questions.advise.effort import Effort
from sim.questions.fit.numbers import people_from
from sim.questions.fit.question import distinct_games, readable_deals, sample_of
from sim.records.egn.writing import game_data, write_document
from sim.records.reading import read_records
from sim.results.estimate import Estimate, normal
from sim.run.chunks import Runner
from sim.training.firmness import (
    MOVE_KINDS,
    Valued,
    expected_losses,
    firmer,
    firmness,
    valued_decisions,
)
from sim.training.people import ONLINE_CALLS

# From the score sheets of the East Van euchre club.
CLUB_RATES = {"euchre": 0.139, "march": 0.197, "loner": 0.230, "loner_march": 0.364}
EARLIER, FOLDS = "bafac9c", 4


@functools.cache
def recorded() -> dict[GameRecord, list[list[Valued]]]:
    folder = Path(os.environ["RECORDS"])
    games = distinct_games(map(read_records, [*sorted(folder.glob("*.egn")), league_night()]))
    return {game: valued_decisions([game], named_people("club"), 2, Runner(2)) for game in games}


def league_night() -> Path:
    return Path(os.environ["RECORDS"]) / "league-night.emn"


@functools.cache
def left_out() -> dict[GameRecord, People]:
    """For each game, people made just as `club` is, from games that it is not among."""
    games, found = [*recorded()], dict[GameRecord, People]()
    for fold in range(FOLDS):
        kept = [game for place, game in enumerate(games) if place % FOLDS != fold]
        deals = [deal for game in kept for deal in readable_deals(game)]
        weights = sample_of(deals, 1, Runner(1)).likeliest(np.ones(4 * len(deals), bool))[0]
        made = fitted = people_from("club", weights)
        decisions = [each for game in kept for deal in recorded()[game] for each in deal]
        for kind in MOVE_KINDS:
            made = firmer(made, kind, firmness(fitted, kind, decisions))
        found |= dict.fromkeys(games[fold::FOLDS], made)
    return found


def earlier_club() -> People:
    shown = ["git", "show", f"{EARLIER}:sim/policies/presets/club.toml"]
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "club.toml").write_bytes(subprocess.check_output(shown))
        return people_in(read_settings(path, PEOPLE_FORMAT), path)


def ratio(tops: Sequence[float], bottoms: Sequence[float]) -> Estimate:
    """Of two sums over independent deals."""
    mean = sum(tops) / sum(bottoms)
    spread = np.std(np.array(tops) - mean * np.array(bottoms), ddof=1) * len(tops) ** 0.5
    return normal(mean, float(spread) / sum(bottoms), len(tops))


def loss() -> None:
    """The points that people lost, and that the model would have at the very same decisions."""
    earlier = earlier_club()
    for kind in MOVE_KINDS:
        rows = []
        for game, deals in recorded().items():
            for deal in deals:
                own = [each for each in deal if each.kind == kind]
                models = (sum(expected_losses(who, own)) for who in (left_out()[game], earlier))
                rows.append((len(own), sum(each.lost for each in own), *models))
        counts, people, *clubs = zip(*rows, strict=True)
        print(f"{kind}: people lose {ratio(people, counts):.4f} in {sum(counts)} decisions")
        for name, lost in zip(("left out", EARLIER), clubs, strict=True):
            print(f"  club, {name}: {ratio(lost, counts):.4f}, or {ratio(lost, people):.2f} times")


def _squared_errors(story: Story, people: People) -> Iterator[float]:
    """Whether each seat that played all five held each unseen card, from the fourth card on."""
    table = Table([Side(people.bidder(), people.player())] * 3)
    advisor = Advisor(table, story.rules, 1, Effort(2000), Runner(2))
    for position, _ in card_choices(story):
        if len(position.played) >= 3:
            holdings = advisor.answer(position, why=False).holdings
            for seat in {*SEATS} - {position.seat}:
                if bits(held := story.play.played_by(seat)).bit_count() == 5:
                    for card in position.unseen:
                        yield (holdings[str(card)][str(seat)] - (card in held)) ** 2


def brier() -> None:
    """On the league's games, which the earlier `club` never saw either."""
    earlier, rows = earlier_club(), []
    for game in distinct_games([read_records(league_night())]):
        for story, *_ in readable_deals(game):
            now, then = ([*_squared_errors(story, who)] for who in (left_out()[game], earlier))
            rows.append((len(now), sum(now), sum(then), sum(then) - sum(now)))
    counts, *sums = zip(*rows, strict=True)
    for name, squares in zip(("left out", EARLIER, "lower by"), sums, strict=True):
        print(f"{name}: {ratio(squares, counts):.4f}, in {len(rows)} deals")
    files = [*sorted(league_night().parent.glob("*.egn")), league_night()]
    for name, figure in fit(files, seed=1, progress=False).likelihood.items():
        print(f"log chance of a move, {name}: {figure:.3f}")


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


SECTIONS: dict[str, Callable[[], None]] = {
    each.__name__: each for each in (loss, brier, tables, recovery)
}

if __name__ == "__main__":
    for wanted in sys.argv[1:] or SECTIONS:
        print(f"\n{wanted}", flush=True)
        SECTIONS[wanted]()
