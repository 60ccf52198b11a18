"""`review` in words and grids."""

from collections.abc import Sequence

from ...display.sheet import MARGINS, NOTHING, Grid, Sheet, plural
from ...display.words import (
    advise_command,
    contract_told,
    doing,
    lower_first,
    move_name,
    people_told,
    upper_first,
)
from ...model.cards import spelt
from ...model.order import Move
from ...model.position import Position
from ...model.seats import SEATS
from ...model.story import tricks_by_side
from ...results.estimate import Estimate
from ..advise.reasons.idea import TOSS_UP
from ..advise.sizes import MISTAKES
from ..advise.verdict import DONATING
from .games import Decision, ReviewedGame, Split
from .grading import Grade

_MOMENTS = {"discard": "the discard", "misdeal": "the chance of a misdeal"}
_MOMENTS |= {"give": "the card for partner"}
_MOMENTS |= {"swap": "the chance to go under", "defence": "the chance to defend alone"}
_LOST = {"win": "Chances lost", "points": "Points lost"}
_CHANCES_LOST = (
    "Chances lost is how far a move lowered that team's chance of winning the game. A player's "
    "total adds up every move, so it can pass 100%: luck and their mistakes give chances back."
)


def moment(position: Position) -> str:
    if position.question == "bid":
        return f"the bid in round {('one', 'two')[position.order.round - 1]}"
    if position.question != "card":
        return _MOMENTS[position.question]
    return (
        f"the {'card' if position.play.trick else 'lead'} to trick {len(position.play.takers) + 1}"
    )


def cost_told(cost: Estimate, measure: str) -> str:
    return f"{cost:.1%}" if measure == "win" else f"{cost:.2f}"


def _name(move: Move, grade: Grade, symbols: bool) -> str:
    return move_name(move, grade.position, symbols) + DONATING * (move in grade.donations)


def remark(grade: Grade, symbols: bool = False) -> str:
    """The verdict on a move, its reason, and then what it cost."""
    made, best = (_name(move, grade, symbols) for move in (grade.move, grade.best))
    reason, moves = grade.reason, grade.position.moves_by_name()
    if reason is None:
        return f"{made}: the best choice."
    if reason.kind == TOSS_UP:
        rival = moves[reason.against] if grade.best == grade.move else grade.best
        return f"{made}: a toss-up with {doing(_name(rival, grade, symbols))}."
    if grade.best == grade.move:
        rival_name = doing(_name(moves[reason.against], grade, symbols))
        return f"{made}: the best choice, ahead of {rival_name}. {reason.text}"
    cost = cost_told(grade.judged, grade.judged_by)
    cost = (
        f"It took {cost} off the chance of winning." if grade.by_win else f"It cost {cost} points."
    )
    verdict = f"{doing(made)} was {MISTAKES[grade.size]}: better to {lower_first(best)}."
    return f"{upper_first(verdict)} {reason.text} {cost}"


def remarks_on(decisions: Sequence[Decision], symbols: bool) -> list[str]:
    return [
        f"Deal {each.deal}, {each.player}, {moment(each.grade.position)}. "
        + remark(each.grade, symbols)
        for each in decisions
    ]


def game_finding(game: ReviewedGame) -> str:
    record, (one, two) = game._game, game.final_score
    deals = plural(len(game._counted), "deals")
    if record.length is not None and one == two:
        return f"A tie: {one}-{two} after {deals}."
    if record.length is None:
        return f"{record.team_name(0)} stand at {one}-{two} after {deals}."
    return f"{record.team_name(int(two > one))} won: {max(one, two)}-{min(one, two)} after {deals}."


def deals_grid(game: ReviewedGame, symbols: bool) -> Grid:
    record, rows = game._game, []
    for number, (deal, score) in enumerate(zip(game._counted, record.scores[1:], strict=False), 1):
        names, contract = [game.players[deal.chair(seat)] for seat in SEATS], deal.story.contract
        tricks = str(tricks_by_side(contract, deal.takers)[0]) if contract else NOTHING
        told = [names[3], deal.upcard(symbols), contract_told(deal.story, names)]
        rows.append([str(number), *told, tricks, "{}-{}".format(*score)])
    return Grid(["Deal", "Dealer", "Up", "Call", "Tricks", "Score"], rows, 4)


def _measures(decisions: Sequence[Decision]) -> list[str]:
    return [*decisions[0].grade.costs] if decisions else ["points"]


def totals_grid(game: ReviewedGame) -> Grid:
    rows, measures = [], _measures(game.decisions)
    for chair in game._chairs:
        own = [each.grade.mistake for each in game.decisions if each.chair == chair]
        totals = (cost_told(game._total(chair, measure), measure) for measure in measures)
        rows.append([game.players[chair], str(len(own)), str(sum(own)), *totals])
    return Grid(["Player", "Decisions", "Mistakes", *(_LOST[name] for name in measures)], rows)


def decisions_grid(decisions: list[Decision], heading: str, symbols: bool) -> Grid:
    rows, measure = [], _measures(decisions)[0]
    for decision in decisions:
        grade, position = decision.grade, decision.grade.position
        made, best = (move_name(move, position, symbols) for move in (grade.move, grade.best))
        trick = f", trick {len(position.play.takers) + 1}" if position.question == "card" else ""
        cost = cost_told(grade.judged, measure) if made != best else NOTHING
        held = spelt(position.sorted_hand, symbols)
        if grade.discards and position.question == "bid":
            guess = max(grade.discards, key=grade.discards.__getitem__)
            held = spelt([c for c in position.sorted_hand if str(c) != guess], symbols) + " ?"
        rows.append([f"Deal {decision.deal}{trick}", decision.player, held, made, best, cost])
    return Grid([heading, "Player", "Holding", "Chose", "Best", _LOST[measure]], rows, 5)


def _hand_sheet(game: ReviewedGame, subject: str, notes: list[str], symbols: bool) -> Sheet:
    """Every decision, with the remark on the costliest first."""
    if not game.decisions:
        return Sheet(subject, "There was no decision.", [], notes)
    grades, finding = [each.grade for each in game.decisions], "No decision cost anything clear."
    if worst := game.worst(1):
        finding = f"The costliest decision was {moment(worst[0].grade.position)}."
        grades.sort(key=lambda grade: grade is not worst[0].grade)
    remarks = [f"{upper_first(moment(each.position))}. {remark(each, symbols)}" for each in grades]
    grid = decisions_grid(game.decisions, "Decision", symbols)
    return Sheet(subject, finding, [grid], notes, reasons=remarks)


def _asides(game: ReviewedGame) -> list[str]:
    told = [f"Warning: {warning}" for warning in game.warnings]
    if pending := game.pending:
        asked = advise_command(pending.keywords() | {"rules": game.rules})
        told.append(f"{game.source} stops with {on_turn(game)} on turn. To ask: {asked}")
    return told


def on_turn(game: ReviewedGame) -> str:
    deal = game._game.deals[-1]
    return game.players[deal.chair(deal.story.seat or 0)]


def split_told(split: Split, team: str) -> str:
    return (
        f"For {team}, who net {split.result:+}: the cards were worth {split.cards:+z.1f} points, "
        f"and decisions {split.decisions:+z.1f}, as they lost {split.lost[0]:z.1f} by theirs and "
        f"the others {split.lost[1]:z.1f}. The rest, {split.rest:+z.1f}, is how things fell."
    )


def game_sheet(game: ReviewedGame, symbols: bool) -> Sheet:
    subject = f"{game.source}; rules {game.rules}"
    warnings = _asides(game)
    if not game.graded:
        return Sheet(subject, game_finding(game), [deals_grid(game, symbols)], warnings)
    subject += f"; the others are {people_told(game._lineup.table)}"
    skipped = f"{plural(game.ungraded, 'moves')} not graded, as the cards are not known."
    ungraded = [skipped] if game.ungraded else []
    if len(game._counted) == len(game._chairs) == 1:
        return _hand_sheet(game, subject, warnings + ungraded, symbols)
    worst, grids = game.worst(), [deals_grid(game, symbols), totals_grid(game)]
    grids += [decisions_grid(worst, "Worst", symbols)] if worst else []
    notes = warnings + [_CHANCES_LOST] * ("win" in _measures(game.decisions)) + ungraded
    told = [split_told(game.split, game._game.team_name(0))] if game.split else []
    return Sheet(
        subject, game_finding(game), grids, notes, reasons=told + remarks_on(worst, symbols)
    )


def review_sheet(
    parts: Sequence[Sheet], untold: Sequence[ReviewedGame], errors: Sequence[str], basis: str
) -> Sheet:
    """`untold` are the games that have no part of their own."""
    notes = ["For every game's own review, give --in-full or --html."] * bool(untold)
    notes += [told for game in untold for told in _asides(game)]
    notes += [f"Refused: {error}" for error in errors]
    notes += [MARGINS + basis] if basis else []
    return Sheet("", "", [], notes, parts)
