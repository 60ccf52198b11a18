"""What every request must pass: its Host, its Origin and its size."""

import asyncio
import ipaddress
import re
from collections.abc import Collection

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..model.errors import quoted
from .limits import BODY_SECONDS, LARGEST_BODY, LARGEST_SHELF, LARGEST_UPLOAD, RefusedError
from .replies import reply

_HEADERS = {
    "content-security-policy": "default-src 'self'; img-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
}
_HOST = re.compile(r"(?:\[(?P<bracketed>[\da-f:.]+)\]|(?P<name>[\w.-]+))(?::\d{1,5})?")


class Guard:
    """Another site can point a name of its own at this server, so names are by leave.

    It cannot do that with a bare address, so a server that is `public` answers to any.
    """

    def __init__(self, app: ASGIApp, names: Collection[str], public: bool) -> None:
        self._app, self._public = app, public
        self._names = {"localhost", *(name.lower() for name in names)}

    def _knows(self, host: str) -> bool:
        if not (found := _HOST.fullmatch(host)):
            return False
        name = found["bracketed"] or found["name"]
        try:
            return name in self._names or ipaddress.ip_address(name).is_loopback or self._public
        except ValueError:
            return False

    def _check(self, headers: Headers) -> None:
        host = headers.get("host", "").lower()
        if not self._knows(host):
            fix = "start it with --allow-host and that name"
            raise RefusedError(403, f"This server does not answer to {quoted(host)}: {fix}.")
        if headers.get("origin", f"http://{host}").lower() not in (
            f"http://{host}",
            f"https://{host}",
        ):
            raise RefusedError(403, "Only this server's own pages may call it: open it directly.")

    async def _body(self, scope: Scope, headers: Headers, receive: Receive) -> bytes:
        most = {"/api/review": LARGEST_UPLOAD, "/api/games": LARGEST_SHELF}.get(
            scope["path"], LARGEST_BODY
        )
        body, more, stated = bytearray(), True, int(headers.get("content-length", 0))
        try:
            async with asyncio.timeout(BODY_SECONDS):
                while more and max(len(body), stated) <= most:
                    part = await receive()
                    body += part.get("body", b"")
                    more = part.get("more_body", False)
        except TimeoutError:
            raise RefusedError(408, "The request came too slowly: send it again.") from None
        if max(len(body), stated) > most:
            raise RefusedError(413, f"The request is too large: send at most {most:,} bytes.")
        return bytes(body)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                kept = "no-store" if scope["path"].startswith("/api/") else "no-cache"
                MutableHeaders(scope=message).update(_HEADERS | {"cache-control": kept})
            await send(message)

        async def receiving() -> Message:
            return unread.pop() if unread else await receive()

        try:
            self._check(headers := Headers(scope=scope))
            unread = [{"type": "http.request", "body": await self._body(scope, headers, receive)}]
        except RefusedError as error:
            return await reply({"error": str(error)}, error.status)(scope, receive, sending)
        return await self._app(scope, receiving, sending)
