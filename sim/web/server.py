"""Listening, until Ctrl-C."""

import contextlib
import ipaddress
import logging
import socket
import sys
from collections.abc import Callable, Sequence
from typing import Any

from ..model.errors import EuchreError, needs_extra, quoted
from ..table.learner import data_folder
from .keywords import Offered
from .limits import MOST_CONNECTIONS

try:
    import uvicorn

    from .app import make_app
    from .services import ServerSettings
    from .tables.store import Store
except ImportError:
    raise needs_extra("web", "The browser") from None

_SECONDS_TO_CLOSE, _SECONDS_KEPT_ALIVE = 3, 30
_OWN_FILES = 64
_NOWHERE = ("192.0.2.1", 9)  # an address that is kept for examples
_SECONDS_A_THREAD_RUNS = 0.0005  # before it must let the event loop answer


def _listener(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise EuchreError(
            f"Cannot listen on {quoted(host)}, port {port}: {cause}. Give another --port or --host."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _on_the_network() -> str:
    """This machine's address on its usual route. Choosing a route sends nothing."""
    with contextlib.suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(_NOWHERE)
        return str(probe.getsockname()[0])
    return socket.gethostname()


def _room_for_connections() -> int:
    """Each is an open file, and those past the limit need one too, to be told so."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * MOST_CONNECTIONS + _OWN_FILES
    if allowed != resource.RLIM_INFINITY and allowed < wanted:
        allowed = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, ceiling))
        if (room := (allowed - _OWN_FILES) * 3 // 4) < MOST_CONNECTIONS:
            told = "The system allows %d open files, so this server takes %d connections."
            logging.getLogger("sim").warning(told, allowed, room)
            return room
    return MOST_CONNECTIONS


def run_server(
    host: str,
    port: int,
    names: Sequence[str],
    offered: Offered,
    threads: int,
    started: Callable[[str, str], None],
) -> None:
    """`started` is told the page's address, and any by which other machines can reach it."""
    with _listener(host, port) as listener:
        store = Store(data_folder() / "tables.sqlite")
        address, port = ipaddress.ip_address(listener.getsockname()[0]), listener.getsockname()[1]
        public, machine = not address.is_loopback, socket.gethostname()
        known = (*names, host, *((machine, f"{machine}.local") if public else ()))
        shown = "localhost" if address.is_unspecified else f"[{host}]" if ":" in host else host
        outside = (
            f"http://{_on_the_network() if address.is_unspecified else shown}:{port}/" * public
        )
        app = make_app(ServerSettings(offered, threads, known, outside), store)

        class Server(uvicorn.Server):
            async def startup(self, sockets: Any = None) -> None:
                await super().startup(sockets)
                started(f"http://{shown}:{port}/", outside)

            async def shutdown(self, sockets: Any = None) -> None:
                app.state.services.close()  # or it would wait for every open request
                await super().shutdown(sockets)

        config = uvicorn.Config(
            app,
            log_level="error",
            ws="none",
            limit_concurrency=_room_for_connections() + 1,
            timeout_keep_alive=_SECONDS_KEPT_ALIVE,
            timeout_graceful_shutdown=_SECONDS_TO_CLOSE,
        )
        sys.setswitchinterval(_SECONDS_A_THREAD_RUNS)
        with contextlib.closing(store), contextlib.suppress(KeyboardInterrupt):
            Server(config).run([listener])
