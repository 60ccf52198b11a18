"""The start of an answer: what to do, how much it matters, and why."""

from collections.abc import Iterable, Sequence

from ...display.words import doing, lower_first, move_name, often
from ...model.errors import listed
from ...model.position import Position
from ...policies.sides import TABLES
from .options import Check, Option, Valuation
from .reasons.idea import OTHER, TOSS_UP
from .reasons.reason import Reason
from .sizes import BETTER, size_of
from .why import Why

DONATING = " as a donation"
_ON_VOIDS = ("partners-void", "their-void", "force")  # a hidden fact would say them again


def option_names(valued: Valuation, symbols: bool) -> dict[str, str]:
    position = valued.position
    names = {str(move): move_name(move, position, symbols) for move in position.moves()}
    return {o.option: names[o.option] + DONATING * o.donation for o in valued.options}


def _distinct(options: Sequence[Option]) -> list[Option]:
    """The first of those that are the same in effect."""
    before = [each.option for each in options]
    return [each for at, each in enumerate(options) if not {*each.same_as} & {*before[:at]}]


def distinct_options(valued: Valuation, symbols: bool) -> list[tuple[str, Option]]:
    """Cards that are the same in effect are named together, as `Lead Kh = Ah`."""
    names = option_names(valued, symbols)
    return [
        (
            " = ".join([names[each.option], *(names[same].split()[-1] for same in each.same_as)]),
            each,
        )
        for each in _distinct(valued.options)
    ]


def verdict(valued: Valuation, symbols: bool) -> str:
    names = option_names(valued, symbols)
    name = names[valued.best.option]
    if not valued.deals:
        return "No deal was played."
    if not valued.rivals:
        alike = "your cards are all the same in effect"
        return f"{name}: {alike if valued.best.same_as else 'there is no other choice'}."
    rival = valued.against
    close = [each for each in _distinct(valued.rivals) if each.option in valued.too_close]
    also = [lower_first(names[each.option]) for each in close]
    cards = valued.position.asks_for_a_card
    best = listed([name, *(each.split()[-1] if cards else each for each in also)])
    if rival.option in valued.too_close:
        level = all(each.behind_best.high == 0 for each in close)
        return f"{'Nothing to choose' if level else 'A toss-up'}: {lower_first(best)}."
    size = BETTER[size_of(rival.behind_best, valued.measure)]
    best = name if valued.position.question == "swap" else best
    together = " with partner" * (valued.best.option == f"{rival.option} alone")
    together *= "partner" not in names[rival.option]
    return f"{best}: {size} than {doing(names[rival.option])}{together}."


def hidden_fact(why: Sequence[Why], reason: Reason, position: Position) -> list[str]:
    """At most one, and only for a lead or an unexplained card that is wrong without it."""
    open_ = position.question == "card" and (reason.kind == OTHER or not position.play.trick)
    if not open_ or reason.kind in (TOSS_UP, *_ON_VOIDS):
        return []
    deciding = [each for each in why if each.otherwise.high < 0 < each.gain.low]
    return [f"It pays when {each.fact}, which is so {often(each.chance)}." for each in deciding[:1]]


def reasons_told(valued: Valuation) -> list[str]:
    if not (reason := valued.reason) or reason.against in valued.too_close:
        return []
    why = valued.why if valued.against is valued.rivals[0] else []
    return [reason.text, *hidden_fact(why, reason, valued.position)]


def hint_told(valued: Valuation, symbols: bool) -> str:
    return " ".join([verdict(valued, symbols), *reasons_told(valued)[:1]])


def _people_at(checks: Iterable[Check]) -> str:
    names = [check.table for check in checks]
    kind = "players" if {*names} <= {*TABLES} else "bidders"
    return f"{listed(names, 'and')} {kind}"


def elsewhere_told(valued: Valuation, symbols: bool) -> str:
    """Whether the verdict holds at the other tables."""
    checks, names = (
        [check for check in valued.robust if not check.home],
        option_names(valued, symbols),
    )
    if not (checks and valued.rivals):
        return ""
    undecided = valued.rivals[0].option in valued.too_close
    verdicts: dict[str, list[Check]] = {}
    for check in checks:
        if check.changes or undecided and not check.close:
            verdicts.setdefault(f", {lower_first(names[check.best])}", []).append(check)
        elif check.close and not undecided:
            verdicts.setdefault(" it is a toss-up", []).append(check)
    told = [f"Against {_people_at(there)}{verdict}." for verdict, there in verdicts.items()]
    same = "It is as close" if undecided else "That holds"
    return " ".join(told) or f"{same} against {_people_at(checks)} too."
