"""The commands for looking at policies and making them."""

import re
from typing import Annotated

from .. import flags
from ..flags import Text, argument, flag, switch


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


def train_play(
    out: Annotated[str, flag("--out", "FILE.npz", "Where to write the weights.")],
    deals: Annotated[Text, flag("-n --deals", "DEALS", "How many to learn from.")] = None,
    bidder: Annotated[
        Text, flag("--bidder", "B", "Who bids half of them (default solved).")
    ] = None,
    start: Annotated[Text, flag("--start", "FILE.npz", "Refine these weights.")] = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    cluster: flags.Cluster = None,
    json: flags.Json = False,
) -> None:
    """Train a player by self-play. Run it again to go on after a stop."""
    from ...training import play
    from ..answering import made

    made(
        out,
        play.train_play(
            out, deals, bidder=bidder, start=start, seed=seed, threads=threads, client=cluster
        ),
        json,
    )


def train_bidding(
    out: Annotated[str, flag("--out", "FILE.npz", "Where to write the bidding table.")],
    deals: Annotated[Text, flag("-n --deals", "DEALS", "How many to learn from.")] = None,
    against: Annotated[Text, flag("--against", "B", "Find the best reply to this bidder.")] = None,
    player: flags.OnePlayer = None,
    rules: flags.Rules = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    cluster: flags.Cluster = None,
    json: flags.Json = False,
) -> None:
    """Solve the bidding for any house rules. Run it again to go on after a stop."""
    from ...training import bidding
    from ..answering import made

    settings = bidding.train_bidding(
        out,
        deals,
        rules=rules,
        player=player,
        against=against,
        seed=seed,
        threads=threads,
        client=cluster,
    )
    made(out, settings, json)


def sweep(
    file: flags.CountFile,
    key: Annotated[str, argument("KEY", "The number to vary, as call.next or call.next.1.")],
    values: Annotated[str, argument("VALUES", "As 12,14,16, or from:to, or from:to:step.")],
    against: flags.Against = None,
    deals: flags.Deals = None,
    player: flags.OnePlayer = None,
    plot: flags.Plot = None,
    out: flags.Out = None,
    rules: flags.Rules = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    cluster: flags.Cluster = None,
    json: flags.Json = False,
) -> None:
    """Try one number of a point count at several values."""
    from ...questions.sweep import question as sweeps
    from ..answering import answer

    answer(
        lambda: sweeps.sweep(
            file,
            key,
            values,
            against=against,
            deals=deals,
            player=player,
            rules=rules,
            seed=seed,
            threads=threads,
            client=cluster,
        ),
        json,
        plot,
        out,
    )


def tune(
    file: flags.CountFile,
    against: flags.Against = None,
    out: Annotated[
        Text, flag("--out", "FILE.toml", "The new file (default: FILE-tuned.toml).")
    ] = None,
    whole: Annotated[bool, switch("--whole", "Round to small whole numbers.")] = False,
    by_seat: Annotated[bool, switch("--by-seat", "Give each seat its own marks.")] = False,
    deals: flags.Deals = None,
    generations: Annotated[Text, flag("--generations", "N", "Of the search (default 120).")] = None,
    player: flags.OnePlayer = None,
    plot: flags.Plot = None,
    rules: flags.Rules = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    cluster: flags.Cluster = None,
    json: flags.Json = False,
) -> None:
    """Fit every number of a point count, and write a new file."""
    from ...questions.tune import question as tuning
    from ...records.output import unused_name
    from ..answering import answer

    path = out or unused_name(f"{re.sub('(?i)[.]toml$', '', file)}-tuned", ".toml")
    answer(
        lambda: tuning.tune(
            file,
            against=against,
            out=path,
            whole=whole,
            by_seat=by_seat,
            deals=deals,
            generations=generations,
            player=player,
            rules=rules,
            seed=seed,
            threads=threads,
            client=cluster,
        ),
        json,
        plot,
    )
