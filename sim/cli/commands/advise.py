"""`euchre-sim advise`."""

from typing import Annotated

from ...model.errors import EuchreError
from .. import flags
from ..flags import Text, argument, flag, switch


def advise(
    hand: Annotated[
        list[str] | None, argument("HAND", 'The five cards dealt, as "Jh Jd Ah 9c Ts".')
    ] = None,
    up: flags.Up = None,
    seat: flags.Seat = None,
    round: flags.Round = None,
    bids: flags.Bids = None,
    discard: flags.Discard = None,
    played: flags.Played = None,
    score: flags.Score = None,
    hands_left: flags.HandsLeft = None,
    against: Annotated[Text, flag("--against", "MOVE", "Say why the best beats this move.")] = None,
    file: Annotated[Text, flag("--file", "FILE.csv", "Answer a position in each row.")] = None,
    deals: flags.Tried = None,
    precision: flags.Precision = None,
    robust: Annotated[
        bool, switch("--robust", "Check other tables in full, and two point counts too.")
    ] = False,
    reading: flags.Reading = None,
    markdown: Annotated[bool, switch("--markdown", "Print a table to paste into a forum.")] = False,
    out: flags.Out = None,
    table: flags.Others = None,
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
    given = dict(locals())
    from ...model.parse.numbers import read_threads
    from ...model.parse.texts import named
    from ...questions.advise import question
    from ...questions.advise.ahead import compiling_ahead
    from ..answering import answer, show

    if given.pop("markdown") and (json or file):
        raise EuchreError("--markdown prints one position: leave out --json and --file.")
    shown = (lambda result, _: print(result.markdown(), end="")) if markdown else show
    with compiling_ahead(read_threads(threads)):
        result = answer(question.advise, given | {"hand": hand and " ".join(hand)}, shown=shown)
    if file and (errors := result.errors):
        raise EuchreError(
            "\n".join(f"{named(file)}, line {line}: {errors[line]}" for line in errors)
        )
