"""Refusals: each names its cause and its fix."""

import difflib
import unicodedata
from collections.abc import Iterable

_LONGEST_QUOTE = 60


class EuchreError(ValueError):
    """Input that cannot be read, or that asks for something impossible."""


class PolicyError(EuchreError):
    """A bidder or player that does not load, does not compile, raises or breaks the rules."""


def printable(text: str) -> str:
    """The text with control characters spelt out, so that it cannot drive a terminal."""
    return "".join(
        ascii(letter)[1:-1] if unicodedata.category(letter) in ("Cc", "Cf", "Cs") else letter
        for letter in text
    )


def quoted(value: object) -> str:
    text = printable(str(value))
    return f"'{text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + '...'}'"


def listed(words: Iterable[object], last: str = "or") -> str:
    *most, final = (str(word) for word in words)
    return f"{', '.join(most)} {last} {final}" if most else final


def unknown(kind: str, name: object, known: Iterable[str]) -> str:
    """The message for a name that is not among the known ones, with the nearest that is."""
    names = list(known)
    nearest = difflib.get_close_matches(str(name).lower(), names, n=1, cutoff=0.5)
    hint = f" Did you mean '{nearest[0]}'?" if nearest else ""
    return f"Unknown {kind} {quoted(name)}.{hint} Choose from {listed(names)}."


def needs_extra(extra: str, what: str) -> EuchreError:
    return EuchreError(
        f'{what} needs an extra: in the project\'s folder, run pip install ".[{extra}]"'
    )
