"""Rules and calls that people play, and that euchre-sim does not."""

import re

from ..errors import EuchreError, quoted

_UNSUPPORTED = {
    "low no-trump": ("low", "lownotrump", "notrumplow", "lowno"),
    "a larger deck": (
        "deck",
        "cards",
        "minrank",
        "28",
        "32",
        "28cards",
        "32cards",
        "sevens",
        "eights",
    ),
    "another number of players": ("players", "numplayers", "cutthroat", "threehanded"),
    "stealing the deal": ("steal", "stealthedeal"),
}


def refuse_if_unsupported(word: str) -> None:
    plain = re.sub(r"[\W_]", "", word.lower())
    if plain in ("donate", "donates", "donation", "block"):
        raise EuchreError(
            "A donation is no rule or call of its own: write 'order'. To value one, use --score."
        )
    for name, words in _UNSUPPORTED.items():
        if plain in words:
            raise EuchreError(
                f"euchre-sim knows of {name}, but cannot play it: leave out {quoted(word)}."
            )
