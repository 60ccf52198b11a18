"""A rule to remember, in words and grids."""

import dataclasses
from collections.abc import Sequence

from ....display.sheet import PERCENT, Grid, Sheet, Style
from ....display.words import lower_first
from ..drawing import HandClass
from ..words import gain_style, unit_told
from .clauses import Rule


def _style(hands: HandClass) -> Style:
    return dataclasses.replace(gain_style(hands), sign="")


def rule_finding(hands: HandClass, rule: Rule) -> str:
    loss = f"{_style(hands).with_margin(rule.loss)} {unit_told(hands)}"
    return f"This rule loses {loss} a decision, against the best choice for each hand."


def _remarks(hands: HandClass, rule: Rule) -> list[str]:
    style, told = _style(hands), []
    if rule.clauses:
        loss = style.with_margin(rule.plain_loss)
        told += [f"If you always {lower_first(rule.plain_words)}, you lose {loss}."]
    if rule.first_behind:
        told += [f"The first table's rule loses {style.with_margin(rule.first_behind)} more here."]
    return told


def _grid(rule: Rule) -> Grid:
    rows = [[f"{at}.", c.words, PERCENT.number(c.share, 0)] for at, c in enumerate(rule.clauses, 1)]
    rest = 1 - sum(clause.share for clause in rule.clauses)
    last = ["", rule.otherwise_words, PERCENT.number(rest, 0)]
    return Grid(["", "The first that fits decides", "Hands"], [*rows, last], 2)


def with_rules(
    page: Sheet, hands: HandClass, rules: Sequence[tuple[str, Rule]], groups: Sequence[Grid]
) -> Sheet:
    """Each table's rule takes the place of the whole class's verdict."""
    parts = [
        Sheet(
            f"At {name}:" * (len(rules) > 1),
            rule_finding(hands, rule),
            [_grid(rule)],
            [],
            reasons=[*filter(None, [" ".join(_remarks(hands, rule)), rule.count])],
        )
        for name, rule in rules
    ]
    found, scored = rules[0][1].deals, rules[0][1].loss.n
    method = f"A rule is found on {found:,} deals, and scored on {scored:,} fresh hands."
    notes = [method, *page.notes]
    if len(parts) == 1:
        return dataclasses.replace(
            parts[0],
            subject=page.subject,
            grids=[*parts[0].grids, *groups],
            notes=notes,
            reasons=[*page.reasons, *parts[0].reasons],
        )
    return Sheet(page.subject, "", groups, notes, parts, reasons=page.reasons)
