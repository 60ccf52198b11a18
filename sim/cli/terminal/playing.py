"""A practice game at the prompt, saved before each question."""

import contextlib
import shlex

from ...model.game import ours_first
from ...model.order import Move
from ...model.parse.texts import named
from ...table.practice import Practice
from .screen import LeftTheTable, Screen


class _TakenBack(Exception):
    """The game has gone back to the person's last move."""


def _ask(game: Practice, chair: int, screen: Screen) -> Move:
    def undo() -> None:
        if game.undo(chair):
            screen.say("Your last move is taken back.")
            raise _TakenBack
        screen.say("You have made no move to take back.")

    game.save()
    screen.before_asking(view := game.view(chair))
    return screen.ask(view.position, screen.coaching(lambda: game.hint(chair)) | {"undo": undo})


def _play_hand(game: Practice, screen: Screen) -> None:
    you = min(game.people)
    screen.heading(f"Hand {game.hands}")
    screen.deal(game.view(you))
    while (chair := game.turn) is not None:
        if game.waiting and chair != you:  # several people share the keyboard
            screen.deal(game.view(you := chair))
        if not game.step():
            game.play(you, _ask(game, you, screen))
        screen.follow(game.view(you))
    game.save()
    screen.result(game.view(you).order)
    screen.say("Score: you {}, they {}.".format(*ours_first(game.score, you)))
    screen.say(game.costliest(you, screen.symbols))


def play_game(game: Practice, screen: Screen) -> None:
    lineup = game.computer.lineup
    end = f"of {lineup.rules.hands} hands" if lineup.rules.hands else f"to {lineup.rules.target}"
    screen.say(f"A game {end}; rules {lineup.rules}; seed {game.computer.seed}.")
    screen.say(
        " ".join([*lineup.caveats, "Type a move or its number, or hint, why, table, undo or quit."])
    )
    try:
        while not game.over:
            if game.turn is None:
                game.deal_next()
            with contextlib.suppress(_TakenBack):
                _play_hand(game, screen)
    except LeftTheTable:
        pass
    finally:
        game.save()
        if game.over:
            us, them = ours_first(game.record.final_score, min(game.people))
            screen.heading(
                f"You {'win' if us > them else 'lose' if us < them else 'tie'}, {us}-{them}"
            )
        todo = "review" if game.over else "practice --resume"
        screen.say(f"The game is saved: euchre-sim {todo} {shlex.quote(named(game.path))}")
