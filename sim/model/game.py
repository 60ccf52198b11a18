"""A whole game: four chairs, the deals in order, and the score. Chairs are 0 to 3, clockwise."""

import dataclasses
import itertools

from ..engine.game.laws import is_game_over
from .cards import spelt
from .order import Order
from .rules import Rules
from .story import Story, score_range

Score = tuple[int, int]  # of chairs 0 and 2, then of 1 and 3


def ours_first(score: Score, chair: int) -> Score:
    return (score[1], score[0]) if chair % 2 else score


def chair_of(dealer: int, seat: int) -> int:
    return (dealer + seat) % 4


def points_won(maker: int, least: int, most: int) -> Score:
    """What each team is sure of, where the makers in that chair net from `least` to `most`."""
    return ours_first((max(least, 0), max(-most, 0)), maker)


def dealer_after(dealer: int, order: Order) -> int:
    again = order.rules.redeal_by == "same" and order.contract is None
    return dealer if again or order.opening.misdeal else (dealer + 1) % 4


@dataclasses.dataclass(frozen=True)
class GameDeal:
    """`takers` may run past the story, which stops at a winning card that is not known."""

    dealer: int
    story: Story
    takers: tuple[int, ...]
    later_moves: int = 0  # made past the end of the story, the last trick aside
    if_discarded: tuple[Story, ...] = ()  # for each card that a missing discard could have been
    up_as_known: str = ""  # such as `Xh`, where the story's upcard only stands in for it
    hands_left: int = 0  # with this one, in a game of so many hands
    doubted: bool = False  # its upcard or a call could not be read
    stood_in: int = 0  # a bit for each of the story's turns that the computer took for a person

    @classmethod
    def of(cls, dealer: int, story: Story) -> "GameDeal":
        return cls(dealer, story, story.takers)

    def ungraded(self) -> "GameDeal":
        """The deal with no hand known, so that no move of it is graded."""
        story = dataclasses.replace(self.story, hands=((),) * 4)
        return dataclasses.replace(self, story=story, if_discarded=(), doubted=True)

    def upcard(self, symbols: bool = False) -> str:
        return self.up_as_known or spelt([self.story.up], symbols)

    def under(self, rules: Rules) -> "GameDeal":
        story, *others = (s.under(rules) for s in (self.story, *self.if_discarded))
        return dataclasses.replace(self, story=story, if_discarded=tuple(others))

    def chair(self, seat: int) -> int:
        return chair_of(self.dealer, seat)

    def seat(self, chair: int) -> int:
        return (chair - self.dealer - 1) % 4 + 1

    @property
    def settled(self) -> bool:
        """Whether the deal went far enough to fix its score."""
        if (contract := self.story.contract) is None:
            return self.story.seat is None
        return len({*score_range(contract, self.takers, self.story.rules)}) == 1

    @property
    def points(self) -> Score:
        """What is certain: makers who have three tricks have at least a point."""
        if (contract := self.story.contract) is None:
            return 0, 0
        least, most = score_range(contract, self.takers, self.story.rules)
        return points_won(self.chair(contract.maker), least, most)


@dataclasses.dataclass(frozen=True)
class GameRecord:
    names: tuple[str, ...]
    rules: Rules
    deals: tuple[GameDeal, ...] = ()
    start: Score = (0, 0)
    title: str = ""
    has_end: bool = True  # a record may be of deals that no rule ends
    bots: frozenset[int] = frozenset()  # the chairs that the record marks as a program's

    def __post_init__(self) -> None:
        if self.rules.hands:
            deals = zip(self.deals, self.hands_left, strict=False)
            told = tuple(dataclasses.replace(deal, hands_left=left) for deal, left in deals)
            object.__setattr__(self, "deals", told)

    @property
    def hands_left(self) -> list[int]:
        """Before each deal, and after the last. It is 0 throughout where no number is set."""
        played = itertools.accumulate((d.story.contract is not None for d in self.deals), initial=0)
        return [max(self.rules.hands - count, 0) for count in played]

    @property
    def scores(self) -> list[Score]:
        """Before each deal, and after the last."""
        return list(
            itertools.accumulate(
                (deal.points for deal in self.deals),
                lambda score, points: (score[0] + points[0], score[1] + points[1]),
                initial=self.start,
            )
        )

    @property
    def length(self) -> int | None:
        """How many deals it took, if it has ended."""
        target, hands = self.rules.target, self.rules.hands
        for dealt, (score, left) in enumerate(zip(self.scores, self.hands_left, strict=True)):
            if self.has_end and is_game_over(max(score), hands - left, target, hands):
                return dealt
        return None

    @property
    def final_score(self) -> Score:
        return self.scores[-1 if self.length is None else self.length]

    @property
    def next_dealer(self) -> int:
        if not self.deals:
            return 3
        last = self.deals[-1]
        return dealer_after(last.dealer, dataclasses.replace(last.story.order, rules=self.rules))

    def under(self, rules: Rules) -> "GameRecord":
        return dataclasses.replace(
            self, rules=rules, deals=tuple(d.under(rules) for d in self.deals)
        )

    def team_name(self, team: int) -> str:
        return f"{self.names[team]} and {self.names[team + 2]}"
