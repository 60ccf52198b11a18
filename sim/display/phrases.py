"""Expressions in table words. One that has none is shown as it was typed."""

import ast
from typing import Any, NamedTuple

from ..model.cards import NUMBER_WORDS
from ..model.errors import listed
from ..model.formulas import Formula
from ..model.programs import Sort


class _Noun(NamedTuple):
    one: str
    many: str
    place: str = ""
    is_unique: bool = False

    def counted(self, count: int, before: str = "") -> str:
        number = NUMBER_WORDS[count] if 0 <= count < len(NUMBER_WORDS) else count
        return f"{before * bool(count)}{number} {self.many if count > 1 else self.one}{self.place}"

    @property
    def some(self) -> str:
        article = "the" if self.is_unique else "an" if self.one[0] in "aeiou" else "a"
        return f"{article} {self.one}{self.place}"


_RANKS = ("NINES", "TENS", "JACKS", "QUEENS", "KINGS", "ACES")
_NOUNS = {
    "": "card",
    "TRUMP": "trump",
    "SIDE": "side card",
    "GREEN": "green card",
    "BOWERS": "bower",
    "RIGHT": "the right bower",
    "JOKER": "the joker",
    "LEFT": "the left bower",
    "boss": "card that is the best left in its suit",
    "TRUMP boss": "the boss trump",
    "SIDE boss": "side winner",
    "winners": "card that would win the trick",
    "led": "card of the suit led",
    "singletons(hand)": "singleton",
    "singletons(hand) ~ACES": "singleton below an ace",
    "singletons(hand) ~boss": "losing singleton",
    "ACES singletons(hand)": "singleton ace",
    "NEXT": "side card of trump's colour",
    "ACES NEXT": "the side ace of trump's colour",
    "SIDE ~ACES": "side card below an ace",
    "SIDE ~boss": "losing side card",
    "SIDE ~suit_of(hand & ACES)": "side card of a suit with no ace",
    "SIDE suit_of(hand & ACES)": "side card of an ace's suit",
    "SIDE suit_of(played)": "side card of a suit already played",
    "SIDE ~suit_of(played)": "side card of a new suit",
    "SIDE partner_voids": "side card of a suit that partner lacks",
    **{rank: rank[:-1].lower() for rank in _RANKS},
    **{f"{rank} SIDE": f"side {rank[:-1].lower()}" for rank in _RANKS},
    **{f"{rank} GREEN": f"green {rank[:-1].lower()}" for rank in _RANKS},
    **{f"{rank} TRUMP": f"the {rank[:-1].lower()} of trump" for rank in _RANKS if rank != "JACKS"},
}
_BY_SETS = {frozenset(sets.replace(" & ", "&").split()): noun for sets, noun in _NOUNS.items()}
_PLACES = {
    **dict.fromkeys(("hand", "legal", "dealt"), ""),
    "in_next": " in next",
    "in_green": " in green",
    "played": " played",
    "unseen": " unseen",
    "upcard": " as the upcard",
    "discard": " discarded",
    "given": " from partner",
    "best": " winning the trick",
}
_SHORT = {
    "trumps": "count(hand & TRUMP)",
    "side_aces": "count(hand & ACES & SIDE)",
    "right": "hand & RIGHT",
    "left": "hand & LEFT",
    "joker": "hand & JOKER",
}
_COUNTED = {
    "suits": _Noun("suit", "suits"),
    "our_tricks": _Noun("trick", "tricks", " won"),
    "their_tricks": _Noun("trick", "tricks", " lost"),
    "tricks": _Noun("trick", "tricks", " made"),
}
_NUMBERED = {"seat": "seat", "maker": "the maker in seat", "round": "round", "trick": "trick"}
_FACTS = {
    "leading": ("the lead", "a card to follow"),
    "last": ("the last card of the trick", "a player still to come"),
    "partner_winning": ("partner winning the trick", "partner not winning the trick"),
    "making": ("your side making", "your side defending"),
    "alone": ("a loner called", "no loner called"),
    "next": ("next on offer", "next not on offer"),
    "no_trump": ("no-trump", "a trump suit"),
    "led & TRUMP": ("trump led", "trump not led"),
    **{
        f"{seat}_voids & TRUMP": (f"{who} out of trump", f"{who} not known to be out of trump")
        for seat, who in (
            ("left", "the player on your left"),
            ("right", "the player on your right"),
            ("partner", "partner"),
        )
    },
}
_OPPOSITE = {ast.Lt: ast.GtE, ast.LtE: ast.Gt, ast.Eq: ast.NotEq}
_OPPOSITE |= {after: before for before, after in _OPPOSITE.items()}


def _parsed(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


def _text(node: ast.expr) -> str:
    return ast.unparse(node).replace("view.", "")


def _sets_in(node: ast.expr) -> list[ast.expr]:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitAnd):
        return _sets_in(node.left) + _sets_in(node.right)
    return [node]


def _who(node: ast.expr) -> str | None:
    return (
        f"seat {node.value!r}"
        if isinstance(node, ast.Constant)
        else {"seat": "you", "maker": "the maker"}.get(_text(node))
    )


def _place(node: ast.expr) -> str | None:
    match _parsed(_text(node)):
        case ast.Call(ast.Name("card_at"), [ast.Constant(trick), seat]) if _who(seat):
            return f" played by {_who(seat)} to trick {trick!r}"
        case ast.Call(ast.Name("cards_of"), [seat]) if _who(seat):
            return f" played by {_who(seat)}"
    return _PLACES.get(_text(node))


def _cards(node: ast.expr) -> _Noun | None:
    """A set such as `hand & ACES & SIDE`."""
    parts = _sets_in(
        _parsed(_SHORT[_text(node)]) if _text(node) in ("right", "left", "joker") else node
    )
    places = {place for part in parts if (place := _place(part)) is not None}
    sets = frozenset(_text(part).replace(" ", "") for part in parts if _place(part) is None)
    is_held = places or sets & {"boss", "winners", "singletons(hand)"}
    if len(places) > 1 or not is_held or not (noun := _BY_SETS.get(sets)):
        return None
    one = noun.removeprefix("the ")
    head = next((w for w in ("card", "singleton") if f"{w} " in one and one != "singleton ace"), "")
    many = one.replace(head, f"{head}s", 1) if head else one + "s" * (not one.endswith("trump"))
    return _Noun(one, many, "".join(places), one != noun)


def _counted(node: ast.expr) -> _Noun | None:
    match _parsed(_SHORT.get(_text(node), _text(node))):
        case ast.Call(ast.Name("count"), [cards]):
            return _cards(cards)
    return _COUNTED.get(_text(node))


def _bounded(noun: _Noun, comparison: type, count: int) -> str | None:
    if comparison in (ast.Gt, ast.GtE) or (comparison, count) == (ast.NotEq, 0):
        least = count + (comparison is not ast.GtE)
        return noun.some if least == 1 else noun.counted(least, "at least ") if least > 1 else None
    if comparison in (ast.Lt, ast.LtE):
        return noun.counted(count - (comparison is ast.Lt), "at most ")
    return noun.counted(count, "exactly ") if comparison is ast.Eq else None


def _compared(left: ast.expr, comparison: type, right: ast.expr) -> str | None:
    if isinstance(right, ast.Constant) and type(right.value) is int:
        if noun := _counted(left):
            return _bounded(noun, comparison, right.value)
        if comparison is ast.Eq and _text(left) in _NUMBERED:
            return f"{_NUMBERED[_text(left)]} {right.value}"
    if comparison not in (ast.Eq, ast.NotEq):
        return None
    match left:
        case ast.Call(ast.Name("leader"), [ast.Constant(trick)]) if _who(right):
            return f"trick {trick!r} {'not ' * (comparison is ast.NotEq)}led by {_who(right)}"
        case ast.Call(ast.Name("card_at")) | ast.Name("upcard" | "best" | "discard"):
            both = ast.BinOp(left, ast.BitAnd(), right)
            if (noun := _cards(both)) and noun.is_unique:
                return _condition(both, comparison is ast.Eq)
    return None


def _condition(node: ast.expr, holds: bool = True) -> str | None:
    match node:
        case ast.UnaryOp(ast.Not(), inner):
            return _condition(inner, not holds)
        case ast.Call(ast.Name("some"), [inner]):
            return _condition(inner, holds)
        case ast.BoolOp(joining, values):
            parts = [_condition(each, holds) for each in values]
            every = isinstance(joining, ast.And) == holds
            either = "either " * (not every)
            return either + listed(parts, "and" if every else "or") if all(parts) else None
        case ast.Compare(left, [test], [right]):
            return _compared(left, type(test) if holds else _OPPOSITE[type(test)], right)
    if facts := _FACTS.get(_text(node)):
        return facts[not holds]
    noun = _counted(node) or _cards(node)
    return noun and (noun.some if holds else noun.counted(0))


def _thing(node: ast.expr) -> str | None:
    match node:
        case ast.Call(ast.Name("highest" | "lowest" as end), [cards]) if noun := _cards(cards):
            return noun.some if noun.is_unique else f"{end} {noun.one}{noun.place}"
        case ast.Call(ast.Name("either"), choices):
            parts = [*map(_thing, choices)]
            return ", or else ".join(map(str, parts)) if all(parts) else None
        case ast.Attribute(ast.Name(owner), field) if owner != "view":
            told = _thing(ast.Name(field)) or field
            return f"{owner.replace('seat', 'seat ')}'s {told.removeprefix('the ')}"
    if noun := _counted(node) or _cards(node):
        return noun.some if noun.is_unique else noun.many + noun.place
    return _condition(node)


def condition_words(text: str, holds: bool = True) -> str:
    """What follows "with": `trumps >= 2 and not left` is at least two trump and no left bower."""
    return _condition(_parsed(text), holds) or text


def formula_words(formula: Formula) -> str:
    """Its own name, or else what it is: for a heading, or as a card to play."""
    return formula.tree and _thing(formula.tree) or formula.name


def class_words(condition: Formula) -> str:
    words = condition.tree and _condition(condition.tree)
    return f"with {words}" if words else f"where {condition.name}"


def value_words(key: Formula, value: Any, label: str) -> str:
    """One value of a key, so that it can stand with no heading."""
    words = None
    if key.tree and key.sort is Sort.TRUTH:
        words = _condition(key.tree, value)
    elif key.tree and key.sort is Sort.WHOLE and (noun := _counted(key.tree)):
        words = noun.counted(value)
    return words or f"{formula_words(key)}: {label}"
