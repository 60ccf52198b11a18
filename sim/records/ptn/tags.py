"""The hands in a text, each as its tags and its lines of bids and cards."""

import dataclasses
import re
from collections.abc import Iterator

from ...model.errors import EuchreError, quoted

_PLAIN = str.maketrans("“”„\u00a0\t–—−♤♡♢♧", '"""  ---♠♥♦♣', "\ufe0e\ufe0f\ufeff\u200b\\")
_MARGIN = " >`"  # of a quoted letter, or of code
_HEADER = re.compile(r"%\s*P[TB]N\b", re.IGNORECASE)
_TAG = re.compile(r'\[ *(\w+) *"(.*)" *\]?')
_TAG_START = re.compile(r'\[ *(\w+) *"')
_BETWEEN_TAGS = re.compile(r'(?<="\]) *(?=\S)')
_WORDS = {
    "auction": re.compile(r"PASS|(?:[♠♥♦♣SHDC]|NT)(?:ALONE)?|ALONE"),
    "play": re.compile(r"[♠♥♦♣SHDC](?:10|[2-9TJQKA])|(?:10|[2-9TJQKA])[♠♥♦♣SHDC]"),
}
_REPEATED = ("cardsadded", "cardsremoved", "cardspassed")
# Those that bear on the game, and so may not be lost to a slip.
_READ = (
    *_WORDS,
    *_REPEATED,
    "deal",
    "dealer",
    "undealt",
    "contract",
    "gameoptionsjson",
    "gamescores",
)


@dataclasses.dataclass
class Tags:
    """Names are in lower case, and the words of `lines` in upper."""

    line: int
    values: dict[str, list[str]] = dataclasses.field(default_factory=dict)
    lines: dict[str, list[list[str]]] = dataclasses.field(default_factory=dict)
    damaged: str = ""

    def get(self, name: str) -> str:
        return self.values.get(name.lower(), [""])[0]

    def needed(self, name: str) -> str:
        if not (value := self.get(name)):
            raise EuchreError(f"It has no {name} tag: copy the whole hand.")
        return value


def is_ptn(text: str) -> bool:
    return not text.lstrip().startswith("{") and '[deal "' in text.lower().translate(_PLAIN)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.translate(_PLAIN).split("\n"), 1):
        yield from ((number, part) for part in _BETWEEN_TAGS.split(line.strip(_MARGIN)))


def _is_of(section: str, words: list[str]) -> bool:
    """Half of its words will do, so that a slip in a line is refused and not taken for talk."""
    moves = [word for word in words if word != "-"]
    return 2 * sum(bool(_WORDS[section].fullmatch(word)) for word in moves) >= len(moves) > 0


def hands_in(text: str) -> Iterator[Tags]:
    """A hand whose heading is lost starts where a tag comes a second time."""
    hand, section = Tags(1), ""
    for number, line in _lines(text):
        tag, words = _TAG.fullmatch(line), line.upper().split()
        name = tag[1].lower() if tag else ""
        is_new = name in hand.values and name in (*_READ, "event") and name not in _REPEATED
        if _HEADER.match(line) or is_new or name == "event" and "deal" in hand.values:
            yield from [hand] * bool(hand.values)
            hand, section = Tags(number), ""
        if tag:
            hand.values.setdefault(name, []).append(tag[2].strip())
            section = name if name in _WORDS else section
        elif (begun := _TAG_START.match(line)) and begun[1].lower() in _READ:
            hand.damaged = f"Line {number}, {quoted(line)}, is cut short: copy the hand again."
        elif section and _is_of(section, words):
            hand.lines.setdefault(section, []).append(words)
        elif _is_of("play", words) and len(words) == 4:
            hand.damaged = f"Line {number} has cards, with no Play tag above: copy the hand again."
    yield from [hand] * bool(hand.values)
