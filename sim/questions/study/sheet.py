"""`study` in words and grids."""

import collections
import dataclasses
import itertools
from collections.abc import Sequence
from typing import NamedTuple

from ...display.sheet import MARGINS, NOTHING, PERCENT, POINTS, Grid, Sheet, Style
from ...display.words import score_told
from ...model.errors import listed
from ...model.seats import DEALER_SEAT, seat_name
from ...results.estimate import clear_of_zero, difference
from .drawing import HandClass
from .verdicts import Verdict, labels_of, study_options

TOO_FEW = "too few to tell"
_MOST_CHANGES = 3
_IN_WORDS = {"pass": "a pass", "call": "a call", "alone": "a loner", "usual": "the usual card"}


class AtTable(NamedTuple):
    name: str
    whole: Verdict
    groups: Sequence[Verdict]


def gain_style(hands: HandClass) -> Style:
    return dataclasses.replace(PERCENT, sign="+") if hands.decision.position.score else POINTS


def option_in_words(option: str) -> str:
    return _IN_WORDS.get(option, option)


def _moment(hands: HandClass) -> str:
    position, ups, colour, _ = hands.decision
    who, contract = seat_name(position.seat).capitalize(), position.contract
    card = f"{ups} {'up' if position.order.round == 1 else 'turned down'}"
    if contract is None:
        offered = "in round one" if colour == "ordered" else f"in round two, on calling {colour}"
        return f"{who} {offered}, with {card}"
    maker = {0: "it", 2: "partner"}.get(
        (contract.maker - position.seat) % 4, seat_name(contract.maker)
    )
    taken = "picked it up" if contract.maker == DEALER_SEAT else "ordered"
    call = (taken if colour == "ordered" else f"called {colour}") + " alone" * contract.alone
    leads = position.question == "card" and position.play.seat == position.seat
    move = "discard" if position.question == "discard" else "lead" if leads else "first card"
    return f"{who}'s {move}, after {maker} {call}, with {card}"


def study_subject(hands: HandClass) -> str:
    position = hands.decision.position
    where = f", where {hands.where.name}" if hands.where else ""
    return f"{_moment(hands)}{score_told(position.score, position.hands_left)}{where}."


def verdict_word(verdict: Verdict) -> str:
    return TOO_FEW if verdict.too_few else " or ".join([verdict.best.option, *verdict.too_close])


def _whole_finding(hands: HandClass, whole: Verdict) -> str:
    best = option_in_words(whole.best.option)
    if whole.too_few:
        return f"With {whole.deals} deals, there are {TOO_FEW}."
    if len(whole.options) == 1:
        worth = whole.best.win or whole.best.points
        return f"It is worth {(PERCENT if whole.best.win else POINTS).with_margin(worth)}."
    if whole.too_close:
        close = listed(map(option_in_words, [whole.best.option, *whole.too_close]), "and")
        return f"Taken together, it is too close to call between {close}."
    rival = whole.options[1]
    gap = gain_style(hands).with_margin(rival.behind_best).lstrip("+")
    unit = "of a game" if whole.best.win else "points"
    kind = ", as a donation," * whole.best.donation
    return f"Taken together, {best}{kind} beats {option_in_words(rival.option)} by {gap} {unit}."


def _group_name(group: Verdict) -> str:
    return ", ".join(
        f"{k} = {label}" for k, label in zip(group.keys, labels_of(group), strict=True)
    )


def changes_in(groups: Sequence[Verdict]) -> list[Verdict]:
    """The groups in which an option that was best in the last is clearly not."""
    clear = [group for group in groups if not group.too_few and not group.too_close]
    return [now for was, now in itertools.pairwise(clear) if now.best.option != was.best.option]


def _groups_finding(groups: Sequence[Verdict]) -> str:
    clear = [group for group in groups if not group.too_few and not group.too_close]
    if len(clear) < 2:
        return ""
    first, changes = option_in_words(clear[0].best.option), changes_in(groups)
    if not changes:
        return f" In every group that is clear, {first} is best."
    if len(changes) > _MOST_CHANGES or len(clear[0].keys) > 1:
        counts = collections.Counter(option_in_words(group.best.option) for group in clear)
        told = listed((f"{option} in {count}" for option, count in counts.items()), "and")
        return f" Of the {len(clear)} groups that are clear, the best is {told}."
    steps = (f"{option_in_words(each.best.option)} at {_group_name(each)}" for each in changes)
    return f" The best changes from {first} to {', and to '.join(steps)}."


def _tables_finding(hands: HandClass, tables: Sequence[AtTable]) -> str:
    first, *others = tables
    if any(table.whole.too_few for table in tables) or not first.whole.gains:
        return _whole_finding(hands, first.whole)
    best = first.whole.best.option
    moved = [t for t in others if best not in (t.whole.best.option, *t.whole.too_close)]
    if moved:
        told = (f"{option_in_words(t.whole.best.option)} at {t.name}" for t in (first, *moved))
        return f"The best option changes with the table: {listed(told, 'and')}."
    base = study_options(hands)[0]
    option = best if best != base else first.whole.options[1].option
    low, *_, high = sorted(tables, key=lambda table: table.whole.gains[option].mean)
    start = f"No table has a better option than {option_in_words(best)}"
    if not clear_of_zero(difference(high.whole.gains[option], low.whole.gains[option])):
        return f"{start}, and its worth is much the same at each."
    ends = (f"{gain_style(hands).mean(t.whole.gains[option])} at {t.name}" for t in (low, high))
    over = f"Over {option_in_words(base)}, {option_in_words(option)} gains"
    return f"{start}. {over} from {' to '.join(ends)}."


def _groups_moved(tables: Sequence[AtTable]) -> str:
    clear = [
        {_group_name(g): g.best.option for g in table.groups if not g.too_few and not g.too_close}
        for table in tables
    ]
    names = dict.fromkeys(itertools.chain(*clear))
    moved = [name for name in names if len({each[name] for each in clear if name in each}) > 1]
    more = f", and {len(moved) - _MOST_CHANGES} more" * (len(moved) > _MOST_CHANGES)
    return f" The tables disagree at {'; '.join(moved[:_MOST_CHANGES])}{more}." * bool(moved)


def study_finding(hands: HandClass, tables: Sequence[AtTable]) -> str:
    if len(tables) > 1:
        return _tables_finding(hands, tables) + _groups_moved(tables)
    return _whole_finding(hands, tables[0].whole) + _groups_finding(tables[0].groups)


def _options_grid(hands: HandClass, whole: Verdict) -> Grid:
    options, scored = whole.options, bool(whole.best.win)
    points, gaps = (
        POINTS.fitting(o.points for o in options),
        gain_style(hands).fitting(o.behind_best for o in options),
    )
    rows = [
        [
            each.option,
            *([PERCENT.with_margin(each.win)] if each.win else []),
            points.with_margin(each.points),
        ]
        + ["" if each is whole.best else gaps.with_margin(each.behind_best).lstrip("+")]
        + [
            PERCENT.number(each.fates[fate])
            for fate in ("we_euchred", "we_march", "they_euchred", "they_march")
        ]
        for each in options
    ]
    fates = ["We are euchred", "We march", "They are euchred", "They march"]
    return Grid(["Option", *["Win"] * scored, "Points", "Behind", *fates], rows)


def _share_told(share: float) -> str:
    return f"{100 * share:.2g}%" if share < 0.01 else PERCENT.number(share)


def _verdicts_grid(
    hands: HandClass, heads: list[str], rows: Sequence[tuple[Sequence[str], Verdict]]
) -> Grid:
    base, *others = study_options(hands)
    known = [verdict for _, verdict in rows if not verdict.too_few]
    style = gain_style(hands).fitting(gain for each in known for gain in each.gains.values())
    cells = [
        [*labels, verdict_word(each), _share_told(each.share.mean)]
        + [NOTHING if each.too_few else style.with_margin(each.gains[name]) for name in others]
        for labels, each in rows
    ]
    return Grid(
        [*heads, "Best", "Share", *(f"{name} over {base}" for name in others)],
        cells,
        len(heads) + 1,
    )


def study_sheet(hands: HandClass, tables: Sequence[AtTable], people: str, basis: str) -> Sheet:
    keys, whole, several = [key.name for key in hands.keys], tables[0].whole, len(tables) > 1
    notes = [MARGINS + "A share is of all the hands that reach this moment.", basis]
    if several:
        grids = [_verdicts_grid(hands, ["Table"], [([t.name], t.whole) for t in tables])]
    else:
        grids = [_options_grid(hands, whole)]
        if hands.where or hands.tries:
            notes.insert(
                0, f"These are {PERCENT.with_margin(whole.share)} of the hands that get here."
            )
    rows = [([*labels_of(g), *[t.name] * several], g) for t in tables for g in t.groups]
    rows.sort(key=lambda row: [*row[1].keys.values()])
    grids += [_verdicts_grid(hands, keys + ["Table"] * several, rows)] if rows else []
    subject = study_subject(hands) + f" The others are {people}." * (not several)
    return Sheet(subject, study_finding(hands, tables), grids, notes)
