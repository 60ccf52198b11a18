"""Sheets as Markdown, for a report or to paste into a forum."""

import re
import shlex

from ..model.errors import printable
from ..policies.choosing import fewest
from ..questions.advise.options import Advice
from .sheet import Sheet, sheet


def _escaped(words: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&~$])", r"\\\1", printable(words))


def as_markdown(page: Sheet) -> str:
    parts = [_escaped(page.subject), page.finding and f"**{_escaped(page.finding)}**"]
    for grid in page.grids:
        sides = [":--" if place < grid.labels else "--:" for place in range(len(grid.header))]
        rows = [[*map(_escaped, grid.header)], sides, *([*map(_escaped, row)] for row in grid.rows)]
        parts.append("\n".join(f"| {' | '.join(row)} |" for row in rows))
    return "\n\n".join(
        part for part in (*parts, *map(as_markdown, page.parts), *map(_escaped, page.notes)) if part
    )


def _shell_word(value: object) -> str:
    """Double quotes where they are safe, since every shell reads those."""
    word = printable(str(value))
    return f'"{word}"' if " " in word and re.fullmatch(r"[\w .,:-]+", word) else shlex.quote(word)


def command_for(advice: Advice) -> str:
    flags = advice._position.keywords() | advice._size
    flags |= {"rules": advice.rules, "seed": advice.seed}
    flags |= {
        "bidder": ",".join(fewest(advice.bidders)),
        "player": ",".join(fewest(advice.players)),
    }
    words = ["euchre-sim advise", _shell_word(flags.pop("hand"))]
    words += [
        f"--{name} {_shell_word(value)}" for name, value in flags.items() if value is not None
    ]
    return " ".join(words + ["--robust"] * bool(advice.robust))


def advice_as_markdown(advice: Advice) -> str:
    return f"{as_markdown(sheet(advice, True))}\n\n    {command_for(advice)}\n"
