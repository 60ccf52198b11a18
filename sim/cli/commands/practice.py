"""`euchre-sim practice`."""

import contextlib
from typing import Annotated

from .. import flags
from ..flags import Text, flag


def practice(
    seat: Annotated[
        Text, flag("--seat", "SEAT", "Your seat for the first deal (default 1).")
    ] = None,
    out: Annotated[
        Text, flag("--out", "FILE.egn", "A new file (default practice.egn, numbered).")
    ] = None,
    resume: Annotated[Text, flag("--resume", "FILE.egn", "Go on with a saved game.")] = None,
    table: flags.AllFour = None,
    bidder: flags.Bidder = None,
    player: flags.Player = None,
    reading: flags.Reading = None,
    rules: flags.Rules = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    json: flags.Json = False,
) -> None:
    """Play a game against the computer, with hints and a word on each hand."""
    given = dict(locals())
    from ...table.practice import sit_down
    from ..answering import print_json, quietly
    from ..terminal.playing import play_game
    from ..terminal.screen import Screen

    del given["seat"], given["json"]
    sitting = sit_down(seats=[seat] if seat else [], **given)
    with contextlib.ExitStack() as seated:
        with quietly():
            game = seated.enter_context(sitting)
        play_game(game, Screen(to_stderr=json))
    if json:
        print_json(game.to_dict())
