"""`review` in words and grids."""

from collections.abc import Sequence

from ...display.sheet import MARGINS, NOTHING, Grid, Sheet, plural
from ...display.words import contract_told, lower_first, move_name, people_told
from ...model.cards import spelt
from ...model.order import Move
from ...model.position import Position
from ...model.seats import SEATS
from ...model.story import tricks_by_side
from ...results.estimate import Estimate
from ..advise.telling import DONATING, reason_told, reasons_told
from .games import Decision, ReviewedGame
from .grading import Grade

_MOMENTS = {"discard": "the discard", "misdeal": "the chance of a misdeal"}
_MOMENTS |= {"swap": "the chance to go under", "defence": "the chance to defend alone"}
_LOST = {"win": "Games lost", "points": "Points lost"}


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
    made, best = (_name(move, grade, symbols) for move in (grade.move, grade.best))
    if grade.best == grade.move:
        return f"{made}: the best choice."
    measure = next(iter(grade.costs))
    cost = f"{cost_told(grade.judged, measure)} {'of a game' if grade.by_win else 'points'}"
    if grade.mistake:
        return f"{made} cost {cost}: better to {lower_first(best)}."
    return f"{made}: too close to call, {cost} behind {lower_first(best)}."


def _reason(grade: Grade, symbols: bool) -> list[str]:
    if grade.rival is None or not grade.why:
        return []
    best, rival = (_name(move, grade, symbols) for move in (grade.best, grade.rival))
    if grade.best != grade.move:
        return [reason_told(grade.why[0], best, grade.by_win)]
    return reasons_told(grade.why[:1], best, rival, grade.by_win)


def remark_with_reason(grade: Grade, symbols: bool = False) -> str:
    return " ".join([remark(grade, symbols), *_reason(grade, symbols)])


def reasons_for_decisions(decisions: Sequence[Decision], symbols: bool) -> list[str]:
    return [
        f"Deal {decision.deal}, {decision.player}, {moment(decision.grade.position)}. {reason}"
        for decision in decisions
        for reason in _reason(decision.grade, symbols)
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


def _hand_finding(game: ReviewedGame, symbols: bool) -> str:
    if not game.worst():
        return "No decision cost anything clear." if game.decisions else "There was no decision."
    grade = game.worst()[0].grade
    return f"The costliest decision was {moment(grade.position)}. {remark(grade, symbols)}"


def game_sheet(game: ReviewedGame, symbols: bool) -> Sheet:
    grids, notes = [deals_grid(game, symbols)], [f"Warning: {told}" for told in game.warnings]
    subject = f"{game.source}; rules {game.rules}"
    if game.graded:
        subject += f"; the others are {people_told(game._lineup.table)}"
        grids.append(totals_grid(game))
        one_hand = len(game._counted) == len(game._chairs) == 1
        heading, shown = ("Decision", game.decisions) if one_hand else ("Worst", game.worst())
        grids += [decisions_grid(shown, heading, symbols)] if shown else []
        notes += reasons_for_decisions(shown, symbols)
        if game.ungraded:
            notes.append(
                f"{plural(game.ungraded, 'moves')} not graded, as the cards are not known."
            )
        if one_hand:
            return Sheet(subject, _hand_finding(game, symbols), grids[2:], notes)
    return Sheet(subject, game_finding(game), grids, notes)


def review_sheet(
    games: Sequence[ReviewedGame], errors: Sequence[str], basis: str, symbols: bool
) -> Sheet:
    parts = [game_sheet(game, symbols) for game in games]
    notes = [f"Refused: {error}" for error in errors]
    notes += [MARGINS + basis] if basis else []
    return Sheet("", "", [], notes, parts)
