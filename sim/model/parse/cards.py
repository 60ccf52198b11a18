"""The many ways that people type cards and suits."""

import re
import unicodedata
from collections.abc import Iterable
from typing import TypeAlias

from ...engine.game.cardsets import NO_TRUMP
from ...engine.game.laws import joker_suit
from ..cards import (
    JACK,
    JOKER,
    RANK_NAMES,
    RANKS,
    SUIT_NAMES,
    SUIT_SYMBOLS,
    SUITS,
    UNKNOWN,
    Card,
    bits,
    cards_in,
    counted,
)
from ..errors import EuchreError, quoted, unknown
from ..rules import Rules, engine_choice, has_joker
from .unsupported import refuse_if_unsupported

_SYMBOLS = str.maketrans(SUIT_SYMBOLS + "♧♤♢♡", SUITS * 2, "\ufe0e\ufe0f\ufeff\u200b")
_WORDS = (
    {name + end: RANKS[rank].lower() for rank, name in enumerate(RANK_NAMES) for end in ("", "s")}
    | {word: SUITS[suit] for suit, name in enumerate(SUIT_NAMES) for word in (name, name[:-1])}
    | {"right": "r", "left": "l", "of": "", "the": "", "and": "", "bower": ""}
    | dict.fromkeys(("joker", "benny", "best"), "b")
)
_RANK, _SUIT = "[2-9tjqkax]", f"[{SUITS}]"
_RANK_FIRST = re.compile(f"(?P<ranks>{_RANK}+)(?P<suit>{_SUIT})|(?P<bower>[rlb])")
_SUIT_FIRST = re.compile(f"(?P<suit>{_SUIT})(?P<ranks>{_RANK}+)|(?P<bower>[rlb])")
_NO_TRUMP = re.compile(r"\b(no ?trumps?|nt|n)\b")
_ANY_CARD = re.compile("xx|x$")
_DOTTED = re.compile(r"(?i)(?<![\w.])" + r"\.".join([r"(-|[\dtjqka]*)"] * 4) + r"(?![\w.])")
_LONGEST_TEXT = 2000
CardsLike: TypeAlias = str | Card | Iterable[str | Card]


def plain_words(text: str) -> list[str]:
    """Lower-case words, with suit symbols as letters and all punctuation gone."""
    if len(text) > _LONGEST_TEXT:
        raise EuchreError(f"{quoted(text)} is too long: give at most {_LONGEST_TEXT} characters.")
    return re.findall(
        r"[^\W_]+|[?*]", unicodedata.normalize("NFKC", text).translate(_SYMBOLS).lower()
    )


def suit_named(word: str) -> int | None:
    letter = _WORDS.get(word, word)
    return SUITS.index(letter) if len(letter) == 1 and letter in SUITS else None


def read_suit(text: str) -> int:
    suit = suit_named("".join(plain_words(str(text))))
    if suit is None:
        refuse_if_unsupported(str(text))
        raise EuchreError(unknown("suit", text, (*SUIT_NAMES, *SUITS)))
    return suit


def no_trump_as_one_word(words: list[str]) -> list[str]:
    """However it was typed, it is `nt`."""
    return _NO_TRUMP.sub("nt", " ".join(words)).split()


def is_no_trump(text: object) -> bool:
    return no_trump_as_one_word(plain_words(str(text))) == ["nt"]


def _without_dots(text: str) -> str:
    """`AT..A9.Q` is spades, hearts, diamonds and clubs."""

    def suited(found: re.Match[str]) -> str:
        held = zip((ranks.strip("-") for ranks in found.groups()), "shdc", strict=True)
        return " ".join(ranks + suit for ranks, suit in held if ranks)

    return _DOTTED.sub(suited, text[: _LONGEST_TEXT + 1].replace("…", "..."))


def _groups(words: list[str]) -> list[str]:
    """Join each suit that stands alone to the bare ranks beside it, as in `J ♥` or `♥ J A`."""
    text = " ".join(word.replace("10", "t").replace("n", "9") for word in words)
    if (first := [word for word in words if word != "b"][:1]) and suit_named(*first) is not None:
        spaced = rf"\b{_SUIT}( (?!xx){_RANK}+\b)+"
    else:
        spaced = rf"\b((?!xx){_RANK}+ )+{_SUIT}\b"
    return re.sub(spaced, lambda group: group[0].replace(" ", ""), text).split()


def _read_group(group: str, bowers_of: int | None) -> list[Card]:
    pattern = _SUIT_FIRST if group.lstrip("rlb")[:1] in tuple(SUITS) else _RANK_FIRST
    cards, start = [], 0
    while start < len(group):
        if (found := _ANY_CARD.match(group, start) or pattern.match(group, start)) is None:
            raise EuchreError(_not_a_card(group[start:]))
        start = found.end()
        if found[0] in ("x", "xx"):
            cards.append(Card(UNKNOWN, UNKNOWN))
        elif not found["bower"]:
            for rank in found["ranks"].upper():
                if rank not in f"{RANKS}X":
                    raise EuchreError(
                        f"{rank}{found['suit']} is not in the 24-card deck: "
                        "the ranks are 9, T, J, Q, K and A."
                    )
                cards.append(Card(RANKS.find(rank), SUITS.index(found["suit"])))
        elif found["bower"] == "b":
            cards.append(JOKER)
        elif bowers_of is not None and bowers_of >= NO_TRUMP:
            raise EuchreError("No-trump has no bowers: name the jack, as Jh.")
        elif bowers_of in (None, UNKNOWN):
            raise EuchreError("R and L mean nothing until there is a suit: name the jack, as Jh.")
        else:
            assert bowers_of is not None
            cards.append(Card(JACK, bowers_of ^ (found["bower"] == "l")))
    return cards


def _not_a_card(text: str) -> str:
    if re.fullmatch(f"{_RANK}.?", text):
        return f"{text.capitalize()} has no suit: end each card with c, d, h or s."
    return f"Cannot read {quoted(text)} as a card: type a rank and a suit, such as Jh, Td or 9c."


def read_cards(
    given: CardsLike, bowers_of: int | None = None, forgotten: bool = False, joker: bool = False
) -> tuple[Card, ...]:
    """Cards in the order typed, none twice. `R` and `L` are the bowers of `bowers_of`.

    With `forgotten`, `Xc` is a forgotten club and `Xx` any forgotten card. `joker` is whether the
    deck has one.
    """
    if isinstance(given, Card) or not isinstance(given, Iterable):
        given = str(given)
    text = given if isinstance(given, str) else " ".join(map(str, given))
    words = plain_words(re.sub(r"\bJk\b", "B", _without_dots(text)))
    words = [short for word in words if (short := _WORDS.get(word, word))]
    for word in words:
        if len(word) > 2 and re.search("[^0-9tjqkancsdhrlxb]", word):
            raise EuchreError(_not_a_card(word))
    groups = ("b" if group == "jk" else group for group in _groups(words))
    cards = [card for group in groups for card in _read_group(group, bowers_of)]
    if JOKER in cards and not joker:
        raise EuchreError("The joker is not supported by these rules: add it, as --rules joker.")
    for place, card in enumerate(cards):
        if card.forgotten and not forgotten:
            raise EuchreError(f"Cannot read {card} here: only a card in --played may be forgotten.")
        if card in cards[:place] and not card.forgotten:
            raise EuchreError(f"{card} twice: the deck has one of each card.")
    return tuple(cards)


def read_card(
    given: str | Card, role: str, bowers_of: int | None = None, joker: bool = False
) -> Card:
    cards = read_cards(given, bowers_of, joker=joker)
    if len(cards) != 1:
        raise EuchreError(f"The {role} is {counted(len(cards))}: give one, such as 9h.")
    return cards[0]


def read_upcard(given: str | Card, rules: Rules, named: int = UNKNOWN) -> Card:
    """A joker has the suit that the rules give it, or else the one that the dealer `named`."""
    if (card := read_card(given, "upcard", joker=has_joker(rules))) != JOKER:
        return card
    return JOKER._replace(suit=joker_suit(engine_choice(rules, "joker"), named))


def read_hand(given: CardsLike, up: Card, joker: bool = False) -> tuple[Card, ...]:
    """The five cards dealt, by suit and from the top."""
    cards = read_cards(given, up.suit, joker=joker)
    if not cards:
        raise EuchreError('The hand has no cards: give the five dealt, such as "Jh Jd Ah 9c Ts".')
    if len(cards) == 6:
        raise EuchreError("The hand has six cards: give the five dealt, and the upcard with --up.")
    if len(cards) != 5:
        raise EuchreError(f"The hand has {counted(len(cards))}, not five: give the five dealt.")
    if up in cards:
        raise EuchreError(f"{up} is the upcard, so it is not in the hand: give the five dealt.")
    return cards_in(bits(cards))


def read_rank(given: str | int, joker: bool = False) -> int:
    """A rank alone, or that of a card."""
    word = "".join(plain_words(str(given)))
    letter = _WORDS.get(word, word).replace("10", "t").replace("n", "9").upper()
    if len(letter) == 1 and letter in RANKS:
        return RANKS.index(letter)
    try:
        read_card(str(given), "upcard", joker=True)
    except EuchreError:
        raise EuchreError(unknown("rank", given, RANK_NAMES)) from None
    return read_card(str(given), "upcard", joker=joker).rank
