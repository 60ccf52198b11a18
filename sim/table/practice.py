"""A whole game against the computer, saved after every move."""

import contextlib
import dataclasses
import os
import shlex
from typing import Any

from ..cli.screen import AROUND, LeftTheTable, Screen
from ..model.errors import EuchreError
from ..model.game import Game, GameDeal, ours_first
from ..model.numbers import read_seat, read_seed, read_threads
from ..model.position import Move
from ..model.rules import read_rules
from ..model.story import Turn
from ..model.texts import PathLike, named
from ..policies.lineup import Table
from ..records.egn.writing import game_data, write_document
from ..records.output import check_output, unused_name
from ..run.chunks import Runner
from .coach import Coach
from .computer import Computer
from .saving import OWN, read_saved, title_for


class _TakenBack(Exception):
    """The game has gone back to the person's last move."""


def _is_asked(turn: Turn, seat: int) -> bool:
    """The last card plays itself."""
    return turn.seat == seat and len(turn.before.position(seat).held) > 1


class Practice:
    def __init__(
        self, game: Game, computer: Computer, runner: Runner, path: PathLike, screen: Screen
    ) -> None:
        self.game, self.path, self._computer, self._screen = game, path, computer, screen
        self._chair = game.names.index(AROUND[0]) if AROUND[0] in game.names else 0
        self._coach = Coach(computer.table, computer.seed, runner)

    @property
    def _deal(self) -> GameDeal:
        return self.game.deals[-1]

    def _keep(self, earlier: tuple[GameDeal, ...], deal: GameDeal) -> None:
        self.game = dataclasses.replace(self.game, deals=(*earlier, deal))

    def save(self) -> None:
        write_document(game_data(self.game), self.path)

    def _show_deal(self) -> None:
        self._screen.you = self._deal.seat(self._chair)
        self._screen.heading(f"Hand {len(self.game.deals)}")
        self._screen.deal(self._deal.story)
        for turn in self._deal.story.turns():
            self._screen.move(turn)

    def _undo(self) -> None:
        for number, deal in reversed(list(enumerate(self.game.deals))):
            own = [turn for turn in deal.story.turns() if _is_asked(turn, deal.seat(self._chair))]
            if own:
                self._keep(self.game.deals[:number], GameDeal.of(deal.dealer, own[-1].before))
                self._screen.say("Your last move is taken back.")
                raise _TakenBack
        self._screen.say("You have made no move to take back.")

    def _next_move(self, seat: int) -> Move:
        deal, score = self._deal, self.game.scores[-2]
        position = deal.story.position(seat)
        if seat != self._screen.you or len(position.held) == 1:
            return self._computer.move(deal, len(self.game.deals) - 1, score)
        self.save()
        self._screen.table(position, ours_first(score, self._chair))
        commands = {
            "hint": lambda: self._screen.advice(self._coach.hint(position, deal, score)),
            "undo": self._undo,
        }
        return self._screen.ask(position, commands)

    def _play_hand(self) -> None:
        self._show_deal()
        while (seat := self._deal.story.seat) is not None:
            turn = Turn(self._deal.story, seat, self._next_move(seat))
            after = GameDeal.of(self._deal.dealer, turn.before.after(turn.move))
            self._keep(self.game.deals[:-1], after)
            self._screen.move(turn)
        self.save()
        screen, (before, now) = self._screen, self.game.scores[-2:]
        screen.result(self._deal.story)
        screen.say("Score: you {}, they {}.".format(*ours_first(now, self._chair)))
        screen.say(self._coach.costliest(self._deal, screen.you, before, screen.symbols))

    @property
    def over(self) -> bool:
        return self.game.length is not None and (not self.game.deals or not self._deal.story.seat)

    def _play_on(self) -> None:
        while not self.over:
            if not self.game.deals or self._deal.story.seat is None:
                story = self._computer.deal(len(self.game.deals))
                self._keep(self.game.deals, GameDeal.of(self.game.next_dealer, story))
            with contextlib.suppress(_TakenBack):
                self._play_hand()

    def play(self) -> None:
        screen, table = self._screen, self._computer.table
        screen.say(
            f"A game to {table.rules.target}; rules {table.rules}; seed {self._computer.seed}."
        )
        screen.say(" ".join([*table.caveats, "Type a move or its number, or hint, undo or quit."]))
        try:
            self._play_on()
        except LeftTheTable:
            pass
        finally:
            self.save()
            if self.over:
                us, them = ours_first(self.game.final_score, self._chair)
                screen.heading(f"You {'win' if us > them else 'lose'}, {us}-{them}")
            todo = "review" if self.over else "practice --resume"
            screen.say(f"The game is saved: euchre-sim {todo} {shlex.quote(named(self.path))}")

    def to_dict(self) -> dict[str, Any]:
        score = self.game.scores[-1 if self.over or not self.game.deals else -2]
        told = {"out": os.fspath(self.path), "finished": self.over, "hands": len(self.game.deals)}
        return (
            self._computer.table.described(self._computer.seed)
            | told
            | {"score": [*ours_first(score, self._chair)]}
        )


def _resumed(
    path: PathLike, in_place: bool, bidder: str | None, player: str | None
) -> tuple[Game, Computer]:
    saved = read_saved(path)
    if saved.has_remarks and in_place:
        raise EuchreError(f"{named(path)} has remarks, which would be lost: give a new --out too.")
    for flag, given, was in (("bidder", bidder, saved.bidder), ("player", player, saved.player)):
        if given is None and was == OWN:
            raise EuchreError(
                f"{named(path)} was played with your own {flag}: give --{flag} again."
            )
    rules = read_rules("redeal-by=same" if saved.same_dealer_redeals else None, saved.game.rules)
    table = Table.read(rules, bidder or saved.bidder, player or saved.player)
    return saved.game.under(rules), Computer(table, read_seed(saved.seed))


def sit_down(
    screen: Screen,
    *,
    out: str | None,
    resume: str | None,
    seat: str | None,
    bidder: str | None,
    player: str | None,
    rules: str | None,
    seed: str | None,
    threads: str | None,
) -> Practice:
    """A new game, or one that was saved."""
    runner = Runner(read_threads(threads), False)
    path = out or resume or unused_name("practice", ".egn")
    if check_output(path, [".egn"]).exists() and path != resume:
        raise EuchreError(
            f"{named(path)} exists: go on with it by --resume, or give another --out."
        )
    if resume is None:
        computer = Computer(Table.read(rules, bidder, player), read_seed(seed))
        chair = read_seat(seat or 1) - 1
        game = Game(tuple(AROUND[(other - chair) % 4] for other in range(4)), computer.table.rules)
    elif seat or rules or seed:
        raise EuchreError("A saved game keeps its seat, rules and seed: leave those flags out.")
    else:
        game, computer = _resumed(resume, path == resume, bidder, player)
    game = dataclasses.replace(game, title=title_for(computer.table, computer.seed))
    return Practice(game, computer, runner, path, screen)
