"""House rules as players name them, for the page to offer and to tell of."""

from typing import Any, NamedTuple

from ..model.rules import Rules


class Way(NamedTuple):
    """One way to play a rule. `words` are those that stand for it, the usual one first."""

    words: tuple[str, ...]
    label: str
    told: str


class HouseRule(NamedTuple):
    name: str
    about: str
    ways: tuple[Way, ...]
    excludes: str = ""  # the name of a rule that it cannot be played with


class Number(NamedTuple):
    word: str
    name: str
    about: str
    least: int
    most: int
    told: str


def _switch(name: str, about: str, *words: str) -> HouseRule:
    return HouseRule(name, about, (Way(words, name, name),))


HOUSE_RULES = (
    _switch(
        "Stick the dealer",
        "If everyone else passes twice, the dealer must name trump.",
        "stick",
        "stick-the-dealer",
    ),
    _switch(
        "Canadian loner",
        "The dealer's partner may order it up only by going alone.",
        "canadian",
        "canadian-loner",
    ),
    HouseRule(
        "Defending alone",
        "A defender may play without partner, and scores 4 for a euchre.",
        (
            Way(
                ("defend-alone", "defend-alone=loner"),
                "Against a loner",
                "Defend alone against a loner",
            ),
            Way(("defend-alone=any",), "Against any call", "Defend alone against any call"),
        ),
    ),
    HouseRule(
        "Going under, or the farmer's hand",
        "Before the bidding, a poor hand may swap three nines and tens for the hidden cards.",
        (
            Way(
                ("go-under=farmer", "farmer", "farmers"),
                "Only with a farmer's hand: all nines and tens",
                "Farmer's hand",
            ),
            Way(
                ("go-under=same",),
                "With three nines, or three tens",
                "Go under with three of a rank",
            ),
            Way(
                ("go-under", "go-under=three"),
                "With any three nines and tens",
                "Go under with any three",
            ),
        ),
    ),
    HouseRule(
        "Misdeal",
        "Before the bidding, a poor hand may be thrown in, and the same seat deals again.",
        (
            Way(("misdeal=farmer",), "With all nines and tens", "Farmer's misdeal"),
            Way(("misdeal=ace-no-face",), "Ace, no face: one ace is allowed too", "Ace, no face"),
        ),
    ),
    _switch(
        "Must hold trump",
        "To call a suit you must hold a card of it. The left bower is none.",
        "must-hold-trump",
    ),
    HouseRule(
        "The joker, or Benny",
        "A 25th card, which is the highest trump. Choose what happens when it is turned up.",
        (
            Way(("joker", "joker=blind", "benny"), "The dealer names trump unseen", "Joker"),
            *(
                Way((f"joker={suit}",), f"It offers {suit}", f"Joker, up for {suit}")
                for suit in ("spades", "hearts")
            ),
        ),
        excludes="No-trump",
    ),
    _switch(
        "No-trump",
        "In round two you may call no trump at all. Aces are high, and there are no bowers.",
        "no-trump",
    )._replace(excludes="The joker, or Benny"),
    HouseRule(
        "Partner's best",
        "A loner takes one card from partner, face down, and discards one.",
        (
            Way(
                ("partners-best", "partners-best=after"),
                "Discard after seeing it",
                "Partner's best",
            ),
            Way(("partners-best=blind",), "Discard before seeing it", "Partner's best, blind"),
        ),
    ),
    _switch("A loner must march", "With fewer than five tricks it is euchred.", "lone-must-march"),
    _switch("Super euchre", "Defenders who take all five tricks score 4.", "super-euchre"),
    HouseRule(
        "Euchring a loner",
        "It scores more than the usual 2 points.",
        tuple(
            Way((f"lone-euchre={n}",), f"{n} points", f"{n} for euchring a loner") for n in (3, 4)
        ),
    ),
    _switch(
        "Lead at the loner",
        "The first lead is from the loner's left, not the dealer's.",
        "loner-lead=loner",
    ),
    _switch("Dealer deals again", "After a throw-in the deal does not move on.", "redeal-by=same"),
)
NUMBERS = (
    Number("target", "Points to win", "Usually 10.", 1, 100, "Game to {}"),
    Number("hands", "Hands in a game", "The higher score then wins.", 1, 100, "{} hands a game"),
    Number("lone-march", "A loner's march", "Usually 4 points.", 2, 10, "{} for a loner's march"),
)
STANDARD = "Standard rules"
PRESETS = {
    STANDARD: "redeal",
    "Stick the dealer": "stick",
    "Canadian": "stick,canadian",
    "British": "joker,defend-alone,target=11",
    "Farmer's hand": "stick,go-under=farmer",
    "Club night: eight hands": "stick,hands=8",
}


def rules_told(rules: Rules) -> str:
    told = {way.words[0]: way.told for rule in HOUSE_RULES for way in rule.ways}
    counted, parts = {number.word: number.told for number in NUMBERS}, []
    for word in str(rules).removeprefix("redeal").strip(",").split(","):
        name, _, value = word.partition("=")
        parts += [told.get(word) or counted[name].format(value)] if word else []
    return " + ".join(parts) or STANDARD


def rules_offered() -> dict[str, Any]:
    rules = [
        rule._asdict() | {"ways": [way._asdict() for way in rule.ways]} for rule in HOUSE_RULES
    ]
    numbers = [number._asdict() for number in NUMBERS]
    return {"rules": rules, "numbers": numbers, "presets": PRESETS, "standard": STANDARD}
