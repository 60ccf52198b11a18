"""`review` in words and grids."""

from collections.abc import Sequence

from ...display.sheet import MARGINS, NOTHING, Grid, Sheet, plural
from ...display.words import contract_told, lower_first, move_name
from ...model.cards import spelt
from ...model.position import Position
from ...model.seats import SEATS
from ...model.story import tricks_by_side
from ...results.estimate import Estimate
from .games import Decision, ReviewedGame
from .grading import Grade


def moment(position: Position) -> str:
    if position.question == "bid":
        return f"the bid in round {('one', 'two')[position.order.round - 1]}"
    if position.question == "discard":
        return "the discard"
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


def game_finding(game: ReviewedGame) -> str:
    record, (one, two) = game._game, game.final_score
    deals = plural(len(game._counted), "deals")
    if record.length is None or one == two:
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
    for chair, name in enumerate(game.players):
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


def game_sheet(game: ReviewedGame, by_score: bool, symbols: bool) -> Sheet:
    grids, notes = [deals_grid(game, symbols)], [f"Warning: {told}" for told in game.warnings]
    if game.graded:
        grids.append(totals_grid(game, by_score))
        grids += [decisions_grid(game.worst(), "Worst", symbols)] if game.worst() else []
        notes.append(f"{plural(game.ungraded, 'moves')} not graded, as the hand is not known.")
    return Sheet(f"{game.source}; rules {game.rules}", game_finding(game), grids, notes)


def review_sheet(
    games: Sequence[ReviewedGame], errors: Sequence[str], by_score: bool, basis: str, symbols: bool
) -> Sheet:
    parts = [game_sheet(game, by_score, symbols) for game in games]
    notes = [f"Refused: {error}" for error in errors]
    notes += [MARGINS + basis] if basis else []
    return Sheet("", "", [], notes, parts)
