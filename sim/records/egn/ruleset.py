"""EGN's `ruleset`, to and from our `Rules`."""

from typing import Any

from ...model.errors import EuchreError, quoted, unknown
from ...model.game import GameRecord
from ...model.rules import Rules
from .document import field

_LEADS: dict[str, Any] = {"LEFT_OF_DEALER": "dealer", "LEFT_OF_LONER": "loner"}
_OURS = ["std", "canadian", "loner_lead", "loner_euchred_score", "loner_march_score"]
_OURS += ["winning_score", "num_deals", "defend_alone", "farmers", "go_under"]
_OURS += ["partners_best", "joker", "allow_no_trump"]
# The rules that we lack, each with the one value that we can play.
_UNSUPPORTED = {
    **dict.fromkeys(("fast_break", "four_trick_tokens"), False),
    **{"min_rank": 9, "num_players": 4},
}


def lacking(rule: str) -> EuchreError:
    return EuchreError(
        f"It uses the rule {rule}, which euchre-sim cannot play: leave this game out."
    )


def read_ruleset(ruleset: dict[str, Any]) -> tuple[Rules, bool]:
    """The rules, and whether they end the game."""
    for key in ruleset:
        if key not in (known := (*_OURS, *_UNSUPPORTED)):
            raise EuchreError(unknown("rule", key, known))
    for key, plain in _UNSUPPORTED.items():
        if (value := field(ruleset, key, type(plain), plain)) != plain:
            raise lacking(key if plain is False else f"{key} = {value}")
    lead = field(ruleset, "loner_lead", str, "LEFT_OF_DEALER").upper()
    if lead not in _LEADS:
        raise lacking(f"loner_lead = {quoted(lead)}")
    lone_euchre: Any = field(ruleset, "loner_euchred_score", int, 2)
    if lone_euchre not in (2, 3, 4):
        raise lacking(f"loner_euchred_score = {lone_euchre}")
    hands = max(field(ruleset, "num_deals", int, 0), 0)
    target = field(ruleset, "winning_score", int, 0 if hands else Rules.target)
    farmers, go_under = (field(ruleset, key, bool, False) for key in ("farmers", "go_under"))
    rules = Rules(
        stick_the_dealer=field(ruleset, "std", bool, True),
        canadian_loner=field(ruleset, "canadian", bool, False),
        loner_lead=_LEADS[lead],
        lone_euchre=lone_euchre,
        lone_march=field(ruleset, "loner_march_score", int, 4),
        defend_alone="loner" if field(ruleset, "defend_alone", bool, False) else "no",
        go_under="farmer" if farmers else "three" if go_under else "no",
        target=target if target or hands else Rules.target,
        hands=hands,
        joker="blind" if field(ruleset, "joker", bool, False) else "no",
        partners_best="after" if field(ruleset, "partners_best", bool, False) else "no",
        no_trump=field(ruleset, "allow_no_trump", bool, False),
    )
    return rules, bool(target or hands)


def ruleset_of(game: GameRecord) -> dict[str, Any]:
    """As near as the format can come. Its schema allows only one way of ending."""
    rules = game.rules
    ruleset = {
        "std": rules.stick_the_dealer,
        "canadian": rules.canadian_loner,
        "loner_lead": next(name for name in _LEADS if _LEADS[name] == rules.loner_lead),
        "loner_euchred_score": rules.lone_euchre,
    }
    ruleset |= {"loner_march_score": rules.lone_march} if rules.lone_march != 4 else {}
    ruleset |= {"defend_alone": True} if rules.defend_alone != "no" else {}
    if rules.go_under != "no":
        ruleset["farmers" if rules.go_under == "farmer" else "go_under"] = True
    ruleset |= {"partners_best": True} if rules.partners_best != "no" else {}
    ruleset |= {"joker": True} if rules.joker != "no" else {}
    ruleset |= {"allow_no_trump": True} if rules.no_trump else {}
    ending = {"num_deals": rules.hands} if rules.hands else {"winning_score": rules.target}
    return ruleset | (ending if game.has_end else {"winning_score": 0})
