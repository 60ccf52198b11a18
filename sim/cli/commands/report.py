"""`euchre-sim report`."""

import contextlib
from typing import Annotated, Any

from .. import flags
from ..flags import Text, argument, flag

_NAMES = (
    "call-strength, stick-vs-redeal, house-rules, the-score, beginner-advice, your-own-bidder or "
    "validation."
)


def report(
    name: Annotated[str, argument("NAME", _NAMES)],
    out: Annotated[
        Text, flag("--out", "PATH", "FILE.md or FILE.html (default: NAME.md, numbered).")
    ] = None,
    hands: Annotated[Text, flag("-n --hands", "N", "The size of its main runs.")] = None,
    bidder: flags.OneBidder = None,
    player: flags.OnePlayer = None,
    rules: flags.Rules = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    json: flags.Json = False,
) -> None:
    """Run one of the notebooks with your settings, and save it without its code."""
    from ...display.sheet import Sheet
    from ...model.numbers import read_count, read_seed, read_threads
    from ...model.rules import read_rules
    from ...notebook import reports
    from ...policies.builtin import DEFAULT_BIDDER, DEFAULT_PLAYER
    from ...policies.choosing import read_bidder, read_player
    from ...policies.lineup import Lineup
    from ...records.locks import unused_name
    from ...records.output import check_output
    from ..answering import print_json, print_page, quietly

    notebook = reports.notebook_for(name)
    # These two lean on figures from real games, which were played under stick.
    stick = notebook.stem in ("validation", "house-rules")
    house = read_rules(rules, read_rules("stick" if stick else None))
    settings: dict[str, Any] = {
        "bidder": bidder or DEFAULT_BIDDER,
        "player": player or DEFAULT_PLAYER,
    }
    with quietly():
        lineup = Lineup(
            house, [read_bidder(settings["bidder"])] * 4, [read_player(settings["player"])] * 4
        )
    settings |= {"seed": read_seed(seed), "threads": read_threads(threads), "rules": str(house)}
    settings |= {"hands": read_count(hands, "the number of hands")} if hands else {}
    with contextlib.nullcontext(out) if out else unused_name(notebook.stem, ".md") as path:
        check_output(path, reports.REPORT_SUFFIXES)
        reports.export(reports.run_notebook(notebook, settings), path)
    if json:
        print_json(lineup.described(settings["seed"]) | {"out": path, "report": notebook.stem})
    else:
        print_page(Sheet("", f"Wrote {path}, with seed {settings['seed']}.", [], []))
