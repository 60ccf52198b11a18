"""Ideas about calls, the most telling first."""

from collections.abc import Iterator

from ....engine.game.cardsets import NO_TRUMP
from ....engine.game.order import DEALER, LAST_TURN
from ....model.bids import Bid
from ....model.cards import JOKER, SUIT_NAMES
from ....model.errors import listed
from ....model.position import Position
from . import events as on
from .holding import (
    holding_told,
    is_sound,
    side_losers,
    strength,
    trumps_told,
    wanting_told,
    you_hold,
)
from .idea import Idea, idea
from .no_trump import ideas_for_no_trump
from .sight import Sight, so_many

_COLOURS = ("black", "black", "red", "red")


def _other_suits(position: Position, trump: int) -> list[Sight]:
    """Those that may yet be called, next first."""
    suits = (position.up.suit ^ away for away in (1, 2, 3))
    return [Sight(position, suit) for suit in suits if suit != trump]


def _short_of(position: Position) -> tuple[int, int] | None:
    """How many points each side needs."""
    target, score = position.rules.target, position.score
    return (target - score[0], target - score[1]) if score and target else None


def _by_colour(sight: Sight) -> Iterator[Idea]:
    """What the turned-down card tells."""
    position, called = sight.position, SUIT_NAMES[sight.trump]
    turned, is_next = SUIT_NAMES[position.up.suit], sight.trump == position.up.suit ^ 1
    colour, events = _COLOURS[sight.trump], (on.WE_SCORE, on.EUCHRED, on.MARCH)
    if is_next and position.seat % 2:
        told = f"the dealer's side passed {turned}, so they are unlikely to hold {colour} jacks"
        yield idea("next", f"{told}, which are the bowers in {called} too.", *events)
    elif position.order.round == 2 and not is_next and position.seat % 2 == 0:
        told = f"partner passed {turned}, so is likelier to hold {colour} jacks"
        yield idea("green", f"{told} and to help you in {called}.", *events)


def _for_a_call(sight: Sight) -> Iterator[Idea]:
    position, holds = sight.position, f"{you_hold(sight)} {holding_told(sight)}"
    to_partner = position.seat == 2 and position.order.round == 1
    if is_sound(sight):
        more = "; ordering also gives partner a trump" * to_partner
        yield idea("enough-tricks", f"{holds}{more}.", on.WE_SCORE, on.MARCH)
    yield from _by_colour(sight)
    if to_partner:
        told = f"{holds}; ordering also gives partner the {sight.name(position.up)}."
        yield idea("upcard", told, on.WE_SCORE, on.MARCH)
    open_ = [
        SUIT_NAMES[other.trump]
        for other in _other_suits(position, sight.trump)
        if not other.honours and len(other.trumps) < 2
    ]
    if open_ and DEALER <= len(position.bids) < LAST_TURN:
        told = f"{holds}; a pass lets them name trump, and you have little to stop {listed(open_)}."
        yield idea("no-defence", told, on.THEY_SCORE, on.THEIR_MARCH._replace(wording=on.ONE_SIDED))
    if (short := _short_of(position)) and min(short) == 1:
        point = (
            "wins you the game" if short[0] == 1 else "wins them the game, just as a euchre does"
        )
        yield idea("score", f"one point {point}, so call while you can.", on.WE_SCORE)
    if sight.trumps:
        told = f"{holds}: a thin call, but better than what a pass brings."
        yield idea("enough-tricks", told, on.WE_SCORE, on.THEY_SCORE)


def _for_a_pass(sight: Sight) -> Iterator[Idea]:
    position, first_round = sight.position, sight.position.order.round == 1
    wanting, others = (
        f"{you_hold(sight)} {wanting_told(sight)}",
        _other_suits(position, sight.trump),
    )
    better, count = max(others, key=strength), so_many(len(sight.trumps), "trump")
    if first_round and sight.trumps and is_sound(better) and strength(better) > strength(sight):
        suit = SUIT_NAMES[better.trump]
        has = f"{you_hold(sight)} {'only ' * (len(sight.trumps) < 3)}{count}"
        told = f"{has}, and if it is turned down you have {trumps_told(better, suit)}."
        yield idea("better-suit", told, on.we_make(better.trump))
    gives_it_away = first_round and position.seat % 2
    if gives_it_away and is_sound(sight):
        told = f"the dealer may pick it up anyway, and then your {count} can play for a euchre."
        yield idea("ambush", told, on.AMBUSH)
    if not first_round and position.rules.stick_the_dealer and position.seat == 3:
        told = "the dealer is stuck if you pass, and must call on whatever is there."
        yield idea("ambush", told, on.AMBUSH)
    if len(position.bids) >= DEALER and all(other.bowers for other in others):
        told = "you hold a bower in any other suit that they can name, so let them try."
        yield idea("ambush", told, on.AMBUSH)
    if len(position.bids) >= DEALER and JOKER in position.hand:
        told = "your joker is the best trump in any suit that they can name, so let them try."
        yield idea("ambush", told, on.AMBUSH)
    if len(position.bids) == 1 and len(sight.trumps) > 1:
        told = "partner can still pick it up, and may go alone; if you order, that chance is gone."
        yield idea("partners-turn", told, on.PARTNERS_LONER)
    if gives_it_away and len(sight.trumps) > 1:
        gift = (
            f"the {sight.name(position.up)}" if position.up in (JOKER, sight.right) else "a trump"
        )
        told = f"{wanting}; ordering also gives the dealer {gift}."
        yield idea("upcard", told, on.CALL_FAILS)
    if (short := _short_of(position)) and short[1] == 2 and is_sound(sight):
        yield idea("score", f"a euchre would lose the game, and {wanting}.", on.CALL_FAILS)
    if len(sight.trumps) < 3 or not (sight.honours and sight.aces):
        aces = "; your aces will be as good whatever is trump" * (len(sight.aces) > 1)
        yield idea("too-few-tricks", f"{wanting}{aces}.", on.CALL_FAILS)


def _for_a_loner(sight: Sight) -> Iterator[Idea]:
    position, points = sight.position, sight.position.rules.lone_march
    holds = f"{you_hold(sight)} {holding_told(sight)}"
    if (short := _short_of(position)) and 2 < short[0] <= points and not is_sound(sight):
        yield idea("score", f"only a loner wins the game on this hand, and {holds}.", on.LONE_MARCH)
    if position.rules.partners_best != "no":
        told = (
            f"{holds}, and partner gives you a card; all five tricks alone score {points}, not 2."
        )
        yield from [idea("alone", told, on.LONE_MARCH)] * (not short or short[0] > 2)
        yield idea(
            "alone", f"{holds}, and partner's best card is worth more in your hand.", on.EUCHRED
        )
    elif not short or short[0] > 2:
        yield idea("alone", f"{holds}; all five tricks alone score {points}, not 2.", on.LONE_MARCH)


def _with_partner(sight: Sight) -> Iterator[Idea]:
    position, events = sight.position, (on.EUCHRED, on.MARCH)
    if (short := _short_of(position)) and short[0] <= 2:
        told = (
            f"you need only {so_many(short[0], 'points')}, so a loner's extra points add nothing."
        )
        yield idea("score", told, *events)
    holds, losers = f"{you_hold(sight)} {trumps_told(sight)}", side_losers(sight)
    if position.rules.lone_must_march:
        told = f"{holds}, but alone you are euchred if you lose a single trick."
        yield idea("with-partner", told, on.EUCHRED)
    if len(sight.trumps) < 3 or not sight.honours:
        told = f"{you_hold(sight)} {wanting_told(sight)}, so you need partner's help."
        yield idea("with-partner", told, *events)
    if losers:
        cards = "a side card" if losers == 1 else so_many(losers, "side cards")
        told = f"{holds}, but {cards} that may lose without partner's help."
        yield idea("with-partner", told, *events)
    tops = (*[JOKER] * (JOKER in sight.unseen), sight.right, sight.left)
    if out := [f"the {sight.name(card)}" for card in tops if card not in sight.hand]:
        told = f"{holds}, but not {listed(out)}, which partner may have."
        yield idea("with-partner", told, *events)


def _for_a_suit(sight: Sight, other: Sight) -> Iterator[Idea]:
    if strength(sight) > strength(other):
        less = f"in {SUIT_NAMES[other.trump]}, {holding_told(other)}"
        told = f"{you_hold(sight)} {holding_told(sight)}; {less}."
        yield idea("best-suit", told, on.EUCHRED, on.MARCH)
    if sight.trump ^ other.trump > 1:
        yield from _by_colour(sight)
    if len(sight.trumps) == len(other.trumps) and sum(map(sight.bit, sight.trumps)) > sum(
        map(other.bit, other.trumps)
    ):
        suits = SUIT_NAMES[sight.trump], SUIT_NAMES[other.trump]
        told = "you hold as many trump in {} as in {}, and higher ones.".format(*suits)
        yield idea("best-suit", told, on.EUCHRED, on.MARCH)


def ideas_for_bids(position: Position, best: Bid, other: Bid, donates: bool) -> Iterator[Idea]:
    if max(best.suit or 0, other.suit or 0) >= NO_TRUMP:
        yield from ideas_for_no_trump(position, best, other)
        return
    if best.suit is None:
        assert other.suit is not None
        yield from _for_a_pass(Sight(position, other.suit))
        return
    sight = Sight(position, best.suit)
    if donates and other.suit is None:
        points = position.rules.lone_march
        told = f"a euchre gives them only 2, but a pass lets them try for {points} alone"
        yield idea("donation", f"{told}, and you have little to stop it.", on.THEIR_LONER)
    if other.suit is None:
        yield from _for_a_loner(sight) if best.alone else ()
        yield from _for_a_call(sight)
    elif other.suit != best.suit:
        yield from _for_a_suit(sight, Sight(position, other.suit))
        yield from _for_a_loner(sight) if best.alone and not other.alone else ()
        yield from _with_partner(Sight(position, other.suit)) if other.alone else ()
    else:
        yield from _for_a_loner(sight) if best.alone else _with_partner(sight)
