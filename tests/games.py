"""Whole games played by the computer, for the tests of records."""

import dataclasses

from sim.model.game import GameDeal, GameRecord
from sim.policies.lineup import Lineup
from sim.table.computer import Computer

NAMES = ("North", "East", "South", "West")


def played_game(rules, seed, bidder="random", player="random"):
    computer = Computer(Lineup.read(rules, bidder, player), seed)
    game = GameRecord(NAMES, computer.lineup.rules)
    while game.length is None:
        number = len(game.deals)
        deal = GameDeal.of(game.next_dealer, computer.deal(number))
        while deal.story.seat:
            move = computer.move(deal, number, game.scores[-1])
            deal = GameDeal.of(deal.dealer, deal.story.after(move))
        game = dataclasses.replace(game, deals=(*game.deals, deal))
    return game
