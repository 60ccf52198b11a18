"""A reviewed game for the page: every deal move by move, with the remark on each decision."""

import dataclasses
from typing import Any

from ...display.words import contract_told
from ...model.cards import sorted_for
from ...model.game import ours_first
from ...model.position import Position
from ...model.seats import SEATS
from ...questions.review.games import ReviewedGame
from ...questions.review.sheet import cost_told, moment, on_turn, remark, split_told
from ...table.seat_view import Event
from ...table.telling import Narrator
from ..felt import events_shown, upcard_shown
from ..house_rules import rules_told
from ..wording import in_page_words

_WORST_FEW = 3


def _moment_of(position: Position) -> tuple[Any, ...]:
    """What tells it from the other moments of its deal."""
    said = position.opening.turns, len(position.bids), len(position.defences)
    return position.seat, position.order.phase, *said, len(position.played)


def _deal_replayed(game: ReviewedGame, number: int) -> dict[str, Any]:
    deal, score = game._counted[number - 1], game._game.scores[number - 1]
    story, names = deal.story, [game.players[deal.chair(seat)] for seat in SEATS]
    narrator, turns = Narrator(0, story.up, True, names), [*story.turns()]
    grades = {_moment_of(d.grade.position): d.grade for d in game.decisions if d.deal == number}
    events = events_shown(
        [Event(t.before.order, t.seat, t.move) for t in turns], story.order, narrator
    )
    for place, (event, turn) in enumerate(zip(events, turns, strict=True)):
        grade = grades.get(_moment_of(turn.before.position(turn.seat)))
        if grade:
            event |= {"remark": remark(grade, True), "moment": moment(grade.position)}
            event |= {"cost": grade.judged.mean if grade.size else 0}
        elif deal.stood_in >> place & 1:
            event["remark"] = "The computer made this move, so it is not graded."
        if position := None if deal.doubted else grade.position if grade else turn.position:
            at = ours_first(score, deal.chair(turn.seat)) if game._game.has_end else None
            known = dataclasses.replace(position, score=at, hands_left=deal.hands_left)
            others = game._table.lineup(story.rules, turn.seat, deal.chair(1)).table
            event["ask"] = known.keywords() | {"rules": str(story.rules), "table": ",".join(others)}
            event["ask"] |= {"seed": str(grade.seed)} if grade else {}
    trump = story.contract.trump if story.contract else story.up.suit
    return {
        "you": deal.seat(0),
        "seats": [deal.seat(chair) for chair in range(len(SEATS))],
        "names": names,
        **upcard_shown(story.up),
        "up": deal.upcard(),
        "events": events,
        "hands": [[*map(str, sorted_for(hand, trump))] for hand in story.hands],
        "call": contract_told(story, names),
        "result": narrator.result(story.order),
        "score": [*game._game.scores[number]],
    }


def game_replayed(game: ReviewedGame) -> dict[str, Any]:
    deals = [_deal_replayed(game, number + 1) for number in range(len(game._counted))]
    players, pending = [], game.pending
    for chair, name in enumerate(game.players):
        own = [
            (-event["cost"], number, place)
            for number, (deal, shown) in enumerate(zip(game._counted, deals, strict=True))
            for place, event in enumerate(shown["events"])
            if event.get("cost") and deal.chair(event["seat"]) == chair
        ]
        total = game._total(chair, "points")
        lost = f"{cost_told(total, 'points')} points" if total.n else None
        worst = [place for _, *place in sorted(own)[:_WORST_FEW]]
        players.append({"name": name, "decisions": total.n, "lost": lost, "worst": worst})
    return {
        "score": [*game.final_score],
        "over": game._game.length is not None,
        "rules": rules_told(game.rules),
        "chances": [chance.to_dict() for chance in game.chances],
        "warnings": [*map(in_page_words, game.warnings)],
        "ungraded": game.ungraded,
        "players": players,
        "split": game.split and split_told(game.split, game._game.team_name(0)),
        "pending": pending
        and {"who": on_turn(game), "ask": pending.keywords() | {"rules": str(game.rules)}},
        "deals": deals,
    }
