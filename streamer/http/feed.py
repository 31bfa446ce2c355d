"""Hands changes to the readers of the live feed. Used on the event loop only."""

import asyncio
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

from streamer.http.catalog import Change

MAX_READERS, MAX_BEHIND = 500, 1000


class Subscription:
    """Holds the newest change of each entity. A reader that falls further behind is ended, and starts afresh."""

    def __init__(self, entities: Collection[str]) -> None:
        self._entities = entities
        self._waiting: dict[str, Change] = {}
        self._woken = asyncio.Event()
        self.ended = False

    def offer(self, changes: list[Change]) -> None:
        for change in changes:
            if not self.ended and (not self._entities or change.entity_id in self._entities):
                self._waiting[change.entity_id] = change
                self._woken.set()
        if len(self._waiting) > MAX_BEHIND:
            self.end()

    def end(self) -> None:
        self.ended, self._waiting = True, {}
        self._woken.set()

    async def take(self, seconds: float) -> list[Change]:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._woken.wait(), seconds)
        self._woken.clear()
        changes, self._waiting = list(self._waiting.values()), {}
        return changes


class Feed:
    def __init__(self) -> None:
        self.subscriptions: set[Subscription] = set()

    def offer(self, changes: list[Change]) -> None:
        for subscription in self.subscriptions:
            subscription.offer(changes)

    @contextmanager
    def subscribed(self, entities: Collection[str]) -> Iterator[Subscription]:
        self.subscriptions.add(subscription := Subscription(entities))
        try:
            yield subscription
        finally:
            self.subscriptions.discard(subscription)

    def end(self) -> None:
        for subscription in self.subscriptions:
            subscription.end()
