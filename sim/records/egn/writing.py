"""Games as EGN."""

import json
from typing import Any

from ...model.bids import Bid
from ...model.cards import SUITS
from ...model.game import GameDeal, GameRecord
from ...model.texts import PathLike
from ..output import replacing
from .claims import claims_data, note_for
from .document import BIDDING, GAME_TYPE, TRICK_PLAY
from .ruleset import ruleset_of

EGN_VERSION = "1.4"
EGN_SUFFIXES = (".egn", ".emn", ".json")


def _call(bid: Bid, turn: int) -> str:
    return "Pass" if bid.suit is None else "Order" if turn < 4 else SUITS[bid.suit]


def _deal_data(number: int, deal: GameDeal) -> dict[str, Any]:
    story, alone = deal.story, bool(deal.story.contract and deal.story.contract.alone)
    hands = [[*map(str, story.first_hands[deal.seat(chair) - 1])] for chair in range(4)]
    calls = [_call(bid, turn) for turn, bid in enumerate(story.bids)]
    phases = [{"phaseNumber": 0, "type": BIDDING, "calls": calls, "isAlone": alone}]
    phases[0] |= claims_data(deal)
    if story.discard:
        phases[0]["discard"] = str(story.discard)
    if cards := [*map(str, story.played)]:
        size = story.play.contract.trick_size
        tricks = [cards[start : start + size] for start in range(0, len(cards), size)]
        phases.append({"phaseNumber": 1, "type": TRICK_PLAY, "tricks": tricks})
    state = {"dealer": deal.dealer, "upCard": str(story.up), "playerCards": hands}
    return {"dealNumber": number, "initialState": state, "phases": phases}


def game_data(game: GameRecord) -> dict[str, Any]:
    metadata: dict[str, Any] = {"title": game.title} if game.title else {}
    metadata |= {"description": note} if (note := note_for(game)) else {}
    metadata |= {"players": [*game.names], "initialScore": [*game.start]}
    metadata |= {} if game.length is None else {"finalScore": [*game.final_score]}
    return {
        "fileType": GAME_TYPE,
        "version": EGN_VERSION,
        "metadata": metadata | {"ruleset": ruleset_of(game)},
        "deals": [_deal_data(number, deal) for number, deal in enumerate(game.deals)],
    }


def write_document(document: dict[str, Any], path: PathLike) -> None:
    """A line for each deal, so that the file can be read and compared."""
    text = json.dumps(document).replace('{"dealNumber": ', '\n{"dealNumber": ')
    with replacing(path, EGN_SUFFIXES) as draft:
        draft.write_text(text + "\n", encoding="utf-8")
