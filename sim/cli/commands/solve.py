"""`euchre-sim solve`."""

from typing import Annotated

from .. import flags
from ..flags import Text, argument, flag


def solve(
    hands: Annotated[list[str] | None, argument("HAND...", "The hands of seats 1 to 4.")] = None,
    trump: Annotated[Text, flag("--trump", "SUIT", "The trump suit.")] = None,
    maker: Annotated[Text, flag("--maker", "SEAT", "Who called it.")] = None,
    alone: Annotated[bool, flags.switch("--alone", "The maker went alone.")] = False,
    defender: Annotated[Text, flag("--defender", "SEAT", "A seat that defends alone.")] = None,
    leader: Annotated[Text, flag("--leader", "SEAT", "Who leads, if not the usual seat.")] = None,
    played: Annotated[Text, flag("--played", "CARDS", "Cards played since, in order.")] = None,
    file: Annotated[Text, flag("--file", "FILE", "Or a JSON Lines file of deals.")] = None,
    plot: flags.Plot = None,
    rules: flags.Rules = None,
    seed: Annotated[Text, flag("--seed", "N", "Taken, but unused: the answer is exact.")] = None,
    threads: flags.Threads = None,
    json: flags.Json = False,
) -> None:
    """Work out a deal exactly, with every hand in view."""
    given = dict(locals())
    from ...questions.solve import question
    from ..answering import answer

    answer(question.solve, given, *given.pop("hands") or ())
