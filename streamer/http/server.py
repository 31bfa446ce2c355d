"""Runs the HTTP server, for a worker or on its own."""

import asyncio
import errno
import socket
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, closing, contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Protocol

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic_core import to_json

from streamer.http.access import HEADERS, guard, is_loopback
from streamer.http.api import Api
from streamer.http.catalog import Catalog
from streamer.http.feed import Feed
from streamer.http.follower import follow
from streamer.http.openapi import openapi
from streamer.settings import Settings, SettingsError
from streamer_agents.events import Update

_PORTS = range(6066, 6166)
_PAGE = {
    "/": ("index.html", "text/html"),
    "/page.css": ("page.css", "text/css"),
    "/page.js": ("page.js", "text/javascript"),
    "/card.js": ("card.js", "text/javascript"),
    "/icon.svg": ("icon.svg", "image/svg+xml"),
}


class Health(Protocol):
    @property
    def live(self) -> bool: ...

    @property
    def ready(self) -> bool: ...

    def metrics(self) -> bytes: ...


@dataclass(frozen=True)
class Page:
    url: str
    catalog: Catalog

    def show(self, *updates: Update) -> None:
        self.catalog.apply(updates)


@asynccontextmanager
async def serve(settings: Settings, health: Health) -> AsyncIterator[str]:
    """On the running loop; yields the URL. From the first request for a summary, it follows the summaries topic."""
    async with _site(
        settings, health, lambda catalog: Thread(target=follow, args=(settings, catalog), daemon=True).start()
    ) as page:
        yield page.url


@contextmanager
def serve_page(settings: Settings, health: Health | None = None) -> Iterator[Page]:
    """With no Kafka, on a thread of its own. It serves what is passed to `Page.show`."""
    loop, stack = asyncio.new_event_loop(), AsyncExitStack()
    thread = Thread(target=loop.run_forever, daemon=True)
    thread.start()
    try:
        site = _site(settings, health, lambda catalog: catalog.loaded.set())
        yield asyncio.run_coroutine_threadsafe(stack.enter_async_context(site), loop).result()
    finally:
        asyncio.run_coroutine_threadsafe(stack.aclose(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


@asynccontextmanager
async def _site(settings: Settings, health: Health | None, fill: Callable[[Catalog], None]) -> AsyncIterator[Page]:
    token = (settings.secret("http_token") or "").strip()
    if not token and not is_loopback(settings.http_host):
        raise SettingsError(f"--http-host {settings.http_host} is open to others: set STREAMER_HTTP_TOKEN to a secret")
    loop, feed = asyncio.get_running_loop(), Feed()
    with ExitStack() as stack:
        listener = stack.enter_context(_listen(settings.http_host, settings.http_port))
        directory = settings.state or Path(stack.enter_context(TemporaryDirectory(prefix="streamer-")))
        catalog = Catalog(
            directory / "served",
            settings.erasure_days,
            lambda changes: feed.subscriptions and loop.call_soon_threadsafe(feed.offer, changes),
        )
        stack.enter_context(closing(catalog))
        app = web.Application(middlewares=[guard(token, {*_PAGE, "/openapi.json", "/healthz", "/readyz"})])
        app.add_routes([*Api(catalog, feed, cache(lambda: fill(catalog))).routes(), *_fixed_routes()])
        app.add_routes(_health_routes(health) if health else [])
        app.on_response_prepare.append(_add_headers)
        runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=1)
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            host, port = listener.getsockname()[:2]
            yield Page(f"http://{f'[{host}]' if ':' in host else host}:{port}", catalog)
        finally:
            feed.end()
            await runner.cleanup()


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in _PORTS if port is None else [port]:
        try:
            return socket.create_server((host.strip("[]"), candidate), family=family)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise SettingsError(f"cannot listen on {host} ({error.strerror}): check --http-host") from None
    raise SettingsError(f"port {port or _PORTS.start} on {host} is in use: choose another --http-port")


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)


def _answering(body: Callable[[], bytes], kind: str) -> Handler:
    async def answer(request: web.Request) -> web.Response:
        return web.Response(body=body(), content_type=kind, charset="utf-8")

    return answer


def _fixed_routes() -> Iterator[web.RouteDef]:
    yield web.get("/openapi.json", _answering(cache(lambda: to_json(openapi())), "application/json"))
    for path, (name, kind) in _PAGE.items():
        yield web.get(path, _answering(cache(files("streamer.http").joinpath("page", name).read_bytes), kind))


def _health_routes(health: Health) -> Iterator[web.RouteDef]:
    def verdict(passes: bool, otherwise: str) -> bytes:
        if not passes:
            raise web.HTTPServiceUnavailable(text=otherwise)
        return b"ok\n"

    yield web.get("/healthz", _answering(lambda: verdict(health.live, "stalled"), "text/plain"))
    yield web.get("/readyz", _answering(lambda: verdict(health.ready, "not ready"), "text/plain"))
    yield web.get("/metrics", _answering(health.metrics, "text/plain; version=0.0.4"))
