"""Ideas about playing to a trick that someone else has led, the most telling first."""

from collections.abc import Iterator

from ....model.cards import Card
from ....model.errors import listed
from . import events as on
from .idea import Idea, idea
from .sight import SightInPlay
from .throws import as_a_guard, ideas_for_throws


def _winning(sight: SightInPlay) -> str:
    whose, card = "partner's" if sight.partner_winning else "their", sight.winning
    if card is None or card.forgotten:
        return f"{whose} card"
    trumped = sight.is_trump(card) and not sight.is_led(card)
    return f"{whose} {sight.name(card) if trumped else sight.rank_name(card)}"


def _behind(sight: SightInPlay) -> str:
    return sight.called(sight.threats[0])


def _for_winning(sight: SightInPlay, card: Card) -> Iterator[Idea]:
    winning, trumps = _winning(sight), not sight.is_led(card)
    if not sight.partner_winning:
        over = "over" * bool(sight.winning and sight.is_trump(sight.winning))
        kind = "trump-in" if trumps else "take-the-trick"
        facts = (
            f"{winning} is winning" if trumps else f"your {sight.rank_name(card)} beats {winning}"
        )
        hurry = "" if sight.is_trump(card) else " while you can"
        act = f"{over}trump it" if trumps else f"take the trick{hurry}"
        hope = "" if sight.partner in sight.to_play else ", and it is up to you"
        yield idea(kind, f"{facts}{hope}: {act}.", on.THIS_TRICK)
        act = f"{over}trump it" if trumps else "play it"
        told = f"{facts}: {act}, so that partner can keep a trump for later."
        yield idea(kind, told, on.PARTNER_SPENDS)
        return
    if sight.threats:
        act = "trump it" if trumps else "play over it"
        told = f"{winning} may not hold, with {_behind(sight)} still to play, so {act}."
        yield idea("trump-in" if trumps else "play-high", told, on.THIS_TRICK)
    told = f"{winning} is winning, but the next lead is better made from your hand."
    yield idea("take-the-lead", told, on.NEXT_TRICK)


def _for_not_winning(sight: SightInPlay, card: Card, saved: Card) -> Iterator[Idea]:
    winning, wins = _winning(sight), on.kept_wins(sight, card, saved)
    spare = "trump" if not sight.is_led(saved) else sight.rank_name(saved)
    if sight.partner_winning:
        sure = not sight.threats or sight.winning and sight.is_boss(sight.winning)
        told = f"{winning} {'has the trick' if sure else 'is winning'}; save your {spare}."
        yield idea("partners-trick", told, wins, *on.YOU_TAKE_MORE)
        told = f"{winning} is winning, and the next lead is better made by partner."
        yield idea("give-up-the-lead", told, on.NEXT_TRICK)
        return
    if sight.is_trump(saved):
        yield from as_a_guard(sight, saved)
    if sight.partner in sight.to_play:
        told = f"partner plays after you and may beat {winning}, so save your {spare}."
    elif sight.threats:
        told = f"{_behind(sight)} plays after you and may beat it, so save your {spare}."
    else:
        told = f"let {winning} win: your {spare} is worth more later, with them on lead."
    yield idea("duck", told, wins, *on.YOU_TAKE_MORE)


def _between_winners(sight: SightInPlay, card: Card, other: Card) -> Iterator[Idea]:
    mine, theirs = sight.rank_name(card), sight.rank_name(other)
    if sight.outranks(other, card):
        sure = not sight.threats or sight.above(card) == sight.above(other)
        enough = "is enough to win" if sure else f"beats {_winning(sight)} too"
        told = f"the {mine} {enough}, so keep the {theirs} for later."
        yield idea("win-cheaply", told, on.kept_wins(sight, card, other), *on.YOU_TAKE_MORE)
        return
    between = [f"the {sight.rank_name(c)}" for c in sight.above(other) if sight.outranks(card, c)]
    if between and sight.threats:
        rivals = listed(between[-2:])
        told = (
            f"play high: {_behind(sight)} could beat the {theirs} with {rivals}."
            if sight.is_led(card)
            else f"trump high: {rivals} could overtrump the {theirs}."
        )
        yield idea("play-high", told, on.THIS_TRICK, on.PARTNER_SPENDS)
    if sight.partner and sight.threats:
        told = f"play high: {_behind(sight)} must then spend a top card to win the trick"
        yield idea("force", f"{told}, which may leave partner a winner.", on.PARTNER_WINS)
    elif sight.partner:
        told = f"spend the {mine} now: the {theirs} will not overtake partner later."
        yield idea("give-up-the-lead", told, on.PARTNER_WINS)


def _between_losers(sight: SightInPlay, card: Card, kept: Card) -> Iterator[Idea]:
    if not (sight.is_led(card) and sight.outranks(kept, card)):
        yield from ideas_for_throws(sight, card, kept)
        return
    lost = f"{_winning(sight)} is higher than both"
    boss = f", which is now the best {sight.one_of(kept)} left" * sight.is_boss(kept)
    told = f"{lost}, so play low and keep the {sight.rank_name(kept)}{boss}."
    yield idea("guard" if kept == sight.left else "play-low", told, on.kept_wins(sight, card, kept))


def ideas_for_follows(sight: SightInPlay, best: Card, other: Card) -> Iterator[Idea]:
    match sight.wins_so_far(best), sight.wins_so_far(other):
        case True, True:
            return _between_winners(sight, best, other)
        case True, False:
            return _for_winning(sight, best)
        case False, True:
            return _for_not_winning(sight, best, other)
    return _between_losers(sight, best, other)
