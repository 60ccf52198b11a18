"""A question's keywords as they may come from a stranger: no file, no code and no cluster."""

import dataclasses
import inspect
import json
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from ..model.errors import EuchreError, quoted, unknown
from ..model.parse.numbers import read_count, read_precision, read_switch
from ..model.parse.rules import read_rule_words
from ..model.parse.spreadsheets import COLUMNS
from ..policies.builtin import BIDDERS, PLAYERS
from ..policies.parse import read_bidder, read_player
from ..policies.sides import STRONG, side_parts
from .limits import FINEST_ASKED, MOST_ASKED

POSITION_KEYWORDS = COLUMNS[: COLUMNS.index("us")]
_NEVER = {"file", "files", "out", "resume", "threads", "progress", "stop", "client"}
_SEVERAL = {"hand", "played", "bids", "score", "by", "try_", "measure", "give", "table"}
_NAMED = {"by", "try_", "measure", "give"}
_SWITCHES = {"robust", "replay_only", "by_score", "by_points", "rule"}
_BUILT_IN = re.compile(r"([a-z]+)(:[a-z\d]+)?")


@dataclasses.dataclass(frozen=True)
class Offered:
    """The policies that were given to `serve`: each one's name, and how it was given."""

    bidders: Mapping[str, str] = dataclasses.field(default_factory=dict)
    players: Mapping[str, str] = dataclasses.field(default_factory=dict)

    @classmethod
    def read(cls, bidders: Sequence[str], players: Sequence[str]) -> Self:
        def anywhere(given: str) -> str:
            return str(Path(given).expanduser().absolute()) if "." in given else given

        return cls(
            {read_bidder(each).name: anywhere(each) for each in bidders},
            {read_player(each).name: anywhere(each) for each in players},
        )

    def names(self, kind: str) -> list[str]:
        bidders, players = [*BIDDERS, *self.bidders], [*PLAYERS, *self.players]
        return [*dict.fromkeys({"bidder": bidders, "player": players}.get(kind, bidders + players))]

    def policy(self, given: str, kind: str) -> str:
        """`kind` is `bidder`, `player`, or `policy` for either."""
        name, own = given.strip(), {**self.bidders, **self.players}
        if name in own and name in self.names(kind):
            return own[name]
        if (found := _BUILT_IN.fullmatch(name.lower())) and found[1] in self.names(kind):
            return found[0]
        raise EuchreError(unknown(kind, name, self.names(kind)))

    def side(self, given: str) -> tuple[str, str]:
        if given.strip().lower() == STRONG:
            return side_parts(STRONG)
        parts = [self.policy(part, "policy") for part in given.split("+")]
        return side_parts(parts)


def json_object(body: bytes) -> dict[str, Any]:
    try:
        found = json.loads(body)
    except (ValueError, RecursionError):
        found = None
    if not isinstance(found, dict):
        raise EuchreError('The body must be a JSON object of keywords, such as {"seat": 1}.')
    return found


def _text(value: Any, name: str) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise EuchreError(
            f"{quoted(name)} takes a text or a number, not {quoted(json.dumps(value))}."
        )
    return str(value)


def rule_words(given: Any) -> str:
    if not re.fullmatch(r"[\w\s,;=-]*", words := _text(given, "rules")):
        raise EuchreError(f"Here rules are words, such as stick,canadian, and not {quoted(words)}.")
    read_rule_words(words)
    return words


def _value(name: str, value: Any, offered: Offered) -> Any:
    if name in _SWITCHES:
        return read_switch(value if isinstance(value, bool) else _text(value, name), name)
    if name in ("rules", "first", "second"):
        return rule_words(value)
    if name in _NAMED and isinstance(value, dict):
        return {key: _text(each, name) for key, each in value.items()}
    several = isinstance(value, list) and name in {*_SEVERAL, "bidder", "player"}
    texts = [_text(each, name) for each in (value if several else [value])]
    if name in ("bidder", "player"):
        return [offered.policy(part, name) for text in texts for part in text.split(",")]
    if name == "table":
        return [[*map(offered.side, text.split(","))] for text in texts]
    if name in MOST_ASKED:
        return read_count(texts[0], f"the number of {name}", MOST_ASKED[name])
    if name == "precision":
        return read_precision(texts[0], FINEST_ASKED)
    return "-".join(texts) if name == "score" else texts if several else texts[0]


def keywords_of(function: Callable[..., Any]) -> dict[str, bool]:
    """Those that may be given, each with whether it must be."""
    known = inspect.signature(function).parameters.values()
    return {each.name: each.default is each.empty for each in known if each.name not in _NEVER}


def checked_keywords(
    given: Mapping[str, Any], known: Mapping[str, bool], offered: Offered
) -> dict[str, Any]:
    stated = {{"try": "try_"}.get(key, key): v for key, v in given.items() if v is not None}
    for name in stated.keys() - known.keys():
        raise EuchreError(unknown("keyword", name, known))
    for name in (name for name, needed in known.items() if needed and name not in stated):
        raise EuchreError(f"{quoted(name)} is missing: add it.")
    checked = {name: _value(name, value, offered) for name, value in stated.items()}
    lone = (name for name in ("bidder", "player") if len(checked.get(name, ())) == 1)
    checked |= {name: checked[name][0] for name in lone}
    if "table" in checked and "try_" not in known:  # only a study sets several side by side
        checked["table"] = [side for table in checked["table"] for side in table]
    return checked
