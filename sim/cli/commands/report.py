"""`euchre-sim report`."""

import contextlib
from typing import Annotated, Any

from .. import flags
from ..flags import Text, argument, flag

_NAMES = (
    "call-strength, stick-vs-redeal, house-rules, the-score, beginner-advice, your-own-bidder or "
    "validation."
)


def _seated(table: Text, bidder: Text, player: Text) -> dict[str, Any]:
    """As texts, which a notebook can be given. Empty where it is to choose its own."""
    from ...policies.builtin import DEFAULT_BIDDER, DEFAULT_PLAYER
    from ...policies.sides import one_side, side_parts

    if table is not None:
        (bids, plays), people = side_parts(table), one_side(table, None, None)[0].player
        bidder, player = bidder or bids, player or plays or (people and bids)
    if not (bidder or player):
        return {}
    return {"bidder": bidder or DEFAULT_BIDDER, "player": player or DEFAULT_PLAYER}


def report(
    name: Annotated[str, argument("NAME", _NAMES)],
    out: Annotated[
        Text, flag("--out", "PATH", "FILE.md or FILE.html (default: NAME.md, numbered).")
    ] = None,
    hands: Annotated[Text, flag("-n --hands", "N", "The size of its main runs.")] = None,
    table: Annotated[
        Text,
        flag("--table", "WHO", "The table to lead with: club, strong, casual or a file from fit."),
    ] = None,
    bidder: flags.OneBidder = None,
    player: flags.OnePlayer = None,
    rules: flags.Rules = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    json: flags.Json = False,
) -> None:
    """Run one of the notebooks with your settings, and save it without its code."""
    from ...display.sheet import Sheet
    from ...model.parse.numbers import read_count, read_seed, read_threads
    from ...model.parse.rules import read_rules
    from ...notebook import reports
    from ...policies.lineup import Lineup
    from ...records.locks import unused_name
    from ...records.output import check_output
    from ..answering import print_json, print_page, quietly

    notebook = reports.notebook_for(name)
    # These two lean on figures from real games, which were played under stick.
    stick = notebook.stem in ("validation", "house-rules")
    house = read_rules(rules, read_rules("stick" if stick else None))
    with quietly():
        settings = _seated(table, bidder, player)
        usual = "strong" if notebook.stem in ("validation", "your-own-bidder") else "club"
        lineup = Lineup.read(house, None, None, table=tuple(settings.values()) or usual)
    settings |= {"seed": read_seed(seed), "threads": read_threads(threads), "rules": str(house)}
    settings |= {"hands": read_count(hands, "the number of hands")} if hands else {}
    with contextlib.nullcontext(out) if out else unused_name(notebook.stem, ".md") as path:
        check_output(path, reports.REPORT_SUFFIXES)
        reports.export(reports.run_notebook(notebook, settings), path)
    if json:
        print_json(lineup.described(settings["seed"]) | {"out": path, "report": notebook.stem})
    else:
        print_page(Sheet("", f"Wrote {path}, with seed {settings['seed']}.", [], []))
