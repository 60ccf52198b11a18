"""The commands that say what to do with a hand."""

from typing import Annotated, Any

from ...model.errors import EuchreError
from .. import flags
from ..flags import Text, argument, flag, switch


def advise(
    hand: Annotated[
        list[str] | None, argument("HAND", 'The five cards dealt, as "Jh Jd Ah 9c Ts".')
    ] = None,
    up: Annotated[Text, flag("--up", "CARD", "The upcard.")] = None,
    seat: flags.Seat = None,
    round: Annotated[
        Text, flag("--round", "2", "Ask in round two, everyone having passed.")
    ] = None,
    bids: Annotated[Text, flag("--bids", "TEXT", 'The auction so far, as "pass order".')] = None,
    discard: Annotated[Text, flag("--discard", "CARD", "Your discard, as dealer.")] = None,
    played: Annotated[
        Text, flag("--played", "CARDS", "Every card played so far, in order.")
    ] = None,
    score: Annotated[
        Text, flag("--score", "US-THEM", "Rank by the chance of winning the game.")
    ] = None,
    file: Annotated[Text, flag("--file", "FILE.csv", "Answer a position in each row.")] = None,
    deals: Annotated[Text, flag("-n --deals", "DEALS", "How many deals to try.")] = None,
    precision: Annotated[
        Text,
        flag("--precision", "X", "Or run until each gap is known to X (0.01 points; 0.002 games)."),
    ] = None,
    robust: Annotated[
        bool, switch("--robust", "Ask again against cautious, bold and default bidders.")
    ] = False,
    markdown: Annotated[bool, switch("--markdown", "Print a table to paste into a forum.")] = False,
    out: flags.Out = None,
    bidder: flags.Bidder = None,
    player: flags.Player = None,
    plot: flags.Plot = None,
    rules: flags.Rules = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    cluster: flags.Cluster = None,
    json: flags.Json = False,
) -> None:
    """Say what each option is worth, at any moment of a hand."""
    from ...model.texts import named
    from ...questions.advise import question as advice
    from ..answering import answer, show

    if markdown and (json or file):
        raise EuchreError("--markdown prints one position: leave out --json and --file.")
    given: dict[str, Any] = {"hand": hand and " ".join(hand), "up": up, "seat": seat, "file": file}
    result = answer(
        lambda: advice.advise(
            **given,
            round=round,
            bids=bids,
            discard=discard,
            played=played,
            score=score,
            deals=deals,
            precision=precision,
            robust=robust,
            bidder=bidder,
            player=player,
            rules=rules,
            seed=seed,
            threads=threads,
            client=cluster,
        ),
        json,
        plot,
        out,
        (lambda result, _: print(result.markdown(), end="")) if markdown else show,
    )
    if file and (errors := result.errors):
        raise EuchreError(
            "\n".join(f"{named(file)}, line {line}: {errors[line]}" for line in errors)
        )


def equity(
    hands: flags.Hands = None,
    bidder: flags.Bidder = None,
    player: flags.Player = None,
    plot: flags.Plot = None,
    out: flags.Out = None,
    rules: flags.Rules = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    cluster: flags.Cluster = None,
    json: flags.Json = False,
) -> None:
    """Work out the chance of winning the game from each score."""
    from ...questions.equity import question as scoreboard
    from ..answering import answer

    answer(
        lambda: scoreboard.equity(
            hands,
            bidder=bidder,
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


def chart(
    seat: Annotated[str, flag("--seat", "SEAT", "1 to 4; 1 bids first and 4 deals.")],
    up: Annotated[str, flag("--up", "RANK", "The upcard's rank.")],
    round: Annotated[str, flag("--round", "2", "Chart round two.")] = "1",
    suit: Annotated[Text, flag("--suit", "SUIT", "In round two: next (default) or green.")] = None,
    deals: flags.Deals = None,
    sheet: Annotated[Text, flag("--sheet", "FILE.pdf", "Save one page to print.")] = None,
    bidder: flags.Bidder = None,
    player: flags.Player = None,
    plot: flags.Plot = None,
    out: flags.Out = None,
    rules: flags.Rules = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    cluster: flags.Cluster = None,
    json: flags.Json = False,
) -> None:
    """Chart whether to pass, call or go alone with every kind of hand."""
    from ...questions.chart import question as strength
    from ...records.output import PLOT_SUFFIXES, check_output
    from ..answering import answer

    if sheet is not None:
        check_output(sheet, PLOT_SUFFIXES)
    result = answer(
        lambda: strength.chart(
            seat,
            up,
            round=round,
            suit=suit,
            deals=deals,
            bidder=bidder,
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
    if sheet is not None:
        from ...display.figures import save

        save(result.sheet(), sheet)
