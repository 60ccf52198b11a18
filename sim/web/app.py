"""The app: its routes, its pages and its guard."""

import contextlib
import mimetypes
from collections.abc import AsyncIterator
from pathlib import Path

from fastapi import FastAPI, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from .. import __version__
from ..model.errors import EuchreError
from .guard import Guard
from .replies import refusal_for, reply
from .routes import ask, learn, links, play, review
from .services import Served, ServerSettings, Services
from .tables.store import Store

_PAGES = Path(__file__).with_name("static")
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".html": "text/html",
}


def make_app(settings: ServerSettings, store: Store) -> FastAPI:
    @contextlib.asynccontextmanager
    async def running(app: FastAPI) -> AsyncIterator[None]:
        with contextlib.closing(Services(settings, store)) as app.state.services:
            yield

    # FastAPI's own manual pages would load their scripts from another host.
    app = FastAPI(
        title="euchre-sim", version=__version__, lifespan=running, docs_url=None, redoc_url=None
    )
    app.add_middleware(Guard, names=settings.names, public=bool(settings.address))
    for kind in (EuchreError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, refusal_for)

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return FileResponse(_PAGES / "index.html")

    @app.get("/api/health")
    async def health(served: Served) -> Response:
        """Whether the engine is `ready`, the policies on offer, and its `address` for friends."""
        names = {f"{kind}s": served.offered.names(kind) for kind in ("bidder", "player")}
        return reply(
            {"ready": served.warm.done(), "version": __version__, "address": served.address} | names
        )

    for screen in (play, ask, learn, review, links):
        app.include_router(screen.router, prefix="/api")
    for suffix, media in _TYPES.items():  # Windows' registry may say otherwise
        mimetypes.add_type(media, suffix)
    app.mount("/static", StaticFiles(directory=_PAGES))
    return app
