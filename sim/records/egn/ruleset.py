"""EGN's `ruleset`, to and from our `Rules`."""

from typing import Any

from ...model.errors import EuchreError, quoted, unknown
from ...model.game import Game
from ...model.rules import Rules
from .document import field

_LEADS: dict[str, Any] = {"LEFT_OF_DEALER": "dealer", "LEFT_OF_LONER": "loner"}
_OURS = ("std", "canadian", "loner_lead", "loner_euchred_score", "winning_score", "num_deals")
# The rules that we lack, each with the one value that we can play.
_LACKING = {
    **dict.fromkeys(("defend_alone", "farmers", "partners_best", "go_under", "joker"), False),
    **dict.fromkeys(("allow_no_trump", "fast_break", "four_trick_tokens"), False),
    **{"min_rank": 9, "num_players": 4, "loner_march_score": 4},
}


def lacking(rule: str) -> EuchreError:
    return EuchreError(
        f"It uses the rule {rule}, which euchre-sim cannot play: leave this game out."
    )


def read_ruleset(ruleset: dict[str, Any]) -> tuple[Rules, bool, int]:
    """The rules, whether a score ends the game, and the number of deals that does, or 0."""
    for key in ruleset:
        if key not in (*_OURS, *_LACKING):
            raise EuchreError(unknown("rule", key, (*_OURS, *_LACKING)))
    for key, plain in _LACKING.items():
        if (value := field(ruleset, key, type(plain), plain)) != plain:
            raise lacking(key if plain is False else f"{key} = {value}")
    lead = field(ruleset, "loner_lead", str, "LEFT_OF_DEALER").upper()
    if lead not in _LEADS:
        raise lacking(f"loner_lead = {quoted(lead)}")
    lone_euchre: Any = field(ruleset, "loner_euchred_score", int, 2)
    if lone_euchre not in (2, 4):
        raise lacking(f"loner_euchred_score = {lone_euchre}")
    most_deals = max(field(ruleset, "num_deals", int, 0), 0)
    target = field(ruleset, "winning_score", int, 0 if most_deals else Rules.target)
    rules = Rules(
        stick_the_dealer=field(ruleset, "std", bool, True),
        canadian_loner=field(ruleset, "canadian", bool, False),
        loner_lead=_LEADS[lead],
        lone_euchre=lone_euchre,
        target=target or Rules.target,
    )
    return rules, target != 0, most_deals


def ruleset_of(game: Game) -> dict[str, Any]:
    rules = game.rules
    ending = {"winning_score": rules.target} if game.has_target else {"num_deals": game.most_deals}
    return {
        "std": rules.stick_the_dealer,
        "canadian": rules.canadian_loner,
        "loner_lead": next(name for name in _LEADS if _LEADS[name] == rules.loner_lead),
        "loner_euchred_score": rules.lone_euchre,
    } | ending
