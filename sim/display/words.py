"""Moves and deals in table words."""

from collections.abc import Mapping, Sequence

from ..engine.game.order import TRICKS
from ..model.bids import nobody_bids
from ..model.cards import Card, spelt, trump_name
from ..model.claims import Claim
from ..model.errors import listed
from ..model.order import Move, Order
from ..model.position import Position
from ..model.seats import DEALER_SEAT
from ..model.story import Story, score_range, tricks_by_side
from .sheet import Grid, plural

_A_TENTH_APART = 0.08  # or near enough
TOO_FEW = "too few to tell"
TRICKS_KEY = "In the tricks, > marks the lead and * the card that won."


def outcome(order: Order, takers: tuple[int, ...], makers: str, defenders: str) -> str:
    if order.opening.misdeal:
        return "A misdeal was claimed, so the same seat deals again."
    if (contract := order.contract) is None:
        return "Everyone passed, so the hand is thrown in." if order.seat is None else "Unfinished."
    made, _ = tricks_by_side(contract, takers)
    least, most = score_range(contract, takers, order.rules)
    if most < 0:
        return (
            f"{makers} took {plural(made, 'tricks')}: euchred, and {-most} points to {defenders}."
        )
    if least < 0:
        return "Unfinished."
    feat = "all five tricks, a march" if made == TRICKS else plural(made, "tricks")
    return f"{makers} took {feat}: {plural(least, 'points')}."


def contract_told(story: Story, names: Sequence[str]) -> str:
    """`names` are by seat."""
    if (contract := story.contract) is None:
        return "misdeal" if story.opening.misdeal else "no call"
    call = f"{names[contract.maker - 1]}, {trump_name(contract.trump)}{' alone' * contract.alone}"
    return call + f"; {names[contract.defender - 1]} defends alone" * bool(contract.defender)


def trick_grid(story: Story, names: Sequence[str], symbols: bool) -> Grid:
    """A row for each trick, with its lead marked `>` and its winner `*`."""
    size = story.contract.trick_size if story.contract else 4
    moves, rows = story.play.moves if story.contract else [], []
    for number, start in enumerate(range(0, len(moves), size)):
        cells = [""] * 4
        for place, (seat, card) in enumerate(moves[start : start + size]):
            won = story.takers[number : number + 1] == (seat,)
            cells[seat - 1] = ">" * (place == 0) + spelt([card], symbols) + "*" * won
        rows.append([str(number + 1), *cells])
    return Grid(["Trick", *names], rows, 5)


def move_name(move: Move, position: Position, symbols: bool) -> str:
    """A move as it is said at the table."""
    if isinstance(move, Card):
        verb = "Play" if position.play.trick else "Lead"
        verb = verb if position.question == "card" else position.question.capitalize()
        return f"{verb} {spelt([move], symbols)}"
    if isinstance(move, Claim):
        keep = "Keep partner in" if position.question == "defence" else "Keep the hand"
        names = {"pass": keep, "misdeal": "Claim a misdeal", "defend alone": "Defend alone"}
        return names.get(move.kind, f"Put {spelt(move.cards, symbols)} under")
    if move.suit is None:
        return "Pass"
    alone = " alone" if move.alone else ""
    if nobody_bids(position.up, position.rules):
        return "Go alone" if move.alone else "Keep partner in"
    if move.suit != position.up.suit:
        return f"Call {trump_name(move.suit)}{alone}"
    return f"{'Pick' if position.seat == DEALER_SEAT else 'Order'} it up{alone}"


def lower_first(name: str) -> str:
    return name[0].lower() + name[1:]


def upper_first(words: str) -> str:
    return words[:1].upper() + words[1:]


def doing(name: str) -> str:
    """`Lead Ac` as `leading Ac`."""
    verb, space, rest = name.partition(" ")
    return {"Put": "putt", "Give": "giv"}.get(verb, verb.lower()) + "ing" + space + rest


def often(chance: float, out_of: int = 10, unit: str = " times") -> str:
    """A chance as people say it."""
    if chance in (0, 1):
        return "every time" if chance else "never"
    if not 0 < (times := round(chance * out_of)) < out_of:
        return "nearly always" if times else "hardly ever"
    return f"{times}{unit.removesuffix('s') if times == 1 else unit} in {out_of:,}"


def chances_told(more: float, less: float) -> tuple[str, str]:
    """Two chances in tenths, unless that would hide how they differ."""
    fine = more - less < _A_TENTH_APART or often(more) == often(less)
    out_of = (1000 if often(more, 100) == often(less, 100) else 100) if fine else 10
    first = often(more, out_of)
    return first, often(less, out_of, "" if first[0].isdigit() else " times")


def score_told(score: tuple[int, int] | None, hands_left: int) -> str:
    """The end of a sentence."""
    left = f" with {plural(hands_left, 'hands')} to play" * bool(hands_left)
    return f", at {score[0]}-{score[1]}{left}" if score else ""


def people_told(table: Sequence[str]) -> str:
    """A table in words, from the names that `--table` takes."""
    if len(table) == 3:
        return "{} on the left, {} as partner and {} on the right".format(*table)
    if len(table) > 1:
        return f"{listed(table, 'and')} players"
    bidder, _, player = table[0].partition("+")
    if player == "learned":
        return f"{bidder} bidders"
    return f"the people in {bidder}" if "." in bidder and not player else f"{table[0]} players"


def advise_command(keywords: Mapping[str, object]) -> str:
    """For a position's keywords."""
    quoted = {
        name: f'"{value}"' if " " in str(value) else value for name, value in keywords.items()
    }
    flags = (f"--{name.replace('_', '-')} {v}" for name, v in quoted.items() if name != "hand")
    return f"advise {quoted['hand']} {' '.join(flags)}"
