"""The games in an EGN or EMN file, each read or refused on its own."""

import contextlib
import dataclasses
import itertools
from typing import Any

from ...model.claims import Opening
from ...model.errors import EuchreError, quoted
from ...model.game import GameDeal, GameRecord, Score
from ...model.parse.rules import RulesLike, read_rules
from ...model.rules import has_joker
from ..recorded import CHAIRS, MOST_DEALS, Record, Records, date_digits, name_or
from .claims import read_note, read_stood_in, rules_for_claims, with_noted_defender
from .deals import read_deal
from .document import GAME_TYPE, IN_PARTS, MATCH_TYPE, deal_name, field, parsed
from .packed import unpacked
from .ruleset import read_ruleset


def _names(players: list[Any]) -> tuple[str, ...]:
    if len(players) > 4:
        raise EuchreError(f"It has {len(players)} players, and euchre-sim plays with four.")
    given = (player.get("name") if isinstance(player, dict) else player for player in players)
    return tuple(itertools.starmap(name_or, itertools.zip_longest(given, CHAIRS)))


def _score(metadata: dict[str, Any], key: str) -> Score | None:
    if not (given := field(metadata, key, list, [])):
        return None
    score = [field({key: part}, key, int) for part in given]
    if len(score) != 2 or not all(0 <= part < 1000 for part in score):
        raise EuchreError(f"'{key}' must be two scores, such as [0, 0], not {quoted(given)}.")
    return score[0], score[1]


def _with_redeals(game: GameRecord) -> GameRecord:
    """The format does not say who deals after a throw-in, but the deals show it."""
    pairs = itertools.pairwise(game.deals)
    if not any(
        one.story.has_bids and one.story.contract is None and one.dealer == other.dealer
        for one, other in pairs
    ):
        return game
    return game.under(dataclasses.replace(game.rules, redeal_by="same"))


def _oddities(game: GameRecord, labels: list[str], stated: Score | None) -> list[str]:
    told = []
    for place, deal in enumerate(game.deals):
        if (
            place
            and deal.dealer
            != dataclasses.replace(game, deals=game.deals[place - 1 : place]).next_dealer
        ):
            told.append(f"{labels[place]}: {game.names[deal.dealer]} deals out of turn")
        if not deal.settled:
            counted = "only its certain point counts" if any(deal.points) else "it scores nothing"
            told.append(f"{labels[place]}: it stops before its score is settled, so {counted}")
    score = "{}-{}".format(*game.final_score)
    if game.length is not None and game.length < len(game.deals):
        when = f"on {labels[game.length - 1]}" if game.length else "before the first deal"
        told.append(f"the game ended {when} at {score}, and the deals after that are not counted")
    if stated not in (None, game.final_score):
        told.append(f"its finalScore is {list(stated or ())}, but its deals come to {score}")
    return told


def _read_game(
    source: str, data: Any, players: list[Any], override: RulesLike, joker: Any = "blind"
) -> Record:
    where, deals, labels = source, list[GameDeal](), list[str]()
    warnings: list[str] = []
    try:
        metadata, given = field(data, "metadata", dict, {}), field(data, "deals", list)
        if str(data.get("version", 1)).partition(".")[0] not in ("0", "1"):
            raise EuchreError(f"It is EGN {quoted(data['version'])}: upgrade euchre-sim.")
        names = _names(players or field(metadata, "players", list, []))
        rules, has_end = read_ruleset(field(metadata, "ruleset", dict, {}))
        rules = dataclasses.replace(rules, joker=joker) if has_joker(rules) else rules
        rules, misdeals, defenders = read_note(metadata.get("description"), rules)
        rules, start = read_rules(override, rules), _score(metadata, "initialScore") or (0, 0)
        title, stated = str(metadata.get("title") or ""), _score(metadata, "finalScore")
        stood_in = read_stood_in(metadata.get("description"))
        for place, deal in enumerate(given):
            labels.append(deal_name(place, deal.get("dealNumber") if type(deal) is dict else None))
            where = f"{source}, {labels[-1]}"
            if isinstance(deal, str):
                given[place] = unpacked(deal, place)
            deals.append(
                read_deal(
                    with_noted_defender(given[place], defenders.get(place)),
                    rules,
                    names,
                    lambda doubt: warnings.append(f"{labels[-1]}: {doubt}"),
                )
            )
            if place in stood_in:
                deals[-1] = dataclasses.replace(deals[-1], stood_in=stood_in[place])
            if place in misdeals and not deals[-1].story.has_bids:
                story = dataclasses.replace(
                    deals[-1].story, opening=Opening(misdeal=misdeals[place])
                )
                deals[-1] = dataclasses.replace(deals[-1], story=story)
    except EuchreError as error:
        raise EuchreError(f"{where}: {error}") from None
    game = _with_redeals(GameRecord(names, rules, tuple(deals), start, title, has_end))
    game = game if (wider := rules_for_claims(game)) == game.rules else game.under(wider)
    warnings += _oddities(game, labels, stated)
    told = [f"{source}: {warning}." for warning in warnings]
    return Record(source, game, data, told, date_digits(metadata.get("date")))


def _read_by_its_calls(source: str, data: Any, players: list[Any], override: RulesLike) -> Record:
    """No field says what a turned-up joker means, so each meaning is tried."""
    try:
        return _read_game(source, data, players, override)
    except EuchreError as error:
        refusal, fitting = error, []
    for suit in ("spades", "hearts"):
        with contextlib.suppress(EuchreError):
            fitting.append(_read_game(source, data, players, override, suit))
    if not fitting:
        raise refusal
    if len({tuple(deal.story.contract for deal in each.game.deals) for each in fitting}) > 1:
        raise EuchreError(
            f"{source}: The joker is ordered up, and the play fits both spades and hearts: give "
            "--rules joker=spades or --rules joker=hearts."
        )
    doubt = f"{source}: its calls do not show the turned-up joker's suit, so spades are taken."
    fitting[0].warnings.extend([doubt] * (len(fitting) > 1))
    return fitting[0]


def unpacked_document(data: bytes) -> dict[str, Any]:
    from .binary import read_binary

    document = read_binary(data)
    for game in document.get("games", []):
        game["gameData"] = parsed(game.get("gameData", ""))
    return document


def _seated(game: Any) -> list[Any]:
    """Ids from the match's list of players. Version 1.0 had the second key."""
    return field(game, "playersOverride", list, []) or field(game, "players", list, [])


def _joined(parts: list[dict[str, Any]]) -> dict[str, Any]:
    told = [field(part, "metadata", dict, {}) for part in parts]
    notes = "\n".join(str(each.get("description", "")) for each in told)
    metadata = told[0] | {"description": notes, "finalScore": told[-1].get("finalScore")}
    deals = [deal for part in parts for deal in field(part, "deals", list)]
    return parts[0] | {"metadata": metadata, "deals": deals}


def _games_in(document: dict[str, Any], source: str) -> list[tuple[str, Any, list[Any]]]:
    kind = field(document, "fileType", str, MATCH_TYPE if "games" in document else GAME_TYPE)
    if kind.lower() == GAME_TYPE.lower():
        return [(source, document, [])]
    if kind.lower() != MATCH_TYPE.lower():
        raise EuchreError(f"Its fileType is {quoted(kind)}, not '{GAME_TYPE}': check the path.")
    about, games = field(document, "metadata", dict, {}), field(document, "games", list)
    if about.get("description") == IN_PARTS and games:
        return [(source, _joined([field(game, "gameData", dict) for game in games]), [])]
    roster = field(about, "players", list, [])
    by_id = {str(player.get("id")): player for player in roster if isinstance(player, dict)}
    return [
        (
            f"{source}, game {number}",
            field(game, "gameData", dict),
            [by_id.get(str(player), player) for player in _seated(game)],
        )
        for number, game in enumerate(games, 1)
    ]


def read_egn(document: dict[str, Any], source: str, rules: RulesLike) -> Records:
    games = _games_in(document, source)
    sizes = (len(data["deals"]) if type(data.get("deals")) is list else 0 for _, data, _ in games)
    if not games or len(games) + sum(sizes) > MOST_DEALS + 1:
        raise EuchreError(f"It must hold a game, and {MOST_DEALS:,} deals at most: split it.")
    found = Records(document, [], [])
    for label, data, players in games:
        try:
            found.records.append(_read_by_its_calls(label, data, players, rules))
        except EuchreError as error:
            found.errors.append(str(error))
    return found
