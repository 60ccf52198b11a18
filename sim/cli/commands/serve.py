"""`euchre-sim serve`."""

import threading
import webbrowser
from typing import Annotated

from .. import flags
from ..flags import flag, switch

_Several = list[str] | None
_HIGHEST_PORT = 65535


def serve(
    host: Annotated[
        str, flag("--host", "ADDRESS", "0.0.0.0 lets in friends on your network.")
    ] = "127.0.0.1",
    port: Annotated[str, flag("--port", "PORT", "0 takes any that is free.")] = "8000",
    no_browser: Annotated[bool, switch("--no-browser", "Do not open the page.")] = False,
    allow_host: Annotated[
        _Several, flag("--allow-host", "NAME", "A name to answer to, as behind a proxy.")
    ] = None,
    bidder: Annotated[_Several, flag("--bidder", "FILE", "One of yours to offer.")] = None,
    player: Annotated[_Several, flag("--player", "FILE", "One of yours to offer.")] = None,
    threads: flags.Threads = None,
) -> None:
    """Ask, learn and play with friends in the browser."""
    from ...model.parse.numbers import read_count, read_threads
    from ...web.keywords import Offered
    from ...web.server import run_server

    def started(address: str, outside: str) -> None:
        reach = (
            f"Anyone who can reach this machine can use it, at {outside}"
            if outside
            else "Only this machine can reach it."
        )
        print(f"euchre-sim is at {address}\n{reach}\nCtrl-C stops it.", flush=True)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    offered = Offered.read(bidder or [], player or [])
    number = read_count(port, "the port", _HIGHEST_PORT, least=0)
    run_server(host, number, allow_host or [], offered, read_threads(threads), started)
