"""The lessons, read from their data files. `docs/players/learning.md` has the format."""

import dataclasses
import tomllib
from pathlib import Path
from typing import Any

from ..model.order import Move
from ..model.parse.bids import read_bids
from ..model.parse.cards import read_card, read_cards, read_hand
from ..model.rules import Rules
from ..model.story import Story, Turn

FILES = sorted((Path(__file__).parent / "lessons").glob("*.toml"))
RULES = Rules()


@dataclasses.dataclass(frozen=True)
class Question:
    """One of the learner's moves. `fine` and `wrong` give a reason for every other legal one."""

    turn: Turn
    ask: str
    why: str
    fine: dict[Move, str]
    wrong: dict[Move, str]


@dataclasses.dataclass(frozen=True)
class GuidedHand:
    seat: int
    intro: str
    story: Story
    questions: dict[Story, Question]  # by the story so far


@dataclasses.dataclass(frozen=True)
class Lesson:
    number: int
    name: str  # which stays the same in a learner's progress, should the order change
    title: str
    text: str
    hands: tuple[GuidedHand, ...]


def _reasons(given: dict[str, str], turn: Turn) -> dict[Move, str]:
    legal = turn.before.position(turn.seat).moves_by_name()
    return {legal[move.strip()]: why for moves, why in given.items() for move in moves.split(",")}


def _read_hand(data: dict[str, Any]) -> GuidedHand:
    up = read_card(data["up"], "upcard")
    story = Story(tuple(read_hand(hand, up) for hand in data["cards"]), up, RULES)
    cards = (*read_cards(data.get("discard", "")), *read_cards(data["played"]))
    moves: list[Move] = [*read_bids(data["bids"], up), *cards]
    for move in moves:
        story = story.after(move)
    own, questions = (turn for turn in story.turns() if turn.seat == data["seat"]), {}
    for asked in data["questions"]:
        turn = next(turn for turn in own if str(turn.move) == asked["move"])
        reasons = (_reasons(asked.get(kind, {}), turn) for kind in ("fine", "wrong"))
        questions[turn.before] = Question(turn, asked["ask"], asked["why"], *reasons)
    return GuidedHand(data["seat"], data["intro"], story, questions)


def read_lessons() -> list[Lesson]:
    lessons = []
    for number, file in enumerate(FILES, 1):
        data = tomllib.loads(file.read_text("utf-8"))
        hands = tuple(map(_read_hand, data["hands"]))
        lessons.append(Lesson(number, file.stem[3:], data["title"], data["text"], hands))
    return lessons
