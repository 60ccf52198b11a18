"""Ideas about which card to give up: at the discard, or to a trick that it cannot take."""

from collections.abc import Iterator

from ....model.cards import Card
from ....model.rules import has_joker
from . import events as on
from .idea import Idea, idea
from .sight import ACE, SightInPlay, so_many


def _keeping_trump(sight: SightInPlay, kept: Card) -> str:
    count = so_many(len(sight.trumps), "trump")
    keep = "keep your only trump" if len(sight.trumps) == 1 else f"keep {count}"
    if kept == sight.left:
        place = "third" if has_joker(sight.position.rules) else "second"
        return f"that jack is the left bower, the {place} best trump; {keep}."
    return f"the {sight.name(kept)} beats any side card; {keep}."


def as_a_guard(sight: SightInPlay, guard: Card) -> Iterator[Idea]:
    if high := sight.guarded_by(guard):
        top = sight.rank_name(sight.above(high)[0])
        told = f"the {sight.name(guard)} guards your {sight.rank_name(high)}"
        told += f": it can go under the {top}, and leave yours the highest."
        yield idea("guard", told, on.takes_a_trick(sight, high))


def _by_their_voids(sight: SightInPlay, gone: Card, kept: Card) -> Iterator[Idea]:
    if not any(sight.may_hold(seat, gone) for seat in sight.opponents):
        told = f"they have no {sight.suit_name(gone)} left to lead, so keep the {sight.name(kept)}."
        yield idea("keep-a-winner", told, on.kept_wins(sight, gone, kept))


def _likelier(sight: SightInPlay, gone: Card, kept: Card) -> str | None:
    """Why one side card has more hope than another."""
    name, over, poor = sight.name(kept), sight.above(kept), sight.name_beside(gone, kept)
    if not over and kept.rank == ACE:
        return f"an ace can take a trick by itself, so keep the {name}."
    if not over and not sight.is_boss(gone):
        return f"your {sight.rank_name(kept)} beats any {sight.one_of(kept)} still out, so keep it."
    if sight.outranks(kept, gone):
        return f"of two {sight.suit_name(kept)} keep the higher."
    if (higher := sight.held_with(kept)) and sight.is_boss(higher[0]):
        top = sight.rank_name(higher[0])
        return f"once your {top} has been played, the {name} may be the best one left."
    if len(over) < len(sight.above(gone)):
        beats = (
            f"only the {sight.rank_name(over[0])} beats" if len(over) == 1 else "fewer cards beat"
        )
        return f"{beats} the {name}, so it has more hope than the {poor}."
    if sight.was_led(gone) and not sight.was_led(kept):
        suits = sight.suit_name(gone), sight.suit_name(kept)
        return "{} have been led already, and {} have not.".format(*suits)
    lengths = [len(sight.of_suit(card, sight.unseen)) for card in (kept, gone)]
    if lengths[0] > lengths[1]:
        suits = sight.suit_name(kept), sight.suit_name(gone)
        return "more {} than {} are still out, so they are likelier to be led and followed.".format(
            *suits
        )
    return None


def ideas_for_throws(sight: SightInPlay, gone: Card, kept: Card) -> Iterator[Idea]:
    wins = on.kept_wins(sight, gone, kept)
    if sight.is_trump(kept):
        lower = f"keep the higher trump, the {sight.rank_name(kept)}."
        told = lower if sight.is_trump(gone) else _keeping_trump(sight, kept)
        if not sight.outranks(gone, kept):
            yield idea("keep-trump", told, wins)
        return
    likelier = None if sight.is_trump(gone) and kept.rank != ACE else _likelier(sight, gone, kept)
    if likelier and sight.against_a_loner:
        told = f"one trick stops a loner's march, and the {sight.name(kept)} is the better hope."
        yield idea("stopper", told, wins)
    if likelier and sight.is_boss(kept):
        yield idea("keep-a-winner", likelier, wins)
    voids = sight.trumps and sight.is_singleton(gone)
    if voids and not sight.is_singleton(kept):
        told = f"that leaves you void in {sight.suit_name(gone)}, so you can trump them."
        yield idea("void", told, on.you_trump(sight, gone))
    if sight.suit(gone) != sight.suit(kept):
        yield from as_a_guard(sight, kept)
        yield from _by_their_voids(sight, gone, kept)
    if likelier:
        yield idea("keep-a-winner", likelier, wins)
    if voids and sight.is_singleton(kept):
        suits = sight.suit_name(gone), sight.suit_name(kept)
        told = "either card leaves a void, and one in {} is more use than one in {}.".format(*suits)
        yield idea("void", told, on.YOU_TRUMP)
