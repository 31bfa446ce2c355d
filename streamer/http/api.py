"""The routes that serve summaries."""

import asyncio
import unicodedata
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web
from pydantic_core import to_json

from streamer.http.catalog import Catalog, Change
from streamer.http.feed import MAX_READERS, Feed
from streamer.http.openapi import DEFAULT_LIMIT, MAX_LIMIT

_LOADING_SECONDS, _HEARTBEAT_SECONDS, _WRITE_SECONDS = 10, 15, 30
_SOON = {"Retry-After": "2"}


class Api:
    """`wanted` is called on each request, so that a worker which nobody reads need keep no copy."""

    def __init__(self, catalog: Catalog, feed: Feed, wanted: Callable[[], object]) -> None:
        self._catalog, self._feed, self._wanted = catalog, feed, wanted

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/v1/summaries", self._list),
            web.get("/v1/summaries/{entity_id:.+}", self._one),
            web.get("/v1/events", self._events, allow_head=False),
        ]

    async def _loaded(self) -> None:
        """Part way through the topic, the catalog may hold a summary that has since been erased."""
        self._wanted()
        for _ in range(_LOADING_SECONDS * 20):
            if self._catalog.loaded.is_set():
                return
            await asyncio.sleep(0.05)
        raise web.HTTPServiceUnavailable(text="the summaries topic has not been read to its end yet", headers=_SOON)

    async def _one(self, request: web.Request) -> web.Response:
        await self._loaded()
        if (body := self._catalog.get(_normal(request.match_info["entity_id"]))) is None:
            raise web.HTTPNotFound(text="no such entity has a summary")
        return web.json_response(body=body)

    async def _list(self, request: web.Request) -> web.Response:
        limit = request.query.get("limit", str(DEFAULT_LIMIT))
        if not (limit.isdecimal() and len(limit) < 9 and 1 <= int(limit) <= MAX_LIMIT):
            raise web.HTTPBadRequest(text=f"limit must be a number from 1 to {MAX_LIMIT}")
        await self._loaded()
        prefix, after = _normal(request.query.get("prefix", "")), request.query.get("after", "")
        bodies, last = self._catalog.page(prefix, after, int(limit))
        return web.json_response(body=b'{"summaries":[%b],"next":%b}' % (b",".join(bodies), to_json(last)))

    async def _events(self, request: web.Request) -> web.StreamResponse:
        await self._loaded()
        if len(self._feed.subscriptions) >= MAX_READERS:
            raise web.HTTPServiceUnavailable(text=f"this worker already has {MAX_READERS} readers", headers=_SOON)
        entities = {_normal(entity) for entity in request.query.getall("entity_id", ())}
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream", "X-Accel-Buffering": "no"})
        with self._feed.subscribed(entities) as subscription, suppress(ConnectionError):
            changes = [
                Change(entity, False, body) for entity in sorted(entities) if (body := self._catalog.get(entity))
            ]
            await response.prepare(request)
            while not subscription.ended:
                try:
                    await asyncio.wait_for(response.write(b"".join(map(_event, changes)) or b":\n\n"), _WRITE_SECONDS)
                except TimeoutError:
                    if request.transport:
                        request.transport.abort()
                    break
                changes = await subscription.take(_HEARTBEAT_SECONDS)
        return response


def _normal(entity_id: str) -> str:
    return unicodedata.normalize("NFC", entity_id)


def _event(change: Change) -> bytes:
    return b"event: %b\ndata: %b\n\n" % (b"removal" if change.removed else b"summary", change.body)
