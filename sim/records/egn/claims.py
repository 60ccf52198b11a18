"""Claims in a record: a lone defender, a swap, and what the format has no key for.

Rules that a `ruleset` cannot state, and misdeals, go in a line of the game's description. The cards
that a seat put under are an exchange from that seat to itself.
"""

import dataclasses
import re
from collections.abc import Callable
from typing import Any

from ...engine.game.laws import LOW_CARDS, SWAPPED, may_defend_alone, same_team, swappable
from ...model.cards import Card, bits, cards_in
from ...model.claims import Opening, Swap
from ...model.errors import EuchreError
from ...model.game import GameDeal, GameRecord
from ...model.rules import Rules, engine_choice, read_rule_words
from ...model.story import Story
from .document import field
from .ruleset import lacking, read_ruleset, ruleset_of

_NOTE = re.compile(r"euchre-sim rules: ([\w,=-]+)(?:; misdeals((?: \d{1,4}:[1-4])+))?")


def note_for(game: GameRecord) -> str:
    """Empty, if the rest of the record says it all."""
    stated = dataclasses.replace(read_ruleset(ruleset_of(game))[0], redeal_by=game.rules.redeal_by)
    seats = (deal.story.opening.misdeal for deal in game.deals)
    misdeals = "".join(f" {number}:{seat}" for number, seat in enumerate(seats) if seat)
    note = f"euchre-sim rules: {game.rules}" + f"; misdeals{misdeals}" * bool(misdeals)
    return note * (stated != game.rules)


def read_note(description: object, rules: Rules) -> tuple[Rules, dict[int, int]]:
    """The rules, and the seat that claimed each misdeal, by the deal's place."""
    if not (found := _NOTE.search(str(description))):
        return rules, {}
    pairs = (pair.split(":") for pair in (found[2] or "").split())
    return read_rule_words(found[1]), {int(place): int(seat) for place, seat in pairs}


def claims_data(deal: GameDeal) -> dict[str, Any]:
    story, data = deal.story, dict[str, Any]()
    if story.contract and story.contract.defender:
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
    for exchange in field(bidding, "cardExchanges", list, []):
        receiver = field(exchange, "receiver", int)
        if (sender := field(exchange, "sender", int, -1)) != receiver and sender in range(4):
            raise lacking("partners_best")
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
