"""`.egnb` and `.emnb` files: one byte for the kind, and then a protobuf message.

A layout maps a field's number to its key in the JSON form, and to its kind. A kind in a list
repeats. The numbers are those of the format's own `.proto` files.
"""

from typing import Any, TypeAlias

from google.protobuf import empty_pb2, message, unknown_fields

from ...model.errors import EuchreError
from .document import BIDDING, TRICK_PLAY

Layout: TypeAlias = dict[int, tuple[str, Any]]


def _message(data: bytes, layout: Layout) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for part in unknown_fields.UnknownFieldSet(empty_pb2.Empty.FromString(data)):
        if part.field_number in layout:
            key, kind = layout[part.field_number]
            if not isinstance(kind, list):
                found[key] = _value(part.data, kind)
            elif kind == [int] and isinstance(part.data, bytes):  # scores, in a byte each
                found.setdefault(key, []).extend(part.data)
            else:
                found.setdefault(key, []).append(_value(part.data, kind[0]))
    return found


def _value(data: Any, kind: Any) -> Any:
    if kind in (int, bool):
        return kind(data - (data >> 63 << 64))
    if kind is str:
        return data.decode("utf-8", "replace")
    return _message(data, kind) if isinstance(kind, dict) else kind(data)


def _texts(data: bytes) -> list[str]:
    return _message(data, {1: ("texts", [str])}).get("texts", [])


def _player(data: bytes) -> Any:
    player = _message(
        data, {1: ("name", str), 2: ("known", {1: ("name", str), 2: ("playerIds", [_ID])})}
    )
    return player.get("known", player.get("name"))


def _phase(data: bytes) -> dict[str, Any]:
    ((kind, phase),) = _message(data, {1: (BIDDING, _BIDDING), 2: (TRICK_PLAY, _PLAY)}).items()
    for key in {"callAnnotations", "playAnnotations"} & {*phase}:
        phase[key] = {str(entry.get("move", 0)): entry.get("texts", []) for entry in phase[key]}
    return {"type": kind} | phase


def _numbered(words: str, **kinds: Any) -> Layout:
    """Fields from 1 up, which are texts unless given a kind. A dash is one that is not used."""
    keys = enumerate(words.split(), 1)
    return {number: (key, kinds.get(key, str)) for number, key in keys if key != "-"}


_ID = _numbered("id source")
_REMARKS = [_numbered("move texts", move=int, texts=_texts)]
_NUMBERS = "min_rank winning_score loner_march_score loner_euchred_score num_players num_deals"
_RULES = (
    "std min_rank winning_score canadian loner_lead farmers partners_best go_under joker "
    "allow_no_trump fast_break four_trick_tokens loner_march_score loner_euchred_score "
    "defend_alone num_players num_deals"
)
_RULESET = _numbered(
    _RULES,
    **{key: int if key in _NUMBERS.split() else bool for key in _RULES.split()}
    | {"loner_lead": ("LEFT_OF_DEALER", "LEFT_OF_LONER").__getitem__},
)
_METADATA = _numbered(
    "gameId title description players initialScore date ruleset finalScore",
    players=[_player],
    initialScore=[int],
    ruleset=_RULESET,
    finalScore=[int],
)
_BIDDING = _numbered(
    "phaseNumber calls isAlone aloneDefender discard cardExchanges callAnnotations",
    phaseNumber=int,
    calls=[str],
    isAlone=bool,
    aloneDefender=int,
    cardExchanges=[_numbered("sender receiver cards", sender=int, receiver=int, cards=[str])],
    callAnnotations=_REMARKS,
)
_PLAY = _numbered(
    "phaseNumber - tricks playAnnotations",
    phaseNumber=int,
    tricks=[_texts],
    playAnnotations=_REMARKS,
)
_DEAL = _numbered(
    "dealNumber initialState phases alternativeLines",
    dealNumber=int,
    initialState=_numbered("dealer upCard - playerCards", dealer=int, playerCards=[_texts]),
    phases=[_phase],
    alternativeLines=[_numbered("branchIndex phases", branchIndex=int, phases=[_phase])],
)
_GAME = "fileType version metadata deals"
_MATCH = _numbered(
    "fileType version metadata games",
    metadata=_numbered(
        "matchId title description players date",
        players=[_numbered("id name playerIds", playerIds=[_ID])],
    ),
    games=[_numbered("gameIndex playersOverride gameData", gameIndex=int, playersOverride=[str])],
)
_BY_FIRST_BYTE = (
    _numbered(_GAME, metadata=_METADATA, deals=[_DEAL]),
    _numbered(_GAME, metadata=_METADATA, deals=[str]),
    _MATCH,
)


def read_binary(data: bytes) -> dict[str, Any]:
    """The JSON form, but that a match's games are still texts, and deals may still be packed."""
    try:
        document = _message(data[1:], _BY_FIRST_BYTE[data[0]])
    except (message.DecodeError, LookupError, ValueError, TypeError, AttributeError):
        document = {}
    if "fileType" not in document:
        raise EuchreError("It is damaged, or is not a packed EGN file: export the game again.")
    return document if "games" in document else {"deals": []} | document
