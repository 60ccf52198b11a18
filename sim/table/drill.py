"""Fresh decisions of one kind, each with a clear answer."""

import itertools
from collections.abc import Callable, Iterator

from ..cli.screen import Screen
from ..model.errors import EuchreError
from ..model.game import GameDeal
from ..model.position import Position
from ..model.story import Story
from ..questions.advise.options import Advice
from ..questions.advise.sheet import distinct_options
from .coach import Coach
from .computer import Computer
from .learner import Counts, Progress

KINDS: dict[str, Callable[[Position], bool]] = {
    "call": lambda position: position.question == "bid",
    "discard": lambda position: position.question == "discard",
    "lead": lambda position: position.question == "card" and not position.play.trick,
}
# In points: the least lead over the next best that is clear, and the most that is worth asking.
CLEAR, OBVIOUS = 0.05, 0.6
_MOST_DULL_DEALS = 500


def _moments(kind: str, computer: Computer, number: int) -> list[Story]:
    story, found = computer.deal(number), []
    while (seat := story.seat) is not None and len(story.takers) < 2:
        position = story.position(seat)
        found += [story] if KINDS[kind](position) and len(position.equals()) > 1 else []
        story = story.after(computer.move(GameDeal.of(3, story), number))
    return found


def clear_decisions(kind: str, computer: Computer, coach: Coach) -> Iterator[tuple[Story, Advice]]:
    """At most one from each deal, since the others' hands would have been seen."""
    last = 0
    for number in itertools.count():
        if number > last + _MOST_DULL_DEALS:
            raise EuchreError(f"This table gives no clear {kind}: give other bidders or rules.")
        if moments := _moments(kind, computer, number):
            story = moments[(number + computer.seed) % len(moments)]
            advice = coach.hint(story.position(story.seat or 0), GameDeal.of(3, story))
            lead = distinct_options(advice, False)[1][1].behind_best
            if lead.low > CLEAR and lead.mean < OBVIOUS:
                last = number
                yield story, advice


def _told(counts: Counts) -> str:
    return f"{counts['right']} right of {counts['asked']}, {counts['lost']:.2f} points lost"


def run_drill(
    kind: str,
    length: int,
    computer: Computer,
    coach: Coach,
    progress: Progress,
    screen: Screen,
    today: Counts,
) -> None:
    """`today` gets this run's counts as they are made."""
    today |= {"asked": 0, "right": 0, "lost": 0.0}
    screen.say(f"A drill of {length}; rules {computer.table.rules}; seed {computer.seed}.")
    for story, advice in itertools.islice(clear_decisions(kind, computer, coach), length):
        screen.you = story.seat or 0
        screen.heading(f"{kind.capitalize()} {today['asked'] + 1} of {length}")
        screen.deal(story)
        for turn in story.turns():
            screen.move(turn)
        screen.table(story.position(screen.you), None)
        move = str(screen.ask(story.position(screen.you), {}))
        cost = next(option.behind_best for option in advice.options if option.option == move)
        screen.say(f"That costs {cost:.2f} points." if cost.mean else "Right.", "bold")
        screen.advice(advice)
        this = {"asked": 1, "right": int(not cost.mean), "lost": cost.mean}
        ever = progress.of("drills", kind)
        today |= {key: today[key] + this[key] for key in this}
        progress.note("drills", kind, {key: ever.get(key, 0) + this[key] for key in this})
        screen.say(
            f"This drill: {_told(today)}. In all: {_told(progress.of('drills', kind))}.", "bold"
        )
