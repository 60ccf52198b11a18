"""Drawn layouts against every layout listed, and against slow rejection."""

import collections
import functools
import itertools
import math
import random

import numpy as np
import pytest
from scipy import stats

from sim import Rules, advise, simulate
from sim.engine.search.positions import look_at_position
from sim.engine.search.readings import read_bids_alone
from sim.model.parse.position import read_position
from sim.policies.lineup import Lineup
from sim.questions.advise.beliefs import OneBelief
from sim.questions.advise.holdings import count_cards, hands_now
from sim.questions.advise.packing import pack
from sim.questions.advise.reading import Layouts, layouts_for
from sim.records.replay import positions_in
from tests import lanes, referee

SEATED = {"bidder": "guide", "player": "random"}
BY_REJECTION, BY_LISTING = 0, 10**9  # how many layouts are wanted settles how they are drawn
# Seat 3 goes alone after six passes, and both defenders have shown out of a suit.
RARE = {
    "hand": "Ah Qh Ac Kd 9d",
    "up": "9h",
    "seat": 2,
    "bids": "p p p p p p s alone",
    "played": "9d Ad Qc Js 9c Qh Jc Kc",
}


class Story:
    """A position after the call, followed by the plain referee."""

    def __init__(self, position):
        self.me, self.up, self.hand = position.seat, str(position.up), [*map(str, position.hand)]
        contract = position.contract
        self.call = (contract.turn, str(position.bids[-1])[0], contract.alone)
        self.trump, self.maker, self.sitter = (
            self.call[1],
            contract.maker,
            min(contract.out, default=None),
        )
        self.picked_up, self.discard = (
            contract.picked_up,
            position.discard and str(position.discard),
        )
        self.played, self.voids = {s: [] for s in (1, 2, 3, 4)}, {s: set() for s in (1, 2, 3, 4)}
        self.leader, self.trick, self.tricks = 1, (), 0
        self.faced = {seat: [] for seat in self.played}
        for card in map(str, position.played):
            seat = referee.order_from(self.leader, self.sitter)[len(self.trick)]
            led = referee.suit((*self.trick, card)[0], self.trump)
            self.played[seat].append(card)
            self.faced[seat].append(self.trick)
            self.voids[seat] |= {led} - {referee.suit(card, self.trump)}
            self.leader, self.trick, self.tricks = self.after(
                self.leader, self.trick, self.tricks, card
            )
        self.unseen = sorted(set(referee.PACK) - {*self.hand, self.up, *map(str, position.played)})
        self.hidden = [seat for seat in (1, 2, 3, 4) if seat != self.me]

    def after(self, leader, trick, tricks, card):
        seats, trick = referee.order_from(leader, self.sitter), (*trick, card)
        if len(trick) < len(seats):
            return leader, trick, tricks
        taker = seats[referee.taker(trick, self.trump)]
        return taker, (), tricks + ((taker - self.maker) % 2 == 0)

    def shown(self, seat):
        return [card for card in self.played[seat] if card != self.up]

    @functools.cache  # noqa: B019
    def holdings(self, seat, rest):
        """What a seat dealt these too could hold now, for each discard that fits."""
        dealt = [*self.shown(seat), *rest]
        for turn in range(seat - 1, self.call[0] + 1, 4):
            if referee.guide_bid({seat: dealt}, self.up, turn) != (
                self.call if turn == self.call[0] else None
            ):
                return []
        held = [
            card
            for card in dealt + [self.up] * (seat == 4 and self.picked_up)
            if card not in self.played[seat]
        ]
        options = itertools.combinations(held, 5 - len(self.played[seat]))
        return [
            o for o in options if not {referee.suit(c, self.trump) for c in o} & self.voids[seat]
        ]

    def layouts(self, seats=None, unseen=None):
        """Every layout and discard that fits, as {seat: (dealt but unseen, held now)}."""
        seats, unseen = (self.hidden, self.unseen) if seats is None else (seats, unseen)
        if not seats:
            yield {}
            return
        for rest in itertools.combinations(unseen, 5 - len(self.shown(seats[0]))):
            for held in self.holdings(seats[0], rest):
                for others in self.layouts(
                    seats[1:], [card for card in unseen if card not in rest]
                ):
                    yield others | {seats[0]: (rest, held)}

    def weight(self, layout):
        """The chance that random players chose the cards that they did."""
        return math.prod(
            1 / len(referee.legal([*layout[seat][1], *self.played[seat][n:]], trick, self.trump))
            for seat in self.hidden
            for n, trick in enumerate(self.faced[seat])
        )

    def by_rejection(self, rng):
        for _ in range(100_000):
            cards = iter(rng.sample(self.unseen, len(self.unseen)))
            rests = {
                s: tuple(sorted(itertools.islice(cards, 5 - len(self.shown(s)))))
                for s in self.hidden
            }
            if all(self.holdings(seat, rest) for seat, rest in rests.items()):
                return {seat: (rest, self.holdings(seat, rest)[0]) for seat, rest in rests.items()}
        raise AssertionError("no layout fits")

    def value(self, layout, card):
        """My points after this card, when everyone then plays at random."""
        mine = {*self.hand, *[self.up] * (self.me == 4 and self.picked_up)} - {
            self.discard,
            *self.played[self.me],
            card,
        }
        hands = tuple(
            tuple(sorted(mine)) if s == self.me else () if s == self.sitter else layout[s][1]
            for s in (1, 2, 3, 4)
        )
        makers = self.expected(hands, *self.after(self.leader, self.trick, self.tricks, card))
        return -makers if (self.me - self.maker) % 2 else makers

    @functools.cache  # noqa: B019
    def expected(self, hands, leader, trick, tricks):
        seat = referee.order_from(leader, self.sitter)[len(trick)]
        values = [
            self.expected(
                tuple(tuple(c for c in hand if c != card) for hand in hands),
                *self.after(leader, trick, tricks, card),
            )
            for card in referee.legal(hands[seat - 1], trick, self.trump)
        ]
        return sum(values) / len(values) if values else referee.makers_score(tricks, self.call[2])


@functools.cache
def late_positions():
    """Real choices with ten to thirteen cards played, and few layouts."""
    rows = simulate(60, seed=5, **SEATED).rows().itertuples()
    turns = (
        [p for p, _ in positions_in(row, Rules()) if len(p.played) in (11, 12, 13)] for row in rows
    )
    choices = ([p for p in hand if len(p.equals()) > 1 and not p.contract.alone] for hand in turns)
    return [hand[0] for hand in choices if hand][:8]


def drawn(position, wanted, count):
    layouts = layouts_for(position, Lineup.read(None, **SEATED), wanted)
    return layouts.belief.belief, layouts.draw(1, 0, count)


@pytest.mark.parametrize("wanted", [BY_REJECTION, BY_LISTING])
@pytest.mark.parametrize("number", range(8))
@pytest.mark.slow
def test_each_layout_that_fits_is_drawn_as_often_as_it_should_be_and_no_other(number, wanted):
    position = late_positions()[number]
    story, trump = Story(position), position.contract.trump
    fitting = {
        tuple(
            (frozenset(rest), frozenset(held)) for rest, held in map(layout.get, story.hidden)
        ): story.weight(layout)
        for layout in story.layouts()
    }
    belief, layouts = drawn(position, wanted, 40 * len(fitting))
    assert bool(len(belief.by_subset)) == (wanted == BY_LISTING)
    counts = collections.Counter()
    for row, times in zip(*np.unique(layouts, axis=0, return_counts=True), strict=True):
        hands = {seat: lanes.dealt_names(int(row[seat - 1])) for seat in (1, 2, 3, 4)}
        assert len({story.up}.union(*hands.values())) == 21
        now = {seat: hands[seat] - {*story.played[seat]} for seat in hands}
        if story.picked_up:
            now[4] = (now[4] | {story.up}) - {*story.played[4]} - lanes.names(int(row[4]), trump)
        counts[
            tuple(
                (frozenset(hands[s] - {*story.played[s]}), frozenset(now[s])) for s in story.hidden
            )
        ] += times
    assert counts.keys() <= fitting.keys()
    expected = np.array([*fitting.values()]) * len(layouts) / sum(fitting.values())
    assert stats.chisquare([counts[layout] for layout in fitting], expected).pvalue > 1e-4


def covered(position, truth, seeds):
    """How often the intervals of the points, and of the gap between two cards, hold the truth."""
    hits = []
    for seed in seeds:
        advice = advise(**position.keywords(), deals=300, seed=seed, threads=1, **SEATED)
        best, worst = advice.options[0], advice.options[-1]
        gap = truth[best.option] - truth[worst.option]
        pairs = [
            (best.points, truth[best.option]),
            (worst.points, truth[worst.option]),
            (worst.behind_best, gap),
        ]
        hits += [e.low <= true <= e.high for e, true in pairs if e.stderr]
    return hits


@pytest.mark.slow
def test_late_answers_agree_with_the_exact_ones_and_their_intervals_cover():
    hits = []
    for position in late_positions()[:5]:
        story = Story(position)
        layouts = list(story.layouts())
        weights = [*map(story.weight, layouts)]
        exact = {
            str(card): np.average([story.value(each, str(card)) for each in layouts], None, weights)
            for card in position.moves()
        }
        for option in advise(**position.keywords(), deals=50_000, seed=1, **SEATED).options:
            assert abs(option.points.mean - exact[option.option]) <= 4 * option.points.stderr + 1e-9
        hits += covered(position, exact, range(100))
    assert len(hits) > 400
    assert 0.92 < np.mean(hits) < 0.98


@pytest.mark.slow
def test_a_rare_auction_agrees_with_slow_rejection_and_its_intervals_cover():
    position, rng = read_position(Rules(), **RARE), random.Random(1)
    story = Story(position)
    advice = advise(**RARE, deals=400_000, seed=0, **SEATED)
    assert (advice.softened, advice.to_dict()["effective_deals"]) == ([], 400_000)
    layouts = [story.by_rejection(rng) for _ in range(1500)]
    for option in advice.options:
        slow = np.array([story.value(layout, option.option) for layout in layouts])
        weights = np.array([*map(story.weight, layouts)])
        mean = np.average(slow, None, weights)
        error = stats.sem((slow - mean) * weights / weights.mean())
        assert error > 0
        assert abs(option.points.mean - mean) < 4 * math.hypot(error, option.points.stderr)
    truth = {option.option: option.points.mean for option in advice.options}
    assert 0.92 < np.mean(covered(position, truth, range(1, 301))) < 0.98


def read_as_the_sampler_does(position, lineup):
    with lineup.block(0) as block:
        seen = look_at_position(block, pack([position])[0])
        belief, softened = read_bids_alone(block, 0, seen, 2000)
    return Layouts(lineup, OneBelief(belief), [*np.flatnonzero(softened) + 1])


@pytest.mark.parametrize("read", [layouts_for, read_as_the_sampler_does])
def test_a_call_that_the_bidder_never_makes_is_softened_toward_strong_hands(read):
    position = read_position(
        Rules(), hand="9c Tc Kh Qh 9d", up="Ah", seat=1, bids="p p p p p s alone"
    )
    source = read(position, Lineup.read(None, "never", "basic"))
    layouts = source.draw(1, 0, 2000)
    trumps = [
        [
            sum(referee.suit(c, "s") == "s" for c in lanes.dealt_names(int(hand)))
            for hand in row[1:3]
        ]
        for row in layouts
    ]
    loner, defender = np.mean(trumps, axis=0)
    assert source.softened == [2]
    assert loner > defender + 1


@pytest.mark.parametrize(
    ("read", "softened"), [(read_as_the_sampler_does, [1, 2, 4]), (layouts_for, [1])]
)
def test_bids_that_fit_one_by_one_but_not_together_are_softened(read, softened):
    def needs_the_right_to_pass(view):
        return 0 if view.right else 1

    position = read_position(Rules(), hand="9c Tc Kh Qh 9d", up="Ah", seat=3)
    assert read(position, Lineup.read(None, needs_the_right_to_pass, "basic")).softened == softened


@pytest.mark.slow
@pytest.mark.parametrize("table", ["strong", "club"])
def test_both_routes_draw_a_hidden_swap_alike(table):
    rules = Rules(go_under="three")
    position = read_position(
        rules, hand="Ac Js As Kd Ah", up="Qd", seat=1, bids="4 under p p p d", played="Ac 9c Tc Qc"
    )
    lineup, shares = Lineup.read(rules, None, None, table=table), []
    for wanted in (BY_REJECTION, BY_LISTING):
        source = layouts_for(position, lineup, wanted)
        assert bool(len(source.belief.belief.by_subset)) == (wanted == BY_LISTING)
        shares.append(count_cards(hands_now(position, source.draw(1, 0, 20_000))) / 20_000)
    assert shares[0] == pytest.approx(shares[1], abs=0.02)


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["go-under", "go-under,stick"])
@pytest.mark.parametrize("table", ["strong", "club", "casual"])
def test_a_swap_that_few_deals_fit_is_answered(rules, table):
    moves = {"bids": "4 under pass pass pass pass pass pass h", "played": "9h Ah Qh Jd 9d Qs Kd Td"}
    advice = advise("Ac Js 9s Kd Ah", "Qd", 2, **moves, rules=rules, table=table, deals=500, seed=1)
    buried = {card[0] for card, places in advice.holdings.items() if places["kitty"]}
    assert (advice.deals, buried) == (500, {"9", "T"})
