"""Euchre's words, for a learner to look up."""

import functools
import re
import tomllib
from pathlib import Path
from typing import NamedTuple


class Word(NamedTuple):
    word: str
    forms: str
    means: str

    def found_in(self, text: str) -> re.Match[str] | None:
        return re.search(rf"\b(?:{self.forms})\b", text, re.IGNORECASE)


@functools.cache
def read_words() -> list[Word]:
    entries = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return [Word(word, each.get("forms", word), each["means"]) for word, each in entries.items()]


def meanings(asked: str) -> list[str]:
    """Of each word in a question."""
    known = (
        w for w in read_words() if w.found_in(asked) or w.word.lower() in asked.lower().split()
    )
    return [f"{each.word.capitalize()}: {each.means[0].lower()}{each.means[1:]}." for each in known]
