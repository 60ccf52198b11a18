"""Games as EGN."""

import json
from typing import Any

from ...model.bids import Bid, nobody_bids
from ...model.cards import trump_letter
from ...model.game import GameDeal, GameRecord
from ...model.parse.texts import PathLike
from ..output import replacing
from .claims import claims_data, note_for
from .document import BIDDING, GAME_TYPE, IN_PARTS, MATCH_TYPE, TRICK_PLAY
from .exchanges import exchange_data
from .ruleset import ruleset_of

EGN_VERSION, _MATCH_VERSION, _DEALS_IN_A_GAME = "1.4", "1.0", 100
EGN_SUFFIXES = (".egn", ".emn", ".json")


def _call(bid: Bid, orders: bool) -> str:
    return "Pass" if bid.suit is None else "Order" if orders else trump_letter(bid.suit)


def _deal_data(number: int, deal: GameDeal) -> dict[str, Any]:
    story, alone = deal.story, bool(deal.story.contract and deal.story.contract.alone)
    hands = [[*map(str, story.first_hands[deal.seat(chair) - 1])] for chair in range(4)]
    offered = not nobody_bids(story.up, story.rules)  # or else the call must name the suit
    calls = [_call(bid, turn < 4 and offered) for turn, bid in enumerate(story.bids)]
    phases: list[dict[str, Any]] = [
        {"phaseNumber": 0, "type": BIDDING, "calls": calls, "isAlone": alone}
    ]
    phases[0] |= claims_data(deal)
    if passed := exchange_data(deal):
        phases[0]["cardExchanges"] = [*phases[0].get("cardExchanges", []), *passed]
    if story.discard:
        phases[0]["discard"] = str(story.discard)
    if cards := [*map(str, story.played)]:
        size = story.play.contract.trick_size
        tricks = [cards[start : start + size] for start in range(0, len(cards), size)]
        phases.append({"phaseNumber": 1, "type": TRICK_PLAY, "tricks": tricks})
    state = {"dealer": deal.dealer, "upCard": str(story.up), "playerCards": hands}
    return {"dealNumber": number, "initialState": state, "phases": phases}


def _part_data(game: GameRecord, places: range) -> dict[str, Any]:
    metadata: dict[str, Any] = {"title": game.title} if game.title else {}
    metadata |= {"description": note} if (note := note_for(game, places)) else {}
    metadata |= {"players": [*game.names], "initialScore": [*game.scores[places.start]]}
    if game.length is not None and places.stop == len(game.deals):
        metadata |= {"finalScore": [*game.final_score]}
    return {
        "fileType": GAME_TYPE,
        "version": EGN_VERSION,
        "metadata": metadata | {"ruleset": ruleset_of(game)},
        "deals": [_deal_data(number, game.deals[number]) for number in places],
    }


def game_data(game: GameRecord) -> dict[str, Any]:
    """One that is too long for the format's game is written in parts, as a match."""
    every = range(len(game.deals))
    if len(every) <= _DEALS_IN_A_GAME:
        return _part_data(game, every)
    ids = [f"chair-{chair}" for chair in range(4)]
    players = [{"id": each, "name": name} for each, name in zip(ids, game.names, strict=True)]
    parts = (every[start:][:_DEALS_IN_A_GAME] for start in every[::_DEALS_IN_A_GAME])
    return {
        "fileType": MATCH_TYPE,
        "version": _MATCH_VERSION,
        "metadata": {"description": IN_PARTS, "players": players},
        "games": [
            {"gameIndex": index, "players": ids, "gameData": _part_data(game, places)}
            for index, places in enumerate(parts)
        ],
    }


def write_document(document: dict[str, Any], path: PathLike) -> None:
    """A line for each deal, so that the file can be read and compared."""
    text = json.dumps(document).replace('{"dealNumber": ', '\n{"dealNumber": ')
    with replacing(path, EGN_SUFFIXES) as draft:
        draft.write_text(text + "\n", encoding="utf-8")
