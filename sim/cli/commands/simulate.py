"""The commands that ask the engine a question. Imports are late, so that `--help` is quick."""

from typing import Annotated

from .. import flags
from ..flags import Text, argument, flag


def simulate(
    hands: flags.Hands = None,
    games: flags.Games = None,
    bidder: flags.Bidder = None,
    player: flags.Player = None,
    by: Annotated[
        list[str] | None,
        flag("--by", "KEY", "Split by seat, round, turn, upcard, trumps, bowers, suit or alone."),
    ] = None,
    plot: flags.Plot = None,
    out: Annotated[
        Text, flag("--out", "PATH", "A row for each hand: FILE.csv or DIR.parquet.")
    ] = None,
    resume: Annotated[bool, flags.switch("--resume", "Go on with the dataset in --out.")] = False,
    rules: flags.Rules = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    cluster: flags.Cluster = None,
    json: flags.Json = False,
) -> None:
    """Play many hands and count euchres, marches and loners."""
    from ...questions.simulate import question as rates
    from ..answering import answer

    answer(
        lambda: rates.simulate(
            hands,
            games=games,
            bidder=bidder,
            player=player,
            rules=rules,
            by=by,
            out=out,
            resume=resume,
            seed=seed,
            threads=threads,
            client=cluster,
        ),
        json,
        plot,
    )


def compare(
    first: Annotated[str, argument("RULES", "The first rules, such as stick.")],
    second: Annotated[str, argument("RULES", "The second, such as redeal.")],
    hands: flags.Hands = None,
    games: flags.Games = None,
    bidder: flags.Bidder = None,
    player: flags.Player = None,
    plot: flags.Plot = None,
    rules: Annotated[Text, flag("--rules", "RULES", "House rules common to both.")] = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    cluster: flags.Cluster = None,
    json: flags.Json = False,
) -> None:
    """Play the same deals under two sets of house rules."""
    from ...questions.compare import question as variants
    from ..answering import answer

    answer(
        lambda: variants.compare(
            first,
            second,
            hands,
            games=games,
            bidder=bidder,
            player=player,
            rules=rules,
            seed=seed,
            threads=threads,
            client=cluster,
        ),
        json,
        plot,
    )


def match(
    sides: Annotated[list[str], argument("SIDES...", "Two or more, each BIDDER or BIDDER+PLAYER.")],
    deals: flags.Deals = None,
    games: flags.Games = None,
    bidder: Annotated[Text, flag("--bidder", "B", "For sides that name no bidder.")] = None,
    player: Annotated[Text, flag("--player", "P", "For sides that name no player.")] = None,
    plot: flags.Plot = None,
    rules: flags.Rules = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    cluster: flags.Cluster = None,
    json: flags.Json = False,
) -> None:
    """Find the stronger side, playing every deal both ways."""
    from ...questions.match import question as matches
    from ..answering import answer

    answer(
        lambda: matches.match(
            *sides,
            deals=deals,
            games=games,
            bidder=bidder,
            player=player,
            rules=rules,
            seed=seed,
            threads=threads,
            client=cluster,
        ),
        json,
        plot,
    )


def solve(
    hands: Annotated[list[str] | None, argument("HAND...", "The hands of seats 1 to 4.")] = None,
    trump: Annotated[Text, flag("--trump", "SUIT", "The trump suit.")] = None,
    maker: Annotated[Text, flag("--maker", "SEAT", "Who called it.")] = None,
    alone: Annotated[bool, flags.switch("--alone", "The maker went alone.")] = False,
    leader: Annotated[Text, flag("--leader", "SEAT", "Who leads, if not as the rules say.")] = None,
    played: Annotated[Text, flag("--played", "CARDS", "Cards played since, in order.")] = None,
    file: Annotated[Text, flag("--file", "FILE", "Or a JSON Lines file of deals.")] = None,
    plot: flags.Plot = None,
    rules: flags.Rules = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    json: flags.Json = False,
) -> None:
    """Work out a deal exactly, with every hand in view."""
    from ...questions.solve import question as open_hands
    from ..answering import answer

    answer(
        lambda: open_hands.solve(
            *hands or (),
            trump=trump,
            maker=maker,
            alone=alone,
            leader=leader,
            played=played,
            file=file,
            rules=rules,
            seed=seed,
            threads=threads,
        ),
        json,
        plot,
    )
