"""`review` in words and grids."""

from collections.abc import Sequence

from ...display.sheet import MARGINS, NOTHING, Grid, Sheet, plural
from ...display.words import contract_told, lower_first, move_name
from ...model.cards import spelt
from ...model.position import Position
from ...model.seats import SEATS
from ...model.story import tricks_by_side
from ...results.estimate import Estimate
from ..advise.telling import reason_told, reasons_told
from .games import Decision, ReviewedGame
from .grading import Grade

_MOMENTS = {"discard": "the discard", "misdeal": "the chance of a misdeal"}
_MOMENTS |= {"swap": "the chance to go under", "defence": "the chance to defend alone"}


def moment(position: Position) -> str:
    if position.question == "bid":
        return f"the bid in round {('one', 'two')[position.order.round - 1]}"
    if position.question != "card":
        return _MOMENTS[position.question]
    return (
        f"the {'card' if position.play.trick else 'lead'} to trick {len(position.play.takers) + 1}"
    )


def cost_told(cost: Estimate, by_score: bool) -> str:
    return f"{cost:.1%}" if by_score else f"{cost:.2f}"


def remark(grade: Grade, symbols: bool = False) -> str:
    made, best = (move_name(move, grade.position, symbols) for move in (grade.move, grade.best))
    if grade.best == grade.move:
        return f"{made}: the best choice."
    by_score = grade.position.score is not None
    cost = f"{cost_told(grade.cost, by_score)} {'of a game' if by_score else 'points'}"
    if grade.mistake:
        return f"{made} cost {cost}: better to {lower_first(best)}."
    return f"{made}: too close to call, {cost} behind {lower_first(best)}."


def _reason(grade: Grade, symbols: bool) -> list[str]:
    if grade.rival is None or not grade.why:
        return []
    best, rival = (move_name(move, grade.position, symbols) for move in (grade.best, grade.rival))
    by_score = grade.position.score is not None
    if grade.best != grade.move:
        return [reason_told(grade.why[0], best, by_score)]
    return reasons_told(grade.why[:1], best, rival, by_score)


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
    return f"{record.team_name(int(two > one))} won: {one}-{two} after {deals}."


def deals_grid(game: ReviewedGame, symbols: bool) -> Grid:
    record, rows = game._game, []
    for number, (deal, score) in enumerate(zip(game._counted, record.scores[1:], strict=False), 1):
        names, contract = [game.players[deal.chair(seat)] for seat in SEATS], deal.story.contract
        tricks = str(tricks_by_side(contract, deal.takers)[0]) if contract else NOTHING
        told = [names[3], deal.upcard(symbols), contract_told(deal.story, names)]
        rows.append([str(number), *told, tricks, "{}-{}".format(*score)])
    return Grid(["Deal", "Dealer", "Up", "Call", "Tricks", "Score"], rows, 4)


def totals_grid(game: ReviewedGame, by_score: bool) -> Grid:
    rows = []
    for chair in game._chairs:
        name = game.players[chair]
        mistakes = sum(each.grade.mistake for each in game.decisions if each.chair == chair)
        total = game.total(chair)
        rows.append([name, str(total.n), str(mistakes), cost_told(total, by_score)])
    return Grid(
        ["Player", "Decisions", "Mistakes", "Games lost" if by_score else "Points lost"], rows
    )


def decisions_grid(decisions: list[Decision], heading: str, symbols: bool) -> Grid:
    rows = []
    for decision in decisions:
        grade, position = decision.grade, decision.grade.position
        made, best = (move_name(move, position, symbols) for move in (grade.move, grade.best))
        trick = f", trick {len(position.play.takers) + 1}" if position.question == "card" else ""
        cost = cost_told(grade.cost, position.score is not None) if made != best else NOTHING
        held = spelt(position.sorted_hand, symbols)
        if grade.discards and position.question == "bid":
            guess = max(grade.discards, key=grade.discards.__getitem__)
            held = spelt([c for c in position.sorted_hand if str(c) != guess], symbols) + " ?"
        rows.append([f"Deal {decision.deal}{trick}", decision.player, held, made, best, cost])
    return Grid([heading, "Player", "Holding", "Chose", "Best", "Cost"], rows, 5)


def _hand_finding(game: ReviewedGame, symbols: bool) -> str:
    if not game.worst():
        return "No decision cost anything clear." if game.decisions else "There was no decision."
    grade = game.worst()[0].grade
    return f"The costliest decision was {moment(grade.position)}. {remark(grade, symbols)}"


def game_sheet(game: ReviewedGame, by_score: bool, symbols: bool) -> Sheet:
    grids, notes = [deals_grid(game, symbols)], [f"Warning: {told}" for told in game.warnings]
    if game.graded:
        grids.append(totals_grid(game, by_score))
        one_hand = len(game._counted) == len(game._chairs) == 1
        heading, shown = ("Decision", game.decisions) if one_hand else ("Worst", game.worst())
        grids += [decisions_grid(shown, heading, symbols)] if shown else []
        notes += reasons_for_decisions(shown, symbols)
        if game.ungraded:
            notes.append(
                f"{plural(game.ungraded, 'moves')} not graded, as the cards are not known."
            )
        if one_hand:
            return Sheet(
                f"{game.source}; rules {game.rules}", _hand_finding(game, symbols), grids[2:], notes
            )
    return Sheet(f"{game.source}; rules {game.rules}", game_finding(game), grids, notes)


def review_sheet(
    games: Sequence[ReviewedGame], errors: Sequence[str], by_score: bool, basis: str, symbols: bool
) -> Sheet:
    parts = [game_sheet(game, by_score, symbols) for game in games]
    notes = [f"Refused: {error}" for error in errors]
    notes += [MARGINS + basis] if basis else []
    return Sheet("", "", [], notes, parts)
