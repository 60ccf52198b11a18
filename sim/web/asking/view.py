"""What Ask is shown of a draft: the table at one moment, the list of moves, and the ways on."""

import dataclasses
from typing import Any

from ...model.bids import Bid
from ...model.cards import SUIT_NAMES, SUITS, UNKNOWN, Card, spelt
from ...model.claims import DECLINE, Claim
from ...model.errors import EuchreError
from ...model.order import Order
from ...model.parse.cards import read_hand, read_upcard
from ...model.parse.numbers import read_count, read_seat
from ...model.parse.position import read_position, read_stakes
from ...model.position import Position
from ...model.rules import Rules, has_joker
from ...model.seats import DEALER_SEAT
from ...table.seat_view import Event, SeatView
from ...table.telling import Narrator
from ..felt import choices_for, felt_for, said
from ..wording import in_page_words
from .draft import Draft
from .replay import NAMER, OTHERS, Entry, Replay
from .steps import claims_by_others, namings, steps_from

_CLAIMING = {"pass": "Nobody does", "under": "{} goes under", "misdeal": "{} claims a misdeal"}


def _replay(rules: Rules, given: dict[str, Any]) -> Replay:
    if not (given.get("hand") and given.get("up")):
        raise EuchreError("Give your five cards and the upcard.")
    up, seat = read_upcard(given["up"], rules), read_seat(given.get("seat", 1))
    draft = Draft.read(rules, up, seat, *map(given.get, ("bids", "discard", "played")))
    if up.suit == UNKNOWN:
        up = up._replace(suit=max(draft.named, 0))
    elif "round" in given and not draft.bids:
        passes = 4 * (read_count(given["round"], "the round", 2) - 1) + seat - 1
        draft = draft.but(keeps=2 * (not passes), bids=(Bid(),) * passes)
    return Replay(Position(read_hand(given["hand"], up, has_joker(rules)), up, seat, rules), draft)


def _listed(entry: Entry, replay: Replay, narrator: Narrator) -> dict[str, Any]:
    before, seat, move, assumed = entry
    if seat == NAMER:
        named = "?" if assumed else SUIT_NAMES[before.up.suit]
        return {"who": narrator.name(DEALER_SEAT), "assumed": assumed, "said": f"Named {named}"}
    seat = seat or (move != DECLINE) * max(replay.position.opening[1:])
    told = {"who": narrator.name(seat) if seat else "Others", "assumed": assumed}
    if not isinstance(move, Card):
        return told | {"said": said(move) if seat else "No claim"}
    asked = "give" if before.awaits_partners_card else before.question
    return told | {
        "card": str(move),
        "said": asked.capitalize() * (asked != "card"),
        "leads": asked == "card" and not before.play.trick,
    }


def _order_before(entry: Entry) -> Order:
    order = entry.before.order
    return dataclasses.replace(order, exchanged=0) if entry.before.awaits_partners_card else order


def _felt(replay: Replay, position: Position, at: int) -> dict[str, Any]:
    claimer = max(position.opening[1:])
    events = [
        Event(_order_before(entry), entry.seat or claimer, entry.move)
        for entry in replay.entries[:at]
        if entry.seat != NAMER and (entry.seat or claimer and entry.move != DECLINE)
    ]
    return felt_for(SeatView(position, position.order, tuple(events)))


def _prompt(position: Position, narrator: Narrator) -> str:
    if (seat := position.order.seat) is None or position.seat in position.order.out:
        return "You sit this hand out." * (seat is not None)
    asked = {"bid": "What did {} say?", "defence": "Did {} defend alone?"}
    return asked.get(position.question, "Tap the card that {} played.").format(narrator.name(seat))


def _waiting(position: Position, prompt: str) -> dict[str, Any]:
    hand = [{"card": str(card)} for card in position.sorted_hand]
    return {"hand": hand, "choices": [], "question": None, "turn": None, "prompt": prompt}


def _ways_on(
    replay: Replay, position: Position, narrator: Narrator
) -> tuple[dict[str, Any], dict[str, Draft]]:
    """What the table offers, and where each move leads."""
    steps, told = steps_from(position, replay.draft), dict[str, Any]()
    if position.awaits_partners_card:
        told = _waiting(position, "Tap the card that partner gave you.") | {
            "pack": [*map(str, steps)]
        }
    elif position.order.seat != position.seat or not steps:
        speaker = dataclasses.replace(position, seat=position.order.seat or DEALER_SEAT)
        told = {"choices": choices_for(speaker, [*steps]), "prompt": _prompt(position, narrator)}
        told["pack"] = [str(move) for move in steps if isinstance(move, Card)]
    elif any(isinstance(move, Claim) and move.cards for move in steps):
        told = {"takeable": [*map(str, position.unseen)]}
    return told, {str(move): draft for move, draft in steps.items()}


def _claims_offered(replay: Replay, narrator: Narrator) -> tuple[dict[str, Any], dict[str, Draft]]:
    claims = claims_by_others(replay.dealt, replay.draft).items()
    steps = {_CLAIMING[claim.kind].format(narrator.name(seat)): to for (seat, claim), to in claims}
    told = _waiting(replay.dealt, "Does anyone else make a claim?")
    return told | {"choices": [{"move": name, "label": name} for name in steps]}, steps


def _suits_offered(replay: Replay, narrator: Narrator) -> tuple[dict[str, Any], dict[str, Draft]]:
    steps = {SUITS[suit]: to for suit, to in namings(replay.dealt, replay.draft).items()}
    told = _waiting(replay.dealt, "The dealer names trump unseen. Which suit was it?")
    told["choices"] = [
        {"move": suit, "label": name.capitalize()}
        for suit, name in zip(SUITS, SUIT_NAMES, strict=True)
    ]
    return told | {"offers": None}, steps


def _asked(position: Position, given: dict[str, Any]) -> dict[str, Any] | None:
    """What `advise` takes, if it is the asker's turn."""
    rules, score = position.rules, given.get("score")
    score, left = read_stakes(
        score, given.get("hands_left") if rules.hands and score else None, rules
    )
    keywords = dataclasses.replace(position, score=score, hands_left=left).keywords()
    if position.order.seat == position.seat and not position.awaits_partners_card:
        read_position(rules, **keywords)
        return keywords
    return None


def _back(replay: Replay) -> Draft | None:
    """Without the last move that was entered, or any that no longer fits."""
    entered = [entry for entry in replay.entries if not entry.assumed]
    if not (entered or replay.unfit):
        return None
    if not replay.unfit and entered[-1].seat == NAMER:
        return Draft()
    to = replay.position if replay.unfit else entered[-1].before
    opening = replay.dealt.opening._replace(misdeal=to.opening.misdeal, under=to.opening.under)
    keeps = sum(e.move == DECLINE and not e.before.bids and e.before != to for e in entered)
    return Draft(
        keeps,
        opening,
        to.swap,
        to.bids,
        to.defences,
        to.discard,
        to.played,
        to.exchange,
        replay.draft.named,
    )


def draft_shown(rules: Rules, given: dict[str, Any]) -> dict[str, Any]:
    """`at` is a place in the list of moves, to stand just before."""
    replay = _replay(rules, given)
    dealt, entries = replay.dealt, replay.entries
    at = min(read_count(given.get("at", len(entries)), "the move", least=0), len(entries))
    if entries and entries[0].seat == NAMER and entries[0].assumed:
        at = 0
    position, narrator = (
        entries[at].before if entries[at:] else replay.position,
        Narrator(dealt.seat, dealt.up, True),
    )
    offer = (
        {OTHERS: _claims_offered, NAMER: _suits_offered}.get(entries[at].seat)
        if entries[at:]
        else None
    )
    offered, steps = offer(replay, narrator) if offer else _ways_on(replay, position, narrator)
    asked: dict[str, Any] = {"ask": None}
    try:
        asked["ask"] = None if offer else _asked(position, given)
    except EuchreError as error:
        asked["trouble"] = in_page_words(str(error))
    back = _back(replay)
    return asked | {
        "draft": {"hand": spelt(dealt.hand), "up": str(dealt.up), "seat": str(dealt.seat)}
        | replay.draft.keywords(dealt.up),
        "at": at,
        "moves": [_listed(entry, replay, narrator) for entry in entries],
        "unfit": replay.unfit,
        "felt": _felt(replay, position, at) | offered,
        "steps": {name: draft.keywords(dealt.up) for name, draft in steps.items()},
        "back": back and back.keywords(dealt.up),
    }
