"""Claims in a record: a lone defender, a swap, and what the format has no key for.

Rules that a `ruleset` cannot state, misdeals, and one who defends alone against partners go in a
line of the game's description. The moves that the computer made for a person go in another. The
cards that a seat put under are an exchange from that seat to itself.
"""

import collections
import dataclasses
import itertools
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from ...engine.game.laws import LOW_CARDS, SWAPPED, may_defend_alone, same_team, swappable
from ...model.cards import Card, bits, cards_in
from ...model.claims import Opening, Swap
from ...model.errors import EuchreError
from ...model.game import GameDeal, GameRecord
from ...model.parse.rules import read_rule_words
from ...model.rules import Rules, engine_choice
from ...model.story import Story
from .document import field
from .exchanges import is_a_pass
from .ruleset import read_ruleset, ruleset_of

_STOOD_IN = "euchre-sim stood in:"
_NOTE = re.compile(r"euchre-sim rules: ([\w,=-]+)((?:; [a-z]+(?: \d{1,4}:[0-4])+)*)")


class Claims(NamedTuple):
    """By the deal's place: the seat that claimed a misdeal, and the chair that defended alone."""

    rules: Rules
    misdeals: dict[int, int]
    defenders: dict[int, int]


def _defender_of_partners(deal: GameDeal) -> int | None:
    """The format has a lone defender only against a loner."""
    contract = deal.story.contract
    return (
        deal.chair(contract.defender)
        if contract and contract.defender and not contract.alone
        else None
    )


def note_for(game: GameRecord, places: range) -> str:
    """For these of its deals. Empty, if the rest of the record says it all."""
    stated = dataclasses.replace(read_ruleset(ruleset_of(game))[0], redeal_by=game.rules.redeal_by)
    marks = {
        "misdeals": [game.deals[n].story.opening.misdeal or None for n in places],
        "defenders": [_defender_of_partners(game.deals[n]) for n in places],
    }
    note = f"euchre-sim rules: {game.rules}"
    for name, found in marks.items():
        pairs = "".join(f" {n}:{at}" for n, at in zip(places, found, strict=True) if at is not None)
        note += f"; {name}{pairs}" * bool(pairs)
    stood_in = "".join(f" {n}:{mask:x}" for n in places if (mask := game.deals[n].stood_in))
    lines = [note] * (stated != game.rules) + [_STOOD_IN + stood_in] * bool(stood_in)
    return "\n".join(lines)


def read_stood_in(description: object) -> dict[int, int]:
    """By the deal's place."""
    lists = re.findall(rf"{_STOOD_IN}((?: \d{{1,4}}:[\da-f]{{1,12}})+)", str(description))
    pairs = (pair.partition(":") for pair in "".join(lists).split())
    return {int(place): int(mask, 16) for place, _, mask in pairs}


def read_note(description: object, rules: Rules) -> Claims:
    marks: dict[str, dict[int, int]] = collections.defaultdict(dict)
    for words, lists in _NOTE.findall(str(description)):
        rules = read_rule_words(words)
        for name, *pairs in map(str.split, lists.split(";")[1:]):
            marks[name] |= {int(pair[:-2]): int(pair[-1]) for pair in pairs}
    return Claims(rules, marks["misdeals"], marks["defenders"])


def with_noted_defender(deal: Any, chair: int | None) -> Any:
    """A copy of a deal's JSON, with the key that the format would have for a loner's defender."""
    if chair is None:
        return deal
    phases = field(deal, "phases", list)
    added = {"aloneDefender": chair}
    return deal | {"phases": [each | added if isinstance(each, dict) else each for each in phases]}


def claims_data(deal: GameDeal) -> dict[str, Any]:
    story, data = deal.story, dict[str, Any]()
    if story.contract and story.contract.defender and story.contract.alone:
        data["aloneDefender"] = deal.chair(story.contract.defender)
    if story.opening.under:
        chair, (given, taken) = (
            deal.chair(story.opening.under),
            ([*map(str, c)] for c in story.swap),
        )
        data["cardExchanges"] = [
            {"receiver": chair, "cards": taken},
            {"sender": chair, "receiver": chair, "cards": given},
        ]
    return data


def _seat_of(chair: int, dealer: int, key: str) -> int:
    if chair not in range(4):
        raise EuchreError(f"Its {key} is chair {chair}: chairs are 0 to 3.")
    return (chair - dealer - 1) % 4 + 1


def with_swap(
    story: Story, bidding: dict[str, Any], dealer: int, known: Callable[[list[Any]], list[Card]]
) -> Story:
    """Any swap that is recorded is taken, whatever hand the rules ask for."""
    seats, sets = set(), {False: list[Card](), True: list[Card]()}
    for exchange in itertools.filterfalse(is_a_pass, field(bidding, "cardExchanges", list, [])):
        receiver, sender = field(exchange, "receiver", int), field(exchange, "sender", int, -1)
        seats.add(_seat_of(receiver, dealer, "receiver"))
        sets[sender == receiver] += known(field(exchange, "cards", list, []))
    if len(seats) > 1 or max(map(len, sets.values())) > SWAPPED:
        raise EuchreError("Only one seat goes under, with three cards: correct its cardExchanges.")
    swap = Swap(*(cards_in(bits(sets[own])) for own in (True, False)))
    return (
        dataclasses.replace(story, opening=Opening(under=seats.pop()), swap=swap)
        if seats
        else story
    )


def hands_after_swap(story: Story, listed: list[list[Card]]) -> list[list[Card]]:
    """A hand may be listed as it was dealt, or as it was after the swap."""
    (given, taken), hands = story.swap, [*listed]
    if seat := story.opening.under:
        hand = hands[seat - 1]
        after = taken and {*taken} <= {*hand}
        kept = [
            c for c in hand if c not in given and (len(given) == SWAPPED or not c.bit & LOW_CARDS)
        ]
        hands[seat - 1] = hand if after else [*dict.fromkeys([*kept, *taken])]
    return hands


def with_given(story: Story, dealt: list[Card]) -> Story:
    """The cards that went under, where the play shows which they were."""
    hand = story.hands[story.opening.under - 1]
    gone = cards_in(bits({*dealt} - {*hand}))
    if story.opening.under and hand and len(dealt) == 5 and len(gone) == SWAPPED:
        return dataclasses.replace(story, swap=Swap(gone, cards_in(bits({*hand} - {*dealt}))))
    return story


def with_defender(story: Story, bidding: dict[str, Any], dealer: int, went_on: bool) -> Story:
    """In a deal that stops at the call, the defenders have still to speak."""
    chair = field(bidding, "aloneDefender", int, -1)
    if story.contract is None or chair == -1:
        return story.defended_by(0) if went_on else story
    if same_team(seat := _seat_of(chair, dealer, "aloneDefender"), story.contract.maker):
        raise EuchreError(f"Its aloneDefender, chair {chair}, is one of the makers: correct it.")
    return story.defended_by(seat)


def rules_for_claims(game: GameRecord) -> Rules:
    """The game's rules, widened to allow each claim that it records."""
    rules = game.rules
    for story in (deal.story for deal in game.deals):
        contract, first = story.contract, story.first_hands[story.opening.under - 1]
        if (
            contract
            and contract.defender
            and not may_defend_alone(engine_choice(rules, "defend_alone"), contract.alone)
        ):
            rules = dataclasses.replace(rules, defend_alone="loner" if contract.alone else "any")
        unqualified = first and not swappable(bits(first), engine_choice(rules, "go_under"))
        if story.opening.under and (rules.go_under == "no" or unqualified):
            rules = dataclasses.replace(rules, go_under="three")
    return rules
