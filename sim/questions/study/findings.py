"""What a study found, in a sentence or two."""

import collections
import itertools
from collections.abc import Sequence

from ...display.sheet import PERCENT, POINTS
from ...display.words import TOO_FEW
from ...model.errors import listed
from ...results.estimate import clear_of_zero, difference
from .at_table import AtTable
from .drawing import HandClass
from .every_hand.sheet import hands_finding
from .verdicts import Verdict
from .words import gain_style, group_in_words, option_in_words, unit_told

_MOST_CHANGES, _MOST_PLAYS, _WORTH_NAMING = 3, 4, 0.03


def usual_told(verdict: Verdict) -> str:
    """What the usual card is, or nothing at a bid."""
    plays = [play for play in verdict.usual_plays if play.share.mean >= _WORTH_NAMING]
    parts = [f"{play.card} {play.share.mean:.0%}" for play in plays[:_MOST_PLAYS]]
    if not parts:
        return ""
    parts[0] += " of the time"
    return f"The usual card is {listed(parts, 'and')}."


def _whole_finding(hands: HandClass, whole: Verdict) -> str:
    best = option_in_words(hands, whole.best.option)
    if whole.too_few:
        return f"With {whole.deals} deals, there are {TOO_FEW}."
    if len(whole.options) == 1:
        worth = whole.best.win or whole.best.points
        return f"It is worth {(PERCENT if whole.best.win else POINTS).with_margin(worth)}."
    if whole.too_close:
        close = [best, *(option_in_words(hands, each) for each in whole.too_close)]
        return f"Taken together, it is too close to call between {listed(close, 'and')}."
    rival = whole.options[1]
    gap = gain_style(hands).with_margin(rival.behind_best).lstrip("+")
    kind, beaten = ", as a donation," * whole.best.donation, option_in_words(hands, rival.option)
    return f"Taken together, {best}{kind} beats {beaten} by {gap} {unit_told(hands)}."


def _clear(groups: Sequence[Verdict]) -> list[Verdict]:
    return [group for group in groups if not group.too_few and not group.too_close]


def _telling(table: AtTable) -> list[Verdict]:
    """The groups that are clear, or in which the whole class's best is clearly not."""
    pooled = table.whole.best.option
    known = [group for group in table.groups if not group.too_few]
    return [g for g in known if not g.too_close or pooled not in (g.best.option, *g.too_close)]


def groups_disagree(table: AtTable) -> bool:
    return any(group.best.option != table.whole.best.option for group in _telling(table))


def _groups_finding(hands: HandClass, table: AtTable) -> str:
    """Where the groups disagree, what is best for them all together would mislead."""
    clear = _telling(table)
    options = ([group.best.option, *group.too_close] for group in clear)
    best = [
        listed(option_in_words(hands, o) for o in sorted(some, key=hands.options.index))
        for some in options
    ]
    if not groups_disagree(table):
        agreed = f" In every group that is clear, {best[0]} is best." if len(clear) > 1 else ""
        return _whole_finding(hands, table.whole) + agreed
    changes = [at for at in range(1, len(clear)) if best[at] != best[at - 1]]
    if not 0 < len(changes) <= _MOST_CHANGES or len(hands.keys) > 1:
        counts = collections.Counter(best).items()
        told = listed((f"{option} in {count}" for option, count in counts), "and")
        return f"It depends on the hand. Of {len(clear)} clear groups, the best is {told}."
    steps = (f"{best[at]} with {group_in_words(hands, clear[at])}" for at in changes)
    return f"The best changes from {best[0]} to {', and to '.join(steps)}."


def _tables_finding(hands: HandClass, tables: Sequence[AtTable]) -> str:
    first, *others = tables
    if any(table.whole.too_few for table in tables) or not first.whole.gains:
        return _whole_finding(hands, first.whole)
    best, words = first.whole.best.option, {o: option_in_words(hands, o) for o in hands.options}
    moved = [t for t in others if best not in (t.whole.best.option, *t.whole.too_close)]
    if moved:
        told = (f"{words[t.whole.best.option]} at {t.name}" for t in (first, *moved))
        return f"The best option changes with the table: {listed(told, 'and')}."
    base = hands.options[0]
    option = best if best != base else first.whole.options[1].option
    low, *_, high = sorted(tables, key=lambda table: table.whole.gains[option].mean)
    start = f"No table has a better option than {words[best]}"
    if not clear_of_zero(difference(high.whole.gains[option], low.whole.gains[option])):
        return f"{start}, and its worth is much the same at each."
    ends = (f"{gain_style(hands).mean(t.whole.gains[option])} at {t.name}" for t in (low, high))
    return f"{start}. Over {words[base]}, {words[option]} gains from {' to '.join(ends)}."


def _groups_moved(hands: HandClass, tables: Sequence[AtTable]) -> str:
    clear = [{group_in_words(hands, g): g.best.option for g in _clear(t.groups)} for t in tables]
    names = dict.fromkeys(itertools.chain(*clear))
    moved = [name for name in names if len({each[name] for each in clear if name in each}) > 1]
    more = f", and {len(moved) - _MOST_CHANGES} more" * (len(moved) > _MOST_CHANGES)
    return f" The tables disagree with {'; '.join(moved[:_MOST_CHANGES])}{more}." * bool(moved)


def study_finding(hands: HandClass, tables: Sequence[AtTable]) -> str:
    first, at = tables[0], f"At {tables[0].name}: " * (len(tables) > 1)
    if first.every_hand:
        return at + hands_finding(first.every_hand)
    if len(tables) == 1 or groups_disagree(first):
        return at + _groups_finding(hands, first) + _groups_moved(hands, tables)
    return _tables_finding(hands, tables) + _groups_moved(hands, tables)
