"""`advise` in a player's words."""

from ..analysis.advice import FATES, Advice, Option
from ..engine.laws import same_team
from ..model.bids import Bid, seat_name
from ..model.cards import SUIT_NAMES, Card, spelt
from ..model.errors import listed
from ..model.position import DEALER, Move, Position
from .sheet import NOTHING, PLAIN, POINTS, Grid, Sheet, Style, assumptions, plural, sheet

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
    position = advice._position
    return {str(move): move_name(move, position, symbols) for move in position.moves()}


def distinct_options(advice: Advice, symbols: bool) -> list[tuple[str, Option]]:
    """The options with their names, cards that are the same in effect being named together."""
    names, distinct = option_names(advice, symbols), []
    shown: set[str] = set()
    for option in advice.options:
        if option.option not in shown:
            shown.update(option.same_as)
            others = [names[other].split()[-1] for other in option.same_as]
            distinct.append((listed([names[option.option], *others]), option))
    return distinct


def _lower(name: str) -> str:
    return name[0].lower() + name[1:]


def situation(position: Position, symbols: bool) -> str:
    who = "Dealing" if position.seat == DEALER else f"In seat {position.seat}"
    hand, up = spelt(position.hand, symbols), spelt([position.up], symbols)
    told = [f"{who} with {hand}, {up} {'turned down' if position.bids[3:4] == (Bid(),) else 'up'}."]
    if contract := position.contract:
        maker = "You" if contract.maker == position.seat else seat_name(contract.maker).capitalize()
        alone = " alone" if contract.alone else ""
        told.append(f"{maker} called {SUIT_NAMES[contract.trump]}{alone}.")
    if position.discard:
        told.append(f"You discarded {spelt([position.discard], symbols)}.")
    if position.played:
        told.append(f"Played: {spelt(position.played, symbols)}.")
    return " ".join(told)


def advice_finding(advice: Advice, symbols: bool) -> str:
    (name, best), *others = distinct_options(advice, symbols)
    if not advice.deals:
        return "No deal was played."
    worth = f"{POINTS.number(best.points.mean)} points"
    if not others:
        return f"{name}: there is no real choice. It is worth {worth}."
    if close := [_lower(other) for other, option in others if option.option in advice.too_close]:
        return f"Too close to call: {listed([_lower(name), *close])}, at about {worth}."
    runner_up, second = others[0]
    lead = PLAIN.with_margin(second.behind_best)
    return f"{name}: worth {worth}, and {lead} better than to {_lower(runner_up)}."


def advice_assumptions(advice: Advice) -> str:
    return assumptions(advice, plural(advice.deals, "deals") + " that fit what you have seen")


def _notes(advice: Advice) -> list[str]:
    notes = []
    for option in advice.options:
        if option.option == "pass" and advice.deals:
            we, they = (sum(option.fates[f"{s}_{fate}"] for fate in FATES) for s in ("we", "they"))
            shares = [_WHOLE_PERCENT.number(x) for x in (we, they, option.fates["thrown_in"])]
            notes.append(
                "After a pass your side calls on {}, theirs on {}, and {} are thrown in.".format(
                    *shares
                )
            )
    if advice.softened:
        seats = listed(map(seat_name, advice.softened), "and")
        notes.append(
            f"The assumed policies would never have bid or discarded this way, so {seats} "
            f"{'is' if len(advice.softened) == 1 else 'are'} taken to be looser: strong hands "
            "more likely to call, weak ones to pass."
        )
    return [*notes, "± marks a 95% interval. " + advice_assumptions(advice)]


@sheet.register
def _advice(advice: Advice, symbols: bool = False) -> Sheet:
    position, contract = advice._position, advice._position.contract
    ours = contract is None or same_team(contract.maker, position.seat)
    side = "we" if ours else "they"
    rows = []
    for name, option in distinct_options(advice, symbols):
        gap = NOTHING if option is advice.best else PLAIN.with_margin(option.behind_best)
        fates = [_WHOLE_PERCENT.number(option.fates[f"{side}_{fate}"]) for fate in FATES]
        rows.append([name, POINTS.with_margin(option.points), gap, *fates])
    fate_names = (
        ["Euchred", "Make", "March"] if ours else ["Euchre them", "They make", "They march"]
    )
    grid = Grid(["Option", "Points", "Behind best", *fate_names], rows)
    return Sheet(
        situation(position, symbols), advice_finding(advice, symbols), [grid], _notes(advice)
    )
