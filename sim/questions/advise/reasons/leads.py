"""Ideas about the lead, the most telling first."""

from collections.abc import Iterator

from ....model.cards import Card
from . import events as on
from .idea import Idea, idea
from .sight import ACE, SightInPlay, so_many
from .throws import as_a_guard


def _best_left(sight: SightInPlay, card: Card) -> str:
    if sight.is_trump(card) or sight.no_trump:
        return f"your {sight.name(card)} cannot lose"
    if card.rank == ACE:
        return f"nothing but a trump can beat your {sight.name(card)}"
    return f"no {sight.one_of(card)} that is still out can beat your {sight.rank_name(card)}"


def _cashing(sight: SightInPlay, card: Card) -> str:
    return f"{_best_left(sight, card)}, so cash it now."


def _beaten_by(sight: SightInPlay, card: Card, called: str = "") -> str:
    over = sight.above(card)
    rivals = f"the {sight.rank_name(over[0])}" if len(over) == 1 else so_many(len(over), "cards")
    return f"{rivals} could beat {called or f'the {sight.name(card)}'}"


def _for_trump(sight: SightInPlay, trump: Card, side: Card) -> Iterator[Idea]:
    theirs, safer = sight.may_trump(sight.opponents), on.takes_a_trick(sight, side)
    if theirs and sight.partner == sight.contract.maker:
        told = "partner called, so lead trump and draw the defenders'."
        yield idea("lead-to-partner", told, on.THEY_TRUMP_ANY)
        told = "partner called and should hold the high trump, so lead one to them."
        yield idea("lead-to-partner", told, on.THIS_TRICK)
    if theirs and sight.is_boss(side):
        told = f"draw their trump first, so that they cannot trump your {sight.name(side)}."
        yield idea("draw-trump", told, safer, on.THEY_TRUMP_ANY)
    if theirs and sight.making:
        told = "draw their trump first, before they can use them on your side suits."
        yield idea("draw-trump", told, on.THEY_TRUMP_ANY)
    if sight.is_boss(trump) and theirs:
        told = f"{_best_left(sight, trump)}, and it draws their trump."
        yield idea("draw-trump", told, on.THIS_TRICK)
    elif sight.is_boss(trump):
        told = f"{_best_left(sight, trump)}, and they must throw a card before you lead the other."
        yield idea("cash", told, safer, on.THIS_TRICK)
    if theirs:
        told = f"a trump lead draws theirs, and the {sight.name(side)} has more hope later."
        yield idea("draw-trump", told, on.THEY_TRUMP_ANY, safer)


def _by_voids(sight: SightInPlay, card: Card, other: Card) -> Iterator[Idea]:
    """From suits that a seat is known to lack."""
    suit, partner = sight.suit_name(card), sight.partner
    if partner and not sight.may_hold(partner, card) and sight.may_trump([partner]):
        yield idea("partners-void", f"partner has no {suit}, and may trump it.", on.PARTNER_TRUMPS)
    for seat in sight.opponents:
        if not (sight.is_trump(other) or sight.may_hold(seat, other)) and sight.may_trump([seat]):
            told = (
                f"{sight.called(seat)} has no {sight.suit_name(other)}, and could trump that lead."
            )
            yield idea("their-void", told, on.THEY_TRUMP)


def _by_length(sight: SightInPlay, card: Card, other: Card) -> Iterator[Idea]:
    """From how many of each suit are still out."""
    suit, unseen = sight.suit_name(card), len(sight.of_suit(card, sight.unseen))
    others = len(sight.of_suit(other, sight.unseen))
    if (
        (unseen < others or sight.is_trump(other))
        and 0 < unseen < 4
        and sight.may_trump([sight.partner])
    ):
        few = f"only {so_many(unseen, suit)} {'is' if unseen == 1 else 'are'} still out"
        yield idea("partners-void", f"{few}, so partner may be able to trump.", on.PARTNER_TRUMPS)
    if unseen > others and not (sight.is_trump(other) or sight.no_trump):
        fewer = f"fewer {sight.suit_name(other)} than {suit} are still out"
        told = f"{fewer}, so a {sight.one_of(other)} is likelier to be trumped."
        yield idea("their-void", told, on.THEY_TRUMP)


def _for_a_void(sight: SightInPlay, card: Card, other: Card) -> Iterator[Idea]:
    if sight.trumps and sight.is_singleton(card) and not sight.is_singleton(other):
        told = f"it is your only {sight.one_of(card)}, so afterwards you can trump that suit."
        yield idea("void", told, on.you_trump(sight, card))


def _forcing(sight: SightInPlay, card: Card) -> Iterator[Idea]:
    for seat in sight.opponents:
        if not sight.may_hold(seat, card) and sight.may_trump([seat]):
            void = f"{sight.called(seat)} has no {sight.suit_name(card)}"
            told = f"{void}, and must spend a trump to win the trick."
            yield idea("force", told, on.spends_a_trump(sight, seat))


def _against_trump(sight: SightInPlay, side: Card, trump: Card) -> Iterator[Idea]:
    kept, name = on.takes_a_trick(sight, trump), sight.name(trump)
    if not sight.may_trump(sight.opponents) and sight.may_trump([sight.partner]):
        told = "they have no trump left, so a trump lead would draw only partner's."
        yield idea("keep-trump", told, on.PARTNER_TRUMPS_ANY, on.PARTNER_WINS)
    yield from _by_voids(sight, side, trump)
    if sight.is_boss(side):
        yield idea("cash", _cashing(sight, side), on.takes_a_trick(sight, side), on.THIS_TRICK)
    yield from as_a_guard(sight, trump)
    if not sight.is_boss(trump):
        lead = "" if sight.making else "leading it does the makers' work, and "
        told = f"keep the {name} to trump with: {lead}{_beaten_by(sight, trump, 'it')}."
        yield idea("keep-trump", told, on.YOU_TRUMP, kept)
    elif sight.partner and sight.may_trump([sight.partner]):
        told = f"the {name} will win at any time, and leading it pulls partner's trump too."
        yield idea("keep-trump", told, on.PARTNER_TRUMPS_ANY)
    if sight.is_boss(trump):
        told = (
            f"the {name} will win whenever you play it, so keep it to trump one of their winners."
        )
        yield idea("keep-trump", told, on.YOU_TRUMP)
    yield from _by_length(sight, side, trump)
    yield from _forcing(sight, side)


def _in_one_suit(sight: SightInPlay, card: Card, other: Card) -> Iterator[Idea]:
    if sight.outranks(other, card):
        high = sight.rank_name(other)
        told = f"lead low: it may bring out a higher card while you keep the {high}."
        yield idea(
            "lead-low", told, on.takes_a_trick(sight, other), on.kept_wins(sight, card, other)
        )
        if sight.partner:
            told = f"lead low, and leave partner the chance to win; your {high} can wait."
            yield idea("lead-low", told, on.PARTNER_WINS)
    elif sight.is_boss(card) and not sight.is_boss(other):
        kind = "draw-trump" if sight.is_trump(card) else "cash"
        yield idea(kind, f"{_best_left(sight, card)}; {_beaten_by(sight, other)}.", on.THIS_TRICK)
    else:
        told = f"lead the higher {sight.one_of(card)}: fewer cards can beat it."
        yield idea("lead-high", told, on.THIS_TRICK)


def _in_no_trump(sight: SightInPlay, card: Card, other: Card) -> Iterator[Idea]:
    suit, rest = sight.suit_name(card), sight.held_with(card)
    if len(rest) > len(sight.held_with(other)):
        told = f"lead your long suit: once their {suit} are gone, the rest of yours win."
        yield idea("long-suit", told, *(on.takes_a_trick(sight, each) for each in rest))
    if sight.is_boss(other):
        told = f"the {sight.name(other)} cannot be trumped, so keep it to win the lead back."
        yield idea("stopper", told, on.THEIR_MARCH, on.WE_SCORE, on.MARCH)


def _between_side_suits(sight: SightInPlay, card: Card, other: Card) -> Iterator[Idea]:
    name, kept = sight.name(other), on.takes_a_trick(sight, other)
    yield from _by_voids(sight, card, other)
    if sight.is_boss(card) and not sight.is_boss(other):
        yield idea("cash", _cashing(sight, card), on.THIS_TRICK, on.takes_a_trick(sight, card))
    if sight.no_trump:
        yield from _in_no_trump(sight, card, other)
    elif sight.against_a_loner and sight.is_boss(other):
        told = f"keep the {name} as a stopper: led now, it may be trumped."
        yield idea("stopper", told, kept)
    yield from _for_a_void(sight, card, other)
    yield from as_a_guard(sight, other)
    if sight.no_trump <= len(sight.above(other)) < min(len(sight.above(card)), 2):
        now = (
            "it may be trumped"
            if sight.is_boss(other)
            else f"it may lose to the {sight.rank_name(sight.above(other)[0])}"
        )
        yield idea("lead-low", f"keep the {name} for later: led now, {now}.", kept)
    yield from _by_length(sight, card, other)
    if len(sight.above(card)) < len(sight.above(other)):
        told = f"fewer cards can beat the {sight.name(card)} than the {name}."
        yield idea("lead-high", told, on.THIS_TRICK)
    yield from _forcing(sight, card)


def ideas_for_leads(sight: SightInPlay, best: Card, other: Card) -> Iterator[Idea]:
    if sight.suit(best) == sight.suit(other):
        return _in_one_suit(sight, best, other)
    if sight.is_trump(best):
        return _for_trump(sight, best, other)
    return (_against_trump if sight.is_trump(other) else _between_side_suits)(sight, best, other)
