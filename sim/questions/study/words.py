"""A study's moment, options and groups, in table words."""

import dataclasses

from ...display.phrases import class_words, formula_words, value_words
from ...display.sheet import PERCENT, POINTS, Style
from ...display.words import score_told
from ...model.seats import DEALER_SEAT, seat_name
from ...results.groups import key_label
from .drawing import HandClass
from .verdicts import Verdict

_IN_WORDS = {
    "pass": "a pass",
    "call": "a call",
    "alone": "a loner",
    "usual": "the usual card",
    "next": "a call in next",
    "green": "a call in green",
    "next alone": "a loner in next",
    "green alone": "a loner in green",
    "nt": "a call of no-trump",
    "nt alone": "a loner in no-trump",
}
_ORDINALS = ("first", "second", "third", "fourth")


def gain_style(hands: HandClass) -> Style:
    return dataclasses.replace(PERCENT, sign="+") if hands.decision.position.score else POINTS


def unit_told(hands: HandClass) -> str:
    return "of a game" if hands.decision.position.score else "points"


def share_told(share: float) -> str:
    return f"{100 * share:.2g}%" if share < 0.01 else PERCENT.number(share)


def option_label(hands: HandClass, option: str) -> str:
    """For a row or a legend."""
    return next((formula_words(each) for each in hands.tries if each.name == option), option)


def option_in_words(hands: HandClass, option: str) -> str:
    """For a sentence."""
    is_tried = any(each.name == option for each in hands.tries)
    return option_label(hands, option) if is_tried else _IN_WORDS[option]


def labels_of(hands: HandClass, group: Verdict) -> tuple[str, ...]:
    """Its keys' values, to go under their headings."""
    return tuple(key_label(group.keys[key.name], key.sort) for key in hands.keys)


def group_in_words(hands: HandClass, group: Verdict) -> str:
    pairs = zip(hands.keys, labels_of(hands, group), strict=True)
    return ", ".join(value_words(key, group.keys[key.name], label) for key, label in pairs)


def _moment(hands: HandClass) -> str:
    position, ups, colour, _, trick = hands.decision
    who, contract = seat_name(position.seat).capitalize(), position.contract
    card = f"{ups} {'up' if position.order.round == 1 else 'turned down'}"
    if contract is None:
        calling = {
            "ordered": "",
            "nt": ", on calling no-trump",
            "any": ", counting next as trump" * bool(hands.where or hands.keys),
        }.get(colour, f", on calling {colour}")
        return f"{who} in round {'one' if colour == 'ordered' else 'two'}{calling}, with {card}"
    maker = {0: "it", 2: "partner"}.get(
        (contract.maker - position.seat) % 4, seat_name(contract.maker)
    )
    taken = "picked it up" if contract.maker == DEALER_SEAT else "ordered"
    call = {"ordered": taken, "nt": "called no-trump"}.get(colour, f"called {colour}")
    call += " alone" * contract.alone
    move = "card to give" if position.question == "give" else "discard"
    move = f"card to the {_ORDINALS[trick - 1]} trick" if trick else move
    if trick == 1 and position.play.seat == position.seat:
        move = "lead"
    return f"{who}'s {move}, after {maker} {call}, with {card}"


def study_subject(hands: HandClass) -> str:
    position, where = hands.decision.position, hands.where and class_words(hands.where)
    kept = f"; hands {where}" if where else ""
    return f"{_moment(hands)}{score_told(position.score, position.hands_left)}{kept}."
