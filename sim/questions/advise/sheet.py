"""`advise` in a player's words."""

from ...display.sheet import (
    MARGINS,
    NOTHING,
    PERCENT,
    PLAIN,
    POINTS,
    Grid,
    Sheet,
    Style,
    assumptions,
    plural,
    sheet,
)
from ...display.svg import hand_svg
from ...engine.game.laws import same_team
from ...model.bids import Bid, seat_name
from ...model.cards import SUIT_NAMES, Card, sorted_for, spelt
from ...model.errors import listed
from ...model.position import DEALER, Move, Position
from .batch import Answers
from .options import FATES, Advice, Option

_WHOLE_PERCENT = Style(100, "%", least_places=0)


def move_name(move: Move, position: Position, symbols: bool) -> str:
    """A move as it is said at the table."""
    if isinstance(move, Card):
        verb = "Play" if position.play.trick else "Lead"
        return f"{'Discard' if position.question == 'discard' else verb} {spelt([move], symbols)}"
    if move.suit is None:
        return "Pass"
    alone = " alone" if move.alone else ""
    if move.suit != position.up.suit:
        return f"Call {SUIT_NAMES[move.suit]}{alone}"
    return f"{'Pick' if position.seat == DEALER else 'Order'} it up{alone}"


def option_names(advice: Advice, symbols: bool) -> dict[str, str]:
    """By option. Cards that are the same in effect are named together, as `Lead Kh = Ah`."""
    position, names = advice._position, dict[str, str]()
    for equals in position.equals():
        first, *others = (move_name(move, position, symbols) for move in reversed(equals))
        names |= dict.fromkeys(
            map(str, equals), " = ".join([first, *(o.split()[-1] for o in others)])
        )
    return names


def distinct_options(advice: Advice, symbols: bool) -> list[tuple[str, Option]]:
    names, distinct = option_names(advice, symbols), dict[str, Option]()
    for option in advice.options:
        distinct.setdefault(names[option.option], option)
    return list(distinct.items())


def lower_first(name: str) -> str:
    return name[0].lower() + name[1:]


def situation(position: Position, symbols: bool) -> str:
    who = "Dealing" if position.seat == DEALER else f"In seat {position.seat}"
    hand = spelt(sorted_for(position.hand, position.suit_in_view), symbols)
    up = spelt([position.up], symbols)
    fate = "turned down" if position.bids[3:4] == (Bid(),) else "up"
    score = ", at {}-{}".format(*position.score) if position.score else ""
    told = [f"{who} with {hand}, {up} {fate}{score}."]
    if contract := position.contract:
        maker = "You" if contract.maker == position.seat else seat_name(contract.maker).capitalize()
        told.append(f"{maker} called {SUIT_NAMES[contract.trump]}{' alone' * contract.alone}.")
    if position.discard:
        told.append(f"You discarded {spelt([position.discard], symbols)}.")
    if position.played:
        told.append(f"Played: {spelt(position.played, symbols)}.")
    return " ".join(told)


def _gap_style(advice: Advice) -> Style:
    return (PERCENT if advice.best.win else PLAIN).fitting(o.behind_best for o in advice.options)


def advice_finding(advice: Advice, symbols: bool) -> str:
    (name, best), *others = distinct_options(advice, symbols)
    if not advice.deals:
        return "No deal was played."
    worth = f"worth {POINTS.number(best.points.mean)} points"
    worth = f"winning {PERCENT.number(best.win.mean)} of games" if best.win else worth
    if not others:
        return f"{name}: there is no other choice, {worth}."
    if close := [pair for pair in others if pair[1].option in advice.too_close]:
        level = all(option.behind_best.high == 0 for _, option in close)
        names = listed(lower_first(each) for each, _ in [(name, best), *close])
        return f"{'Nothing to choose' if level else 'Too close to call'}: {names}, {worth}."
    runner_up, second = others[0]
    lead = _gap_style(advice).with_margin(second.behind_best)
    return f"{name}: {worth}, and {lead} better than to {lower_first(runner_up)}."


def advice_assumptions(advice: Advice) -> str:
    return assumptions(
        advice, plural(advice.deals, "independent deals") + " that fit what you have seen"
    )


def _after_a_pass(option: Option, position: Position) -> str:
    we, they = (sum(option.fates[f"{side}_{fate}"] for fate in FATES) for side in ("we", "they"))
    ours, theirs, thrown_in = map(_WHOLE_PERCENT.number, (we, they, option.fates["thrown_in"]))
    told = f"After a pass we call on {ours}, they call on {theirs}, and {thrown_in} are thrown in."
    if position.rules.redeal_by == "same" and option.fates["thrown_in"] and not position.score:
        told += " A throw-in counts 0 here, though the dealer keeps the deal: --score values that."
    return told


def _notes(advice: Advice) -> list[str]:
    position = advice._position
    notes = [
        _after_a_pass(o, position) for o in advice.options if o.option == "pass" and advice.deals
    ]
    if (
        position.question == "bid"
        and position.score
        and position.score[0] + 2 >= position.rules.target
    ):
        notes.append("A march with partner wins the game, so a loner's extra points add nothing.")
    if any(option.same_as for option in advice.options):
        notes.append(
            "Cards joined by = are the same in effect: no card still out lies between them."
        )
    if advice.softened:
        seats = listed(map(seat_name, advice.softened), "and")
        notes.append(
            f"The assumed policies would never have bid or discarded this way, so {seats} "
            f"{'is' if len(advice.softened) == 1 else 'are'} taken to be looser: strong hands "
            "more likely to call, weak ones to pass."
        )
    return [*notes, MARGINS + advice_assumptions(advice)]


def _options_grid(advice: Advice, symbols: bool) -> Grid:
    position, contract = advice._position, advice._position.contract
    ours, rows = contract is None or same_team(contract.maker, position.seat), []
    points_style = POINTS.fitting(option.points for option in advice.options)
    win_style = PERCENT.fitting(option.win for option in advice.options)
    for name, option in distinct_options(advice, symbols):
        gap = (
            NOTHING if option is advice.best else _gap_style(advice).with_margin(option.behind_best)
        )
        points = points_style.with_margin(option.points)
        worth = [win_style.with_margin(option.win), gap, points] if option.win else [points, gap]
        fates = [option.fates[f"{'we' if ours else 'they'}_{fate}"] for fate in FATES]
        rows.append([name, *worth, *map(_WHOLE_PERCENT.number, fates)])
    measures = (
        ["Win game", "Behind best", "Points"] if position.score else ["Points", "Behind best"]
    )
    fate_names = (
        ["Euchred", "Make", "March"] if ours else ["Euchre them", "They make", "They march"]
    )
    return Grid(["Option", *measures, *fate_names], rows)


def _robustness(advice: Advice) -> str:
    if changed := [check.bidder for check in advice.robust if check.changes]:
        return f" That changes at a table of {listed(changed)} bidders."
    tables = listed((check.bidder for check in advice.robust), "and") if advice.robust else ""
    return tables and f" That holds at tables of {tables} bidders."


@sheet.register
def _advice(advice: Advice, symbols: bool = False) -> Sheet:
    grids, names = [_options_grid(advice, symbols)], option_names(advice, symbols)
    if advice.robust:
        rows = [
            [
                check.bidder,
                names[check.best],
                _gap_style(advice).with_margin(check.behind_best)
                if check.behind_best.mean
                else NOTHING,
            ]
            for check in advice.robust
        ]
        grids.append(
            Grid(["Bidders", "Best there", f"{names[advice.best.option]}: behind by"], rows, 2)
        )
    finding = advice_finding(advice, symbols) + _robustness(advice)
    position = advice._position
    cards = hand_svg(
        position.held, None if position.contract else position.up, position.suit_in_view
    )
    return Sheet(situation(position, symbols), finding, grids, _notes(advice), picture=cards)


def answers_finding(answers: Answers) -> str:
    refused = f", and {len(answers.errors):,} refused" if answers.errors else ""
    return f"{plural(len(answers.answers), 'positions')} answered{refused}."


def answers_assumptions(answers: Answers) -> str:
    deals = sum(advice.deals for advice in answers.answers.values())
    return assumptions(answers, plural(deals, "deals") + " in all")


def _remarks(advice: Advice) -> str:
    close = set(advice.too_close) - set(advice.best.same_as)
    remarks = {
        "close": close,
        "softened": advice.softened,
        "changes": any(c.changes for c in advice.robust),
    }
    return ", ".join(remark for remark, applies in remarks.items() if applies)


@sheet.register
def _answers(answers: Answers, symbols: bool = False) -> Sheet:
    rows = []
    for line, advice in answers.answers.items():
        position, ((name, best), *others) = advice._position, distinct_options(advice, symbols)
        worth = PERCENT.number(best.win.mean) if best.win else POINTS.number(best.points.mean)
        lead = _gap_style(advice).with_margin(others[0][1].behind_best) if others else NOTHING
        cards = [spelt(held, symbols) for held in (position.hand, [position.up])]
        rows.append([str(line), *cards, str(position.seat), name, worth, lead, _remarks(advice)])
    grid = Grid(["Line", "Hand", "Up", "Seat", "Best", "Worth", "Lead", ""], rows, 5)
    notes = [f"Line {line}: {error}" for line, error in answers.errors.items()]
    return Sheet(
        "", answers_finding(answers), [grid], [*notes, MARGINS + answers_assumptions(answers)]
    )
