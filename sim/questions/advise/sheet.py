"""`advise` in a player's words."""

from collections.abc import Mapping
from typing import Any

from ...display.sheet import MARGINS, NOTHING, PERCENT, PLAIN, POINTS, Grid, Sheet, Style, plural
from ...display.svg import hand_svg
from ...display.words import lower_first, score_told
from ...engine.game.laws import same_team
from ...model.bids import Bid, nobody_bids
from ...model.cards import JOKER, SUIT_NAMES, sorted_for, spelt, trump_name
from ...model.errors import listed
from ...model.position import Position
from ...model.seats import DEALER_SEAT, seat_name
from ...policies.sides import TABLES
from .options import FATES, Option, Valuation
from .telling import holdings_grids, holdings_picture
from .verdict import (
    distinct_options,
    elsewhere_told,
    hint_told,
    option_names,
    reasons_told,
    verdict,
)

_WHOLE_PERCENT = Style(100, "%", least_places=0)
_MOST_EXPLAINED = 10  # positions of a file
_LEAST_SHOWN = 0.005
_FINE = 0.3  # of the last place


def _who(position: Position, seat: int) -> str:
    return "You" if seat == position.seat else seat_name(seat).capitalize()


def situation(position: Position, symbols: bool) -> str:
    who = "Dealing" if position.seat == DEALER_SEAT else f"In seat {position.seat}"
    hand = spelt(sorted_for(position.hand, position.suit_in_view), symbols)
    up = spelt([position.up], symbols)
    fate = "turned down" if position.bids[3:4] == (Bid(),) else "up"
    score = score_told(position.score, position.hands_left)
    told = [f"{who} with {hand}, {up} {fate}{score}."]
    if under := position.opening.under:
        given = f", giving {spelt(position.swap.given, symbols)}" * bool(position.swap.given)
        told.append(f"{_who(position, under)} went under{given}.")
    if position.up == JOKER and not position.contract:
        suit, blind = SUIT_NAMES[position.up.suit], nobody_bids(position.up, position.rules)
        told.append(
            f"{_who(position, DEALER_SEAT)} named {suit}." if blind else f"It offers {suit}."
        )
    if contract := position.contract:
        maker = _who(position, contract.maker)
        told.append(f"{maker} called {trump_name(contract.trump)}{' alone' * contract.alone}.")
        if lone := contract.defender:
            told.append(f"{_who(position, lone)} chose to defend alone.")
    if position.discard:
        told.append(f"You discarded {spelt([position.discard], symbols)}.")
    for verb, card in zip(("Partner gave you", "You returned"), position.exchange, strict=True):
        told += [f"{verb} {spelt([card], symbols)}."] if card else []
    if position.played:
        told.append(f"Played: {spelt(position.played, symbols)}.")
    return " ".join(told)


def _style(style: Style, valued: Valuation) -> Style:
    """Few decimals, unless more tell two options apart or the run was a fine one."""
    ranks = bool(style.unit) == valued.by_score
    gaps = [each.behind_best for each in valued.rivals if ranks]
    if gaps and max(gap.margin for gap in gaps) * style.scale < _FINE * 0.1**style.least_places:
        return style.fitting(gaps)
    return style.parting(gaps)


def _gap_style(valued: Valuation) -> Style:
    return _style(PERCENT if valued.by_score else PLAIN, valued)


def _after_a_pass(option: Option) -> list[list[str]]:
    """Rows that name what may follow, each with its share and then its `FATES`."""
    rows = []
    for side, name in (("we", "we call later"), ("they", "they call")):
        if any(shares := [option.fates[f"{side}_{fate}"] for fate in FATES]):
            told = [_WHOLE_PERCENT.number(share) for share in (sum(shares), *shares)]
            rows.append([f"  {name}, {told[0]}", *told[1:]])
    if (thrown_in := option.fates["thrown_in"]) >= _LEAST_SHOWN:
        rows.append([f"  thrown in, {_WHOLE_PERCENT.number(thrown_in)}", "", "", ""])
    return rows


def _donation_told(valued: Valuation) -> list[str]:
    if not (donation := next((option for option in valued.options if option.donation), None)):
        return []
    (passing,) = (option for option in valued.options if option.option == "pass")
    assert donation.win and passing.win
    loner = valued.position.rules.lone_march
    euchred, scored = donation.fates["we_euchred"], passing.outcomes[str(-loner)]
    return [
        f"A donation gives up 2 points so that they cannot score {loner}. Here it is euchred "
        f"{euchred:.0%} of the time, and wins {donation.win.mean:.1%} of games. After a pass they "
        f"score {loner} on {scored:.0%} of hands, and you win {passing.win.mean:.1%}."
    ]


def _notes(valued: Valuation, basis: str, symbols: bool) -> list[str]:
    position = valued.position
    notes = _donation_told(valued)
    if valued.usual not in (valued.best.option, *valued.best.same_as):
        usual = lower_first(option_names(valued, symbols)[valued.usual])
        notes.append(f"The policy in your seat would {usual}.")
    thrown_in = any(option.fates["thrown_in"] for option in valued.options)
    if position.rules.redeal_by == "same" and thrown_in and not valued.by_score:
        notes.append(
            "A throw-in counts 0 here, though the dealer keeps the deal: --score values that."
        )
    if (
        position.question == "bid"
        and position.score
        and 0 < position.rules.target <= position.score[0] + 2
    ):
        notes.append("A march with partner wins the game, so a loner's extra points add nothing.")
    if position.returning and not position.received:
        notes.append("You discard before you see the card that partner gives.")
    if position.question == "misdeal" and not valued.by_score:
        notes.append("A misdeal is worth what a fresh hand is, with the same seat dealing.")
    if any(option.same_as for option in valued.options):
        notes.append(
            "Cards joined by = are the same in effect: no card still out lies between them."
        )
    if valued.softened:
        seats = listed(map(seat_name, valued.softened), "and")
        notes.append(
            f"The assumed policies would never have made these moves, so {seats} "
            f"{'is' if len(valued.softened) == 1 else 'are'} read and played as club."
        )
    return [*notes, MARGINS + basis]


def _options_grid(valued: Valuation, symbols: bool) -> Grid:
    position, contract = valued.position, valued.position.contract
    ours, rows = contract is None or same_team(contract.maker, position.seat), []
    points_style, win_style = _style(POINTS, valued), _style(PERCENT, valued)
    for name, option in distinct_options(valued, symbols):
        gap = (
            NOTHING if option is valued.best else _gap_style(valued).with_margin(option.behind_best)
        )
        points = points_style.with_margin(option.points)
        worth = [win_style.with_margin(option.win), gap, points] if option.win else [points, gap]
        fates = [option.fates[f"{'we' if ours else 'they'}_{fate}"] for fate in FATES]
        if option.option == "pass" and contract is None:
            rows.append([name, *worth, "", "", ""])
            rows += [[then, *[""] * len(worth), *rest] for then, *rest in _after_a_pass(option)]
        else:
            rows.append([name, *worth, *map(_WHOLE_PERCENT.number, fates)])
    measures = (
        ["Win game", "Behind best", "Points"] if valued.by_score else ["Points", "Behind best"]
    )
    fate_names = (
        ["Euchred", "Make", "March"] if ours else ["Euchre them", "They make", "They march"]
    )
    return Grid(["Option", *measures, *fate_names], rows)


def _checks_grid(valued: Valuation, symbols: bool) -> Grid:
    names, style = option_names(valued, symbols), _gap_style(valued)
    rows = [
        [check.table, names[check.best], style.with_margin(gap) if gap.mean else NOTHING]
        for check, gap in ((check, check.behind_best) for check in valued.robust)
    ]
    return Grid(["Table", "Best there", f"{names[valued.best.option]}: behind by"], rows, 2)


def advice_sheet(valued: Valuation, people: str, basis: str, symbols: bool) -> Sheet:
    grids = [_options_grid(valued, symbols)]
    if len(valued.robust) > len(TABLES) or any(check.changes for check in valued.robust):
        grids.append(_checks_grid(valued, symbols))
    finding = f"{verdict(valued, symbols)} {elsewhere_told(valued, symbols)}".rstrip()
    position = valued.position
    if position.contract and valued.telling_cards:
        grids, cards = grids + holdings_grids(valued, symbols), holdings_picture(valued)
    else:
        cards = hand_svg(
            position.held, None if position.contract else position.up, position.suit_in_view
        )
    notes = _notes(valued, basis, symbols)
    subject = f"{situation(position, symbols)} The others are {people}."
    return Sheet(subject, finding, grids, notes, picture=cards, reasons=reasons_told(valued))


def answers_finding(answers: Mapping[Any, Valuation], errors: Mapping[Any, str]) -> str:
    refused = f", and {len(errors):,} refused" if errors else ""
    return f"{plural(len(answers), 'positions')} answered{refused}."


def _remarks(valued: Valuation) -> str:
    close = set(valued.too_close) - set(valued.best.same_as)
    remarks = {
        "close": close,
        "softened": valued.softened,
        "changes": any(c.changes for c in valued.robust),
    }
    return ", ".join(remark for remark, applies in remarks.items() if applies)


def answers_sheet(
    answers: Mapping[Any, Valuation], errors: Mapping[Any, str], basis: str, symbols: bool
) -> Sheet:
    rows = []
    for line, valued in answers.items():
        position, ((name, best), *others) = valued.position, distinct_options(valued, symbols)
        worth = PERCENT.number(best.win.mean) if best.win else POINTS.number(best.points.mean)
        lead = _gap_style(valued).with_margin(others[0][1].behind_best) if others else NOTHING
        cards = [spelt(held, symbols) for held in (position.hand, [position.up])]
        rows.append([str(line), *cards, str(position.seat), name, worth, lead, _remarks(valued)])
    grid = Grid(["Line", "Hand", "Up", "Seat", "Best", "Worth", "Lead", ""], rows, 5)
    notes = [f"Line {line}: {error}" for line, error in errors.items()]
    few = answers if len(answers) <= _MOST_EXPLAINED else {}
    reasons = [f"Line {line}. {hint_told(valued, symbols)}" for line, valued in few.items()]
    finding = answers_finding(answers, errors)
    return Sheet("", finding, [grid], [*notes, MARGINS + basis], reasons=reasons)
