"""`fit` in words and grids."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ...display.sheet import MARGINS, PERCENT, PLAIN, POINTS, Grid, Sheet, plural
from ...policies.builtin import named_people
from ...policies.people.bidding import TURN_NAMES
from ...results.estimate import Estimate
from .each import FittedPerson

_FEW_DEALS, _MOST_TRAITS = 200, 3
_STAGE_WORDS = {"lead": "leads", "follow": "later cards", "discard": "discards"}
TRAIT_WORDS = {
    "bid.value": "Heed a call's value",
    "bid.loner_value": "Heed a loner's value",
    "bid.count": "Heed a count of the hand",
    "bid.loner_count": "Heed it for a loner",
    "bid.loner": "Go alone",
    "bid.next": "Call next",
    "bid.three_trumps": "Call on three trump",
    **{f"bid.lean.{name}": f"Call in round {name[6:9]}, seat {name[-1]}" for name in TURN_NAMES},
    "bid.score.needless_loner": "Go alone when two points would win",
    "bid.score.winning_loner": "Go alone when only a loner would win",
    "bid.score.donation": "Donate when their loner would win",
    "bid.slip": "Slip in a bid",
    **{
        f"play.value.{stage}": f"Heed the value of {words}" for stage, words in _STAGE_WORDS.items()
    },
    "play.habit.rule_of_thumb": "Follow the rules of thumb",
    "play.habit.lowest": "Play the lowest card",
    "play.habit.take_the_trick": "Take the trick",
    "play.habit.lead_side_ace": "Lead a side ace",
    "play.habit.lead_trump_making": "Lead trump as makers",
    "play.habit.lead_trump_defending": "Lead trump in defence",
    "play.habit.higher_of_equals": "Play the higher of equals",
    "play.habit.upcard": "Part with the upcard",
    "play.habit.best_card": "Find the best card",
    "play.habit.lead_top_trump": "Lead the top trump",
    "play.habit.lead_trump_to_partner": "Lead trump to partner's call",
    "play.habit.lead_singleton": "Lead a singleton",
    "play.habit.lead_winner_alone": "Lead a winner when alone",
    "play.habit.win_cheaply": "Win with the lowest card that can",
    "play.habit.overtake_partner": "Overtake partner",
    "play.habit.throw_winner": "Throw away a winner",
    "play.habit.throw_trump": "Throw away a trump",
    "play.habit.throw_low": "Throw the lowest of a suit",
    "play.habit.make_a_void": "Make a void",
    "play.slip": "Slip in a card",
}


class Summary(NamedTuple):
    values: dict[str, Estimate]
    logs: dict[str, Estimate]  # the mean log chance of a move, and the fit's `gain` on `club`
    games: int
    deals: int
    errors: list[str]
    out: str | None
    people: Sequence[FittedPerson] = ()


def _each_finding(people: Sequence[FittedPerson]) -> str:
    if len(people) == 1:
        return f"{people[0].name} is the only person in these games, so has nobody to differ from."
    if differing := sum(bool(each.traits) for each in people):
        return f"{differing} of these {len(people)} people can be told from the rest by a habit."
    return f"These games cannot tell the {len(people)} people apart."


def _each_sheet(found: Summary, notes: list[str]) -> Sheet:
    told = [
        f"{each.name}, in {plural(each.deals, 'deals')}, "
        + ("; ".join(t.words for t in each.traits[:_MOST_TRAITS]) or "shows no clear difference")
        + "."
        for each in found.people
    ]
    use = []
    if found.out:
        files = ",".join(each.out or "" for each in found.people[:3])
        files = files if len(found.people) >= 3 else files.partition(",")[0]
        use = [
            f'Each has a file in {found.out}. Seat them from your left with --table "{files}", and '
            "chart and study say what to do differently."
        ]
    counts = "Counts are with the same cards, and what they should do is as a strong player would."
    counted = [counts] * any(each.traits for each in found.people)
    return Sheet("", fit_finding(found), [], [*counted, *use, *notes], reasons=told)


def fit_finding(found: Summary) -> str:
    if found.people:
        return _each_finding(found.people)
    if not (gain := found.logs["gain"]).n:
        return "These are the games that club was made from, so the fit cannot be set against it."
    verdict = (
        "better than" if gain.low > 0 else "worse than" if gain.high < 0 else "about as well as"
    )
    return f"On games left out, the fit foresees these people's moves {verdict} club does."


def fit_sheet(found: Summary, basis: str) -> Sheet:
    names = {"fitted": "The fit", "club": "club", "uniform": "Any legal move"}
    judged = [
        [
            name,
            PLAIN.with_margin(found.logs[key]),
            PERCENT.number(math.exp(found.logs[key].mean), 0),
        ]
        for key, name in names.items()
    ]
    club, rows = named_people("club").values, []
    for key, value in found.values.items():
        style = PERCENT if key.endswith("slip") else POINTS
        rows.append(
            [TRAIT_WORDS[key], style.mean(value), style.interval(value), style.number(club[key])]
        )
    notes = [f"Refused: {error}" for error in found.errors]
    if found.deals < _FEW_DEALS:
        notes.append(f"{found.deals} deals are few, so most numbers stay near where they start.")
    if found.people:
        return _each_sheet(found, [*notes, basis])
    if found.out:
        notes.append(f"Use these people with --table {found.out}.")
    grids = [
        Grid(["Model", "Log chance of a move", "Typical chance"], judged),
        Grid(["How much they", "Fitted", "95% interval", "club"], rows),
    ]
    return Sheet("", fit_finding(found), grids, [*notes, MARGINS + basis])
