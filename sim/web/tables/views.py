"""What one person is told of a table. No other code sends anything of a game in play."""

import dataclasses
from typing import Any

from ...model.cards import sorted_for
from ...model.seats import SEATS
from ...records.egn.writing import game_data
from ...records.titles import Opponents, served_title
from ..felt import felt_for
from ..opponents import OPPONENTS
from .room import Room


def room_tag(room: Room, chair: int | None) -> str:
    """It changes whenever what this chair is shown does, and at no other time."""
    changes = room.step_for(chair) + room.reseatings
    asked = chair is not None and chair == room.game.turn
    who = ("".join(map(str, some)) for some in (room.present, room.idle))
    return f"{changes}-{'-'.join(who)}-{len(room.knocks)}{'-asked' * asked}"


def _felt(room: Room, chair: int) -> dict[str, Any] | None:
    game = room.game
    if not game.hands or game.turn is not None and not room.holds_cards(chair):
        return None
    deal, names = game.deal, room.names
    felt = felt_for(game.view(chair), [names[deal.chair(seat)] for seat in SEATS])
    if game.turn is None:
        trump = deal.story.contract.trump if deal.story.contract else deal.story.up.suit
        felt["hands"] = [[*map(str, sorted_for(hand, trump))] for hand in deal.story.hands]
        down = zip(
            ("discard", "give", "return"), (deal.story.discard, *deal.story.exchange), strict=True
        )
        felt["face_down"] = {kind: str(card) for kind, card in down if card}
    return felt


def room_shown(room: Room, chair: int | None) -> dict[str, Any]:
    """One with no `chair` sees only who sits where, and the score."""
    game, present, idle = room.game, room.present, room.idle
    knocks = [
        {"chair": knock.chair, "code": knock.code, "agreed": chair in knock.agreed}
        for knock in room.knocks
    ]
    chairs = [
        {"name": name, "person": bool(sitter), "present": place in present}
        | {"idle": place in idle, "wins": room.wins_of(place) if sitter else 0}
        | {
            key: bool(sitter and getattr(sitter, key))
            for key in ("agrees", "ready", "left", "deletes")
        }
        for place, (name, sitter) in enumerate(zip(room.names, room.sitters, strict=True))
    ]
    return {
        "id": room.name,
        "tag": room_tag(room, chair),
        "step": room.step_for(chair),
        "rules": str(room.rules),
        "length": room.rules.hands,
        "waiting": room.waiting_for if game.turn is None else [],
        "undone_by": room.undone_by,
        "knocks": knocks * (chair is not None),
        "games": room.games + game.over,
        "next": None if chair is None else room.next,
        "opponents": room.opponents,
        "friends": room.friends,
        "chairs": chairs,
        "chair": chair,
        "aids": room.aids,
        "can_undo": chair is not None and room.aids and room.last_move(chair) is not None,
        "hands": game.hands,
        "score": [*game.score],
        "over": game.over,
        "seed": str(room.seed) if game.over else None,
        "felt": None if chair is None else _felt(room, chair),
    }


def room_record(room: Room) -> dict[str, Any]:
    """As EGN, without the hand in play."""
    game, record = room.game, room.game.record
    company = Opponents(OPPONENTS[room.opponents], room.opponents, sorted(room.people))
    title = served_title(company, room.seed if game.over else None)
    marked = zip(record.deals, room.stood_in, strict=True)
    deals = tuple(dataclasses.replace(deal, stood_in=mask) for deal, mask in marked)
    deals = deals if game.turn is None else deals[:-1]
    return game_data(dataclasses.replace(record, names=tuple(room.names), deals=deals, title=title))
