"""`euchre-sim review`."""

import sys
from typing import Annotated, Any

from ...model.errors import EuchreError
from .. import flags
from ..flags import Text, argument, flag, switch


def review(
    files: Annotated[
        list[str] | None, argument("[FILE]...", "Games (.egn, .ptn), matches (.emn) or folders.")
    ] = None,
    hand: Annotated[
        Text, flag("--hand", "HAND", "Or one hand from memory: your five cards.")
    ] = None,
    up: flags.Up = None,
    seat: flags.Seat = None,
    bids: Annotated[Text, flag("--bids", "TEXT", 'The whole auction, as "pass order".')] = None,
    discard: flags.Discard = None,
    played: flags.Played = None,
    score: Annotated[Text, flag("--score", "US-THEM", "The score before that hand.")] = None,
    hands_left: flags.HandsLeft = None,
    who: Annotated[Text, flag("--who", "NAME", "Grade only this player.")] = None,
    reading: flags.Reading = None,
    replay_only: Annotated[bool, switch("--replay-only", "Check and score; do not grade.")] = False,
    in_full: Annotated[bool, switch("--in-full", "Of many games, print each review.")] = False,
    by_score: Annotated[bool, switch("--by-score", "Give costs in chances of winning.")] = False,
    by_points: Annotated[
        bool, switch("--by-points", "Judge moves by points, not by the game.")
    ] = False,
    precision: Annotated[
        Text, flag("--precision", "X", "Of each cost (0.03 points; 0.004 games).")
    ] = None,
    deals: Annotated[Text, flag("-n --deals", "DEALS", "Or how many deals for each.")] = None,
    annotate: Annotated[Text, flag("--annotate", "COPY.egn", "Save a copy with remarks.")] = None,
    html: Annotated[Text, flag("--html", "FILE.html", "Save the review as one page.")] = None,
    table: flags.Others = None,
    bidder: flags.Bidder = None,
    player: flags.Player = None,
    plot: flags.Plot = None,
    out: flags.Out = None,
    rules: flags.OtherRules = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    json: flags.Json = False,
) -> None:
    """Replay recorded games or one hand, and grade each decision on what that seat knew."""
    given = dict(locals())
    from ...display.render import shows_symbols
    from ...questions.review import question
    from ...questions.review.result import check_copy
    from ...records.egn.writing import EGN_SUFFIXES
    from ...records.output import check_output
    from ...records.reading import record_files
    from ..answering import answer, console, print_page, show

    if annotate is not None:
        in_egn = [
            path for path in record_files(files or []) if not str(path).lower().endswith(".ptn")
        ]
        check_copy(in_egn, check_output(annotate, EGN_SUFFIXES), not replay_only)
    if html is not None:
        check_output(html, [".html"])

    def save_copies(result: Any) -> None:
        if annotate is not None:
            result.annotate(annotate)
        if html is not None:
            result.html(html)

    def shown(result: Any, as_json: bool) -> None:
        if in_full and not as_json:
            print_page(result._sheet(shows_symbols(console()), in_full=True))
        else:
            show(result, as_json)

    del given["files"], given["annotate"], given["html"], given["in_full"]
    result = answer(question.review, given, *files or [], shown=shown, save_more=save_copies)
    for warning in (told for game in result.games for told in game.warnings if json):
        print(f"euchre-sim: warning: {warning}", file=sys.stderr)
    if result.errors:
        raise EuchreError("\n".join(result.errors))
