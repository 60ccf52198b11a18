"""What was written for the terminal, in words for a page that has no flags and no policies."""

import contextlib
import re
from collections.abc import Callable
from typing import Any

from ..display.phrases import condition_words
from ..model.errors import EuchreError, listed
from ..model.parse.rules import read_rule_words
from .house_rules import rules_told

_FLAGS = {
    "--bids": "the bids",
    "--played": "the cards played",
    "--discard": "the discard",
    "--up": "the upcard",
    "--seat": "the seat",
    "--round": "the round",
    "--suit": "the suit",
    "--score": "the score",
    "--hands-left": "the hands left",
    "--trick": "the trick",
    "--where": "the condition",
    "--try": "the card to try",
    "--by": "the split",
    "--rules": "the house rules",
    "--table": "table",
    "-n": "the number of deals",
}
_RULES = r"(?:stick|redeal)(?:,[a-z-]+(?:=[a-z\d-]+)?)*"
_TESTS = r"(?P<tests>'.*') (?:is never true|are never true together|never gives a legal card)"


def _rules(found: re.Match[str]) -> str:
    with contextlib.suppress(EuchreError):
        return rules_told(read_rule_words(found["rules"]))
    return found[0]


def _no_hand(found: re.Match[str]) -> str:
    if "legal card" in found[0]:
        return "No such hand can play those cards here: choose other cards to try."
    tests = listed(map(condition_words, re.findall(r"'([^']*)'", found["tests"])), "and")
    return f"No hand at this moment comes with {tests}: change that, or the moment."


_CHANGES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (rf"^No hand meets --\w+\. [^']*{_TESTS}.*", _no_hand),
    (r" \(bidding [^;()]*; play [^;()]*\)", ""),
    (rf"(?:\brules |(?<=under )|(?<=for )|^)(?P<rules>{_RULES})(?=[.,;: ]|$)", _rules),
    (rf"^Under {_RULES},(.*no chart\.).*", r"Under these rules\1 Choose another seat or turn."),
    (r" \(dealNumber -?\d+\)", ""),
    (r"The policy in your seat", "The computer, in your seat,"),
    (r"The assumed policies", "The players assumed"),
    (r"\bso learned stands", "so a strong player stands"),
    (r"\bsolved\+(?=expert)|PARTIAL, ", ""),
    (r"\bsolved\+learned\b|\bsolved\b(?! for)|\blearned\b", "strong"),
    (r": --score values that", ": give the score to value that"),
    (r",? (?:as|add) --[a-z-]+ [\w=,-]*\w", ""),
    (r"(?<![\w-])(?:--[a-z][a-z-]*|-n\b)", lambda found: _FLAGS.get(found[0], found[0].strip("-"))),
]


def in_page_words(text: str) -> str:
    """Only the first line, since any more show an expression as its author typed it."""
    first, newline, rest = text.partition("\n")
    for pattern, words in _CHANGES:
        first = re.sub(pattern, words, first)
    return first + newline + rest


def sheet_in_page_words(part: Any) -> Any:
    """A sheet as JSON."""
    if isinstance(part, dict):
        return {key: sheet_in_page_words(value) for key, value in part.items()}
    if isinstance(part, list | tuple):
        return [*map(sheet_in_page_words, part)]
    return in_page_words(part) if isinstance(part, str) else part
