"""Play that people complain of: how often a player does it, and what it costs.

    python benchmarks/habits.py [PLAYER]

Each time that the player has the habit, `advise` prices its card against the best card that would
avoid it, on what that seat could know. A negative cost means that the habit was right. The second
part lists the player's costliest cards in the hands where it loses most to the sampler.
"""

import dataclasses
import statistics
import sys
from collections.abc import Callable, Iterator
from typing import Any

from sim import Rules, advise, simulate
from sim.engine.game.cardsets import (
    ACES,
    DECK,
    LEFT,
    SIDE,
    TRUMP,
    above,
    count,
    lowest,
    singletons,
    suit_of,
)
from sim.engine.game.laws import beating
from sim.model.cards import Card, spelt
from sim.model.position import Position
from sim.records.replay import positions_in

PLAYER = sys.argv[1] if len(sys.argv) > 1 else "learned"
BID_TABLE: dict[str, Any] = {
    "bidder": "points",
    "rules": Rules(stick_the_dealer=True),
    "seed": 2026,
}
HANDS, PRICED, LAYOUTS, DUELS, WORST = 4000, 100, 2000, 1500, 25


@dataclasses.dataclass
class Shared:
    """A position as engine sets."""

    position: Position

    def __post_init__(self) -> None:
        position, play = self.position, self.position.play
        contract = play.contract
        self.hand = contract.bits(position.held)
        self.legal = contract.bits(play.playable(position.held))
        seen = {*position.hand, *position.played} | (
            {position.up} if position.picks_up or not contract.picked_up else set()
        )
        self.unseen, self.led = DECK & ~contract.bits(seen), play.led
        self.playing = position.question == "card"
        self.leading = self.playing and not play.trick
        self.last = len(play.trick) == 3 - contract.alone
        self.winners = beating(self.legal, play.led, play.best) if play.trick else 0
        self.partner_winning = bool(play.trick) and abs(play.winner - position.seat) == 2
        self.loner = contract.alone and contract.maker == position.seat
        self.against_loner = contract.alone and not self.loner
        self.best, self.trick = play.best, len(play.takers) + 1
        self.partner_threw, size = 0, 4 - contract.alone
        for number, (seat, card) in enumerate(play.moves):
            led = suit_of(contract.bits([play.moves[number - number % size][1]]))
            self.partner_threw |= contract.bits([card]) & ~led * (abs(seat - position.seat) == 2)


def takes_partners_trick(m: Shared) -> int:
    won = m.last or above(m.best, m.unseen) and not m.unseen & TRUMP
    return m.winners if m.partner_winning and won else 0


def loner_leads_a_loser(m: Shared) -> int:
    sure = above(m.hand, m.unseen)
    return m.hand & SIDE & ~sure if m.loner and m.leading and m.unseen & TRUMP and sure else 0


def leads_a_lone_ace_at_a_loner(m: Shared) -> int:
    aces = m.hand & ACES & SIDE
    return aces if m.against_loner and m.leading and m.trick == 1 and count(aces) == 1 else 0


def keeps_partners_suit_at_a_loner(m: Shared) -> int:
    """Throwing the suit that partner has thrown leaves both guarding the same ones."""
    throwing = m.against_loner and m.trick >= 3 and m.led and not m.hand & m.led
    return m.legal & suit_of(m.partner_threw) & SIDE if throwing else 0


def bares_the_left(m: Shared) -> int:
    guarded = m.hand & LEFT and count(m.hand & TRUMP) == 2 and m.unseen > LEFT
    return m.hand & TRUMP & ~LEFT if guarded and m.playing and not m.led & TRUMP else 0


def wins_with_a_needless_high_trump(m: Shared) -> int:
    trumps = m.winners & TRUMP
    return trumps & ~lowest(trumps) if m.last and not m.partner_winning else 0


def discards_from_a_doubleton(m: Shared) -> int:
    lone = singletons(m.hand)
    return m.hand & SIDE & ~lone if not m.playing and lone & ~ACES else 0


HABITS: list[Callable[[Shared], int]] = [
    takes_partners_trick,
    loner_leads_a_loser,
    leads_a_lone_ace_at_a_loner,
    keeps_partners_suit_at_a_loner,
    bares_the_left,
    wins_with_a_needless_high_trump,
    discards_from_a_doubleton,
]


def choices(rows: Any) -> Iterator[tuple[Position, Card]]:
    for row in rows.itertuples():
        for position, move in positions_in(row, BID_TABLE["rules"]):
            if isinstance(move, Card) and len(position.moves()) > 1:
                yield position, move


def values(position: Position) -> dict[str, float]:
    advice = advise(**position.keywords(), deals=LAYOUTS, player="learned", **BID_TABLE)
    return {option.option: option.points.mean for option in advice.options}


def habits() -> None:
    moments = [
        (Shared(position), card)
        for position, card in choices(simulate(HANDS, player=PLAYER, **BID_TABLE).rows())
    ]
    print("| Habit | Chances | Taken | Cost when taken |\n|---|---|---|---|")
    for habit in HABITS:
        chances = [(m, card, bad) for m, card in moments if (bad := habit(m)) and m.legal & ~bad]
        taken = [
            case for case in chances if case[0].position.play.contract.bits([case[1]]) & case[2]
        ]
        costs = []
        for moment, card, bad in taken[:PRICED]:
            worth, position = values(moment.position), moment.position
            others = position.play.contract.among(position.held, moment.legal & ~bad)
            costs.append(max(worth[str(other)] for other in others) - worth[str(card)])
        margin = 1.96 * statistics.stdev(costs) / len(costs) ** 0.5 if len(costs) > 1 else 0
        cost = f"{statistics.fmean(costs):+.3f} ± {margin:.3f}" if costs else ""
        name = habit.__name__.replace("_", " ")
        print(
            f"| {name} | {len(chances):,} | {len(taken) / len(chances):.0%} | {cost} |", flush=True
        )


def worst_hands() -> None:
    ours = simulate(DUELS, player=f"sampler,{PLAYER}", **BID_TABLE).rows()
    theirs = simulate(DUELS, player="sampler", **BID_TABLE).rows()
    worst = ours.loc[(ours.dealer_points - theirs.dealer_points).nsmallest(WORST).index]
    slips = []
    for position, card in choices(worst):
        if position.seat % 2 == 0:
            worth = values(position)
            slips.append(
                (max(worth.values()) - worth[str(card)], position, card, next(iter(worth)))
            )
    print(f"\nIn the {WORST} worst of {DUELS:,} hands, {len(slips)} choices cost", end=" ")
    print(f"{statistics.fmean(slip[0] for slip in slips):.3f} points each. The costliest:")
    for cost, position, card, best in sorted(slips, key=lambda slip: -slip[0])[:6]:
        print(
            f"{cost:.2f}: {card} for {best} holding {spelt(position.held)}; {position.keywords()}"
        )


if __name__ == "__main__":
    habits()
    worst_hands()
