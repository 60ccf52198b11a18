"""`euchre-sim policies`."""

from typing import Annotated

from .. import flags
from ..flags import Text, argument, switch


def policies(
    name: Annotated[Text, argument("NAME", "A policy to print as a file to edit.")] = None,
    player: Annotated[bool, switch("--player", "Of the two named random, the player.")] = False,
    json: flags.Json = False,
) -> None:
    """List the built-in bidders and players, or print one."""
    from ...display.sheet import Grid, Sheet
    from ...policies.builtin import BIDDERS, DEFAULT_BIDDER, DEFAULT_PLAYER, PLAYERS, preset_text
    from ..answering import print_json, print_page

    if name is not None:
        text = preset_text(name, player)
        print_json({"name": name, "text": text}) if json else print(text, end="")
    elif json:
        defaults = {"default_bidder": DEFAULT_BIDDER, "default_player": DEFAULT_PLAYER}
        print_json({"bidders": BIDDERS, "players": PLAYERS} | defaults)
    else:
        kinds = (("Bidder", BIDDERS, DEFAULT_BIDDER), ("Player", PLAYERS, DEFAULT_PLAYER))
        grids = [
            Grid(
                [kind, ""], [[key + " (default)" * (key == usual), about[key]] for key in about], 2
            )
            for kind, about, usual in kinds
        ]
        print_page(Sheet("", "", grids, ["To edit one: euchre-sim policies points > mine.toml"]))
