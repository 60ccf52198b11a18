"""`study` in words and grids."""

from collections.abc import Sequence

from ...display.phrases import formula_words
from ...display.sheet import MARGINS, NOTHING, PERCENT, POINTS, Grid, Sheet
from ...display.words import TOO_FEW, upper_first
from .at_table import AtTable
from .drawing import HandClass
from .every_hand.sheet import hands_grids, hands_note
from .findings import groups_disagree, study_finding, usual_told
from .rule.sheet import with_rules
from .verdicts import Verdict
from .words import gain_style, labels_of, option_label, share_told, study_subject


def _verdict_word(hands: HandClass, verdict: Verdict) -> str:
    best = (option_label(hands, each) for each in (verdict.best.option, *verdict.too_close))
    return TOO_FEW if verdict.too_few else " or ".join(best)


def _options_grid(hands: HandClass, whole: Verdict) -> Grid:
    options, scored = whole.options, bool(whole.best.win)
    points, gaps = (
        POINTS.fitting(o.points for o in options),
        gain_style(hands).fitting(o.behind_best for o in options),
    )
    rows = [
        [
            option_label(hands, each.option),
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


def _verdicts_grid(
    hands: HandClass, heads: list[str], rows: Sequence[tuple[Sequence[str], Verdict]]
) -> Grid:
    base, *others = hands.options
    known = [verdict for _, verdict in rows if not verdict.too_few]
    style = gain_style(hands).fitting(gain for each in known for gain in each.gains.values())
    words = [*heads, *["Best"] * bool(others), *["Usually"] * (base == "usual")]
    cells = [
        [*labels, *[_verdict_word(hands, each)] * bool(others)]
        + [f"{play.card} {play.share.mean:.0%}" for play in each.usual_plays[:1]]
        + [share_told(each.share.mean)]
        + [NOTHING if each.too_few else style.with_margin(each.gains[name]) for name in others]
        for labels, each in rows
    ]
    gains = (f"{option_label(hands, name)} over {base}" for name in others)
    return Grid([*words, "Share", *gains], cells, len(words))


def study_sheet(
    hands: HandClass, tables: Sequence[AtTable], people: str, basis: str, symbols: bool
) -> Sheet:
    first, several = tables[0], len(tables) > 1
    notes = [MARGINS + "A share is of all the hands that reach this moment.", basis]
    if several:
        grids = [
            _verdicts_grid(hands, ["Table"], [([t.name], t.whole) for t in tables if t.whole.deals])
        ]
    else:
        grids = [_options_grid(hands, first.whole)]
        if hands.where or hands.tries:
            notes.insert(
                0, f"These are {PERCENT.with_margin(first.whole.share)} of the hands that get here."
            )
    rows = [([*labels_of(hands, g), *[t.name] * several], g) for t in tables for g in t.groups]
    rows.sort(key=lambda row: [*row[1].keys.values()])
    if first.every_hand:
        grids, notes = (
            hands_grids(first.every_hand, symbols),
            [hands_note(first.every_hand), *notes],
        )
    elif rows:
        heads = [upper_first(formula_words(key)) if key.tree else key.name for key in hands.keys]
        pooled = [] if groups_disagree(first) else grids
        grids = [_verdicts_grid(hands, heads + ["Table"] * several, rows), *pooled]
    subject = study_subject(hands) + f" The others are {people}." * (not several)
    usual = [*filter(None, [usual_told(first.whole)])]
    page = Sheet(subject, study_finding(hands, tables), grids, notes, reasons=usual)
    rules = [(table.name, table.rule) for table in tables if table.rule]
    return (
        with_rules(page, hands, rules, grids[:1] * bool(rows or first.every_hand))
        if rules
        else page
    )
