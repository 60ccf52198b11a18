"""Ideas about a call of no-trump, against any other bid."""

from collections.abc import Iterator

from ....model.bids import Bid
from ....model.cards import SUIT_NAMES, no_trump
from ....model.errors import listed
from ....model.position import Position
from . import events as on
from .holding import holding_told, wanting_told
from .idea import Idea, idea
from .sight import Sight, so_many


def winners_told(sight: Sight) -> str:
    """In no-trump: the cards that nothing can beat."""
    winners = sum(map(sight.is_boss, sight.hand))
    return (
        "one card that nothing can beat"
        if winners == 1
        else f"{so_many(winners, 'cards')} that nothing can beat"
    )


def _open_suits(sight: Sight) -> list[str]:
    """Those in which the hand has no winner, and no guarded second best."""
    stops = (c for c in sight.hand if sight.is_boss(c) or sight.guarded_by(c))
    stopped = {card.suit for card in stops}
    return [name for suit, name in enumerate(SUIT_NAMES) if suit not in stopped]


def _for_no_trump(sight: Sight, other: Bid) -> Iterator[Idea]:
    holds, events = f"in no-trump you hold {winners_told(sight)}", (on.WE_SCORE, on.MARCH)
    if not any(map(sight.is_boss, sight.hand)):
        holds = "in no-trump your high cards cannot be trumped"
    if other.suit is not None:
        suit = Sight(sight.position, other.suit)
        less = wanting_told(suit) if len(suit.trumps) < 3 else "side cards that can be trumped"
        yield idea("no-trump", f"{holds}; in {SUIT_NAMES[other.suit]}, {less}.", *events)
        return
    lead = ", and you lead" * (sight.position.seat == 1)
    yield idea("no-trump", f"{holds}{lead}.", *events)
    told = f"{holds}; if they name a suit, they can trump those cards."
    yield idea("no-trump", told, on.THEY_SCORE)


def _against_no_trump(sight: Sight, best: Bid) -> Iterator[Idea]:
    open_ = _open_suits(sight)
    gaps = f", and nothing to stop {listed(open_)}" if 0 < len(open_) < len(SUIT_NAMES) else ""
    wanting = f"in no-trump you hold {winners_told(sight)}{gaps}"
    if best.suit is None:
        yield idea("too-few-tricks", f"{wanting}.", on.CALL_FAILS)
        told = "your high cards will be as good in defence, so let them try."
        yield idea("ambush", told, on.AMBUSH)
    elif best.suit == sight.trump:
        must = sight.position.rules.lone_must_march
        why = "; alone, one lost trick is a euchre" if must else ", so you need partner's help"
        yield idea("with-partner", f"{wanting}{why}.", on.EUCHRED, on.MARCH)
    else:
        holds = (
            f"in {SUIT_NAMES[best.suit]} you hold {holding_told(Sight(sight.position, best.suit))}"
        )
        told = f"{holds}; {wanting.replace(' you hold', ',')}."
        yield idea("best-suit", told, on.EUCHRED, on.MARCH)


def ideas_for_no_trump(position: Position, best: Bid, other: Bid) -> Iterator[Idea]:
    sight = Sight(position, no_trump(position.up))
    if best.suit != sight.trump or other.suit == best.suit and other.alone:
        yield from _against_no_trump(sight, best)
        return
    if best.alone and not other.alone:
        more = ", and partner gives you a card" * (position.rules.partners_best != "no")
        score = f"all five tricks alone score {position.rules.lone_march}, not 2"
        told = f"in no-trump you hold {winners_told(sight)}{more}; {score}."
        yield idea("alone", told, on.LONE_MARCH)
    if other.suit != best.suit:
        yield from _for_no_trump(sight, other)
