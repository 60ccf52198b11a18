"""Ideas about misdeals, going under and defending alone."""

from collections.abc import Iterator

from ....model.cards import JOKER, SUIT_NAMES
from ....model.claims import DECLINE, Claim
from ....model.errors import listed
from ....model.position import Position
from . import events as on
from .holding import holding_told, wanting_told
from .idea import Idea, idea
from .no_trump import winners_told
from .sight import Sight


def _for_a_defence(sight: Sight, alone: bool) -> Iterator[Idea]:
    strong, weak = (winners_told,) * 2 if sight.no_trump else (holding_told, wanting_told)
    if alone:
        told = f"you hold {strong(sight)}; a euchre made alone scores 4."
        yield idea("alone", told, on.LONE_EUCHRE)
    else:
        told = f"you hold {weak(sight)}, so you need partner's help."
        yield idea("with-partner", told, on.THEIR_MARCH, on.EUCHRE_THEM)


def ideas_for_claims(position: Position, best: Claim, other: Claim) -> Iterator[Idea]:
    sight, events = Sight(position, position.suit_in_view), (on.WE_SCORE, on.THEY_SCORE, on.MARCH)
    if position.question == "defence":
        yield from _for_a_defence(sight, best != DECLINE)
    elif best.kind == "misdeal":
        told = "these cards will hardly take a trick, and a new deal gives you an ordinary hand."
        yield idea("fresh-cards", told, on.THEY_SCORE._replace(wording=on.ONE_SIDED))
    elif other == DECLINE:
        told = "nines and tens seldom take a trick, and any three cards are likely to be higher."
        yield idea("fresh-cards", told, *events)
    elif trumps := [
        card
        for card in other.cards or sight.hand
        if card in sight.trumps and card != JOKER and card not in best.cards
    ]:
        told = f"the {listed(map(sight.rank_name, trumps), 'and')} of {SUIT_NAMES[sight.trump]}"
        told += " will be trump if the upcard is ordered up."
        yield idea("keep-the-hand" if best == DECLINE else "keep-trump", told, *events)
