"""Plain rejection sampling, to hold the advisor against.

Deal the unseen cards at random, let the policies play, and keep the deals in which they make the
moves that were seen. It uses the game's kernels, and nothing from `sim/engine/search`.
"""

import numpy as np

from sim.compiling.decorators import uncached
from sim.compiling.structs import Array
from sim.engine.game.asking import draw_luck
from sim.engine.game.auction import bid_from
from sim.engine.game.block import LANES, Block
from sim.engine.game.deal import make_keys, number_lanes
from sim.engine.game.endings import points_for
from sim.engine.game.exchange import make_give, offer_give, offer_return, take_the_pass
from sim.engine.game.laws import CALL
from sim.engine.game.order import DISCARD, PLAY, RETURN
from sim.engine.game.play import bury, choose, lay_card, name_trump, play_from, prompt
from sim.engine.game.rng import FOR_DISCARD, FOR_PLAYS, FOR_RETURN
from sim.model.cards import FULL_PACK, Card, bits, cards_in
from sim.model.position import Position
from sim.model.seats import SEATS
from sim.policies.lineup import Lineup
from sim.questions.advise.result import Advice
from sim.results.estimate import difference, mean_of

_BATCH = 1 << 14


@uncached
def _play(block: Block, deals: Array, told: Array, wanted: Array, card: int, points: Array) -> None:
    """A deal is four hands and a number for its luck. Those that do not fit get no points."""
    up, seat, call, trump, bid, discard, given, returned = told
    for start in range(0, len(deals), LANES):
        lanes = min(LANES, len(deals) - start)
        number_lanes(block, 0, lanes)
        for i in range(lanes):
            block.up[i], block.number[i] = up, deals[start + i, 4]
            for other in range(4):
                block.dealt[other, i] = deals[start + i, other]
        make_keys(block)
        bid_from(block, 0)
        for i in range(LANES):
            block.live[i] &= (block.call[i], block.trump[i], block.bid[i]) == (call, trump, bid)
        name_trump(block)
        draw_luck(block, DISCARD, FOR_DISCARD)
        choose(block, DISCARD)
        for i in range(LANES):
            block.card[i] = discard or block.card[i]
        bury(block)
        if block.best_rule:
            offer_give(block)
            make_give(block)
            offer_return(block)
            draw_luck(block, RETURN, FOR_RETURN)
            choose(block, RETURN)
            for i in range(LANES):
                block.live[i] &= not given or block.passed[i] == given
                block.card[i] = returned or block.card[i]
            take_the_pass(block)
        for step in range(len(wanted) + 1):
            prompt(block, step)
            draw_luck(block, PLAY, FOR_PLAYS + step)
            choose(block, PLAY)
            for i in range(LANES):
                player, cards = (
                    (seat, card) if step == len(wanted) else (wanted[step, 0], wanted[step, 1])
                )
                block.card[i] = cards & block.legal[i] if player == seat else block.card[i]
                block.live[i] &= block.seat[i] == player and (
                    cards == 0 or block.card[i] & cards != 0
                )
            lay_card(block, step)
        play_from(block, len(wanted) + 1)
        for i in range(lanes):
            points[start + i] = points_for(block, i, seat) if block.live[i] else np.nan


def _wanted(position: Position) -> Array:
    """By step: the seat, and the cards that it may have played."""
    play, steps = position.play, list[tuple[int, int]]()
    contract = play.contract
    for place, (seat, card) in enumerate([*play.moves, (position.seat, position.held[0])]):
        while len(steps) % 4 and (steps[-1][0] + 1) % 4 != seat - 1:
            steps.append(((steps[-1][0] + 1) % 4, 0))
        suit = [c for c in FULL_PACK if card.suit in (-1, c.suit_under(contract.trump))]
        steps.append((seat - 1, contract.bits(suit if card.forgotten else [card])))
        while (place + 1) % contract.trick_size == 0 and len(steps) % 4 and place < len(play.moves):
            steps.append(((steps[-1][0] + 1) % 4, 0))
    return np.array(steps[:-1], np.int64).reshape(-1, 2)


def points_after(position: Position, card: Card, deals: Array, lineup: Lineup) -> Array:
    """The asker's points in each deal, or NaN where the moves would have been others."""
    contract, points = position.play.contract, np.empty(len(deals))
    call = contract.turn, contract.trump, CALL + contract.alone
    down = (
        contract.bits([card] if card else []) for card in (position.discard, *position.exchange)
    )
    told = np.array([1 << position.up.place, position.seat - 1, *call, *down])
    with lineup.block(0) as block:
        _play(block, deals, told, _wanted(position), contract.bits([card]), points)
    return points


def fitting_deals(position: Position, lineup: Lineup, wanted: int, most_tries: int) -> Array:
    luck, kept, tried = np.random.default_rng(0), list[Array](), 0
    shown = [bits(position.play.played_by(seat)) & ~position.up.bit for seat in SEATS]
    shown[position.seat - 1], card = bits(position.hand), position.play.playable(position.held)[0]
    hidden, contract = bits(position.unseen), position.play.contract
    if position.received:
        shown[contract.partner - 1] = bits(position.received)
    elif (
        contract.alone and position.rules.partners_best != "no" and position.seat != contract.maker
    ):
        # Any card of the loner's may have been dealt to partner.
        hidden, shown[contract.maker - 1] = hidden | shown[contract.maker - 1], 0
    unseen = np.tile([each.bit for each in cards_in(hidden)], (_BATCH, 1))
    ends = np.cumsum([0, *(5 - hand.bit_count() for hand in shown)])
    while sum(map(len, kept)) < wanted and tried < most_tries:
        pack = luck.permuted(unseen, axis=1)
        hands = [shown[s] + pack[:, ends[s] : ends[s + 1]].sum(axis=1) for s in range(4)]
        deals, tried = np.column_stack([*hands, tried + np.arange(_BATCH)]), tried + _BATCH
        kept.append(deals[~np.isnan(points_after(position, card, deals, lineup))])
    return np.concatenate(kept)


def errors_against(advice: Advice, position: Position, deals: Array, lineup: Lineup) -> list[float]:
    """How many standard errors each option's value is from the one on these deals."""
    found, cards = [], {str(equals[-1]): equals[-1] for equals in position.equals()}
    for option in advice.options:
        if isinstance(card := cards.get(option.option), Card):
            gap = difference(option.points, mean_of(points_after(position, card, deals, lineup)))
            found += [gap.mean / gap.stderr] if gap.stderr or gap.mean else []
    return found
