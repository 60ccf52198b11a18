"""The kinds of decision that can be drilled."""

from .position import Position

DRILLS = ("call", "discard", "lead", "follow")


def drill_for(position: Position) -> str | None:
    if position.question == "card":
        return "follow" if position.play.trick else "lead"
    return {"bid": "call", "discard": "discard"}.get(position.question)
