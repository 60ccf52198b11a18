"""Whether reading the table is right, and what it costs.

python benchmarks/reading.py [SECTION ...]
"""

import dataclasses
import random
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from rejection import errors_against, fitting_deals

from sim import Rules, advise, match, simulate
from sim.model.cards import Card, bits
from sim.model.parse.cards import read_card
from sim.model.parse.numbers import read_threads
from sim.model.parse.rules import read_rules
from sim.model.position import Position
from sim.model.seats import SEATS
from sim.model.story import Story
from sim.policies.lineup import Lineup
from sim.policies.table import Table
from sim.questions.advise.advisor import Advisor
from sim.questions.advise.effort import Effort
from sim.questions.advise.options import net_points
from sim.questions.advise.packing import endings_of, pack_after
from sim.questions.advise.result import Advice
from sim.records.replay import story_in
from sim.results.estimate import Z_95, Term, mean_of
from sim.results.tally import Size, tally
from sim.run.chunks import Runner

RULES = Rules(stick_the_dealer=True)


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


def guesses_in(advice: Advice, story: Story, position: Position) -> list[tuple[float, bool]]:
    """Each chance that was given for a card's place, and whether it was there."""
    so_far = dataclasses.replace(story, played=position.played)
    now = {str(c): str(s) for s in SEATS for c in so_far.position(s).held}
    return [
        (chance, now.get(held, "kitty") == place)
        for held, places in advice.holdings.items()
        for place, chance in places.items()
        if 0 < chance < 1
    ]


def print_tenths(guesses: list[tuple[int, float, bool]]) -> None:
    """Each guess has its hand's number, as those of one hand go wrong together."""
    hand, said, so = np.array(guesses).T
    for tenth in range(10):
        here = (said * 10).astype(int) == tenth
        gaps = so[here] - said[here]
        by_hand = np.bincount(hand[here].astype(int), gaps - gaps.mean())
        margin = Z_95 * np.linalg.norm(by_hand) / len(gaps)
        print(f"  said {said[here].mean():5.1%}, happened {so[here].mean():5.1%} ± {margin:.1%}")


def gain(hands: int = 1200) -> None:
    """What following the advice claims and really gains, and where the cards were."""
    for name in ("strong", "club"):
        table = Table.read(name)
        advisor = Advisor(table, RULES, 0, Effort(512), Runner(1))
        claimed, true, guesses = np.zeros(hands), np.zeros(hands), []
        for number, story in enumerate(stories(hands, 2, table=name)):
            deal = np.array([[*map(bits, story.hands), 0]])
            if story.contract and story.discard:
                deal[0, 4] = story.contract.bits([story.discard])
            for position, card in card_choices(story):
                seed = 100 * number + len(position.played)
                advice = advisor.answer(position, seed, why=False)
                guesses += [(number, *guess) for guess in guesses_in(advice, story, position)]
                if str(card) not in (best := advice.best.option, *advice.best.same_as):
                    again = advisor.answer(position, seed + 50, why=False).options
                    worth = {option.option: option.points.mean for option in again}
                    claimed[number] += worth[best] - worth[str(card)]
                    after = pack_after(position, [read_card(best, "card"), card])
                    deals = np.repeat(deal, 16, axis=0).astype(np.int32)
                    lineup = advisor.lineup(position.seat)
                    ends = endings_of(after, deals, np.arange(16), lineup, seed + 99)
                    advised, made = net_points(position)[ends].mean(axis=1)
                    true[number] += advised - made
        print(
            f"{name}: claimed {mean_of(claimed):+.3f}, true {mean_of(true):+.3f} a hand;", end=" "
        )
        print(f"claimed less true {mean_of(claimed - true):+.3f}")
        print_tenths(guesses)


def where_cards_were(words: str, **tables: int) -> None:
    """At one choice in each hand. Under partner's best, only the loners."""
    for name, hands in tables.items():
        rules, guesses = read_rules(f"stick,{words}"), []
        advisor = Advisor(Table.read(name), rules, 0, Effort(512), Runner(1))
        rows = simulate(20 * hands, rules=rules, table=name, seed=2, progress=False).rows()
        rows = rows if words == "joker" else rows[rows.alone]
        for number, row in enumerate(rows.head(hands).itertuples()):
            choices = [*card_choices(story := story_in(row, rules))]
            for position, _ in random.Random(number).sample(choices, min(len(choices), 1)):
                advice = advisor.answer(position, number, why=False)
                guesses += [(number, *guess) for guess in guesses_in(advice, story, position)]
        print(f"{words}, {name}:")
        print_tenths(guesses)


def joker() -> None:
    where_cards_were("joker", strong=20_000, club=20_000)


def partners_best() -> None:
    where_cards_were("partners-best", strong=6000, club=18_000)


def expert() -> None:
    for rival, deals in (("learned", 10_000), ("sampler", 8000)):
        lead = match("expert", rival, deals=deals, rules=RULES, seed=5, progress=False).points
        print(f"expert over {rival}: {lead:+.3f}", flush=True)
    began = time.perf_counter()
    simulate(1000, player="expert", rules=RULES, seed=1, threads=1, progress=False)
    print(f"{1000 / (time.perf_counter() - began):.0f} hands a second, in four seats on one thread")


def dealer() -> None:
    """What one seat gains by playing as expert and not as learned, on the same deals."""
    for bidder, player in (("solved", "learned"), ("club", "club")):
        lineups = [
            Lineup.read(RULES, [bidder] * 3 + ["solved"], [player] * 3 + [own])
            for own in ("expert", "learned")
        ]
        moments = tally(lineups, Size(20_000, "hands"), 5, Runner(read_threads(None))).total.moments
        lead = moments.estimate(Term((n, "dealer_points"), weight=(-1) ** n) for n in range(2))
        print(f"the dealer as expert, among three {player} players: {lead:+.3f}", flush=True)


SECTIONS: dict[str, Callable[[], None]] = {
    each.__name__: each for each in (coverage, gain, joker, partners_best, expert, dealer)
}

if __name__ == "__main__":
    for wanted in sys.argv[1:] or SECTIONS:
        print(f"\n{wanted}", flush=True)
        SECTIONS[wanted]()
