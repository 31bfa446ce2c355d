"""reviews -> tag -> tagged topic -> store -> table -> refresh -> summaries"""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, cast

from faust import StreamT

from streamer_agents.events import DeadLetter
from streamer_agents.models import Models
from streamer_agents.records import Record
from streamer_agents.refresh import Edition
from streamer_agents.routing import routed
from streamer_agents.store import store
from streamer_agents.worker import guards, metrics
from streamer_agents.worker.entry import enter
from streamer_agents.worker.partition import Partition
from streamer_agents.worker.refreshing import BACKLOG, LANES, Refresher, take_due
from streamer_agents.worker.role import Options, Role
from streamer_agents.worker.table import ReviewTable

TICK = 0.02
CHUNK = 256
"""A batch goes through in chunks, so that one is tagged while another is encoded."""
SMALL_BATCH, GATHER = 64, 0.15
"""While refreshes keep the models busy, tagging waits for more after a small batch, whose reviews cost the most."""
BACKLOG_GATHER = 0.3
"""While tagging works through a backlog, storing waits for more, since each batch costs a transaction a partition."""


class Worker:
    """Create it on the running event loop, and run `app`."""

    def __init__(self, models: Models, role: Role, options: Options) -> None:
        self._models, self._role, self._options = models, role, options
        edition = Edition(models.setup, role.epoch)
        self._tagging = ThreadPoolExecutor(4, "tagging")
        self._refresher = Refresher(models, edition)
        self.may_publish = True
        self.app = app = _faust_app(role, options)
        self.table = ReviewTable(app, role, options, edition)
        app.tables.add(self.table)
        # Unbounded, since a rebalance cancels whoever waits to put into a full channel.
        self._ticks = [app.channel(maxsize=0) for _ in range(LANES)]
        self._refreshing = [asyncio.Lock() for _ in range(LANES)]
        self._idle_at = time.time()
        app.agent(app.topic(role.reviews), name="tag")(self.tag)
        app.agent(app.topic(role.tagged), name="store")(self.store)
        for lane, ticks in enumerate(self._ticks):
            app.agent(ticks, name=f"refresh-{lane}")(partial(self.refresh, lane))
        app.task(self._tick, traced=False)
        app.task(self._scrub, traced=False)

    async def tag(self, stream: StreamT[Any]) -> None:
        async for event in guards.unacknowledged(stream):
            with self.consumer.acknowledging(event) as batch, metrics.STEP_SECONDS.labels("tag").time():
                sources = [source for found in batch.records.values() for source in found]
                chunks = deque(
                    self._tagging.submit(enter, self._models, self._options.decode, sources[start : start + CHUNK])
                    for start in range(0, len(sources), CHUNK)
                )
                sent = []
                while chunks:
                    sent += await self._forward(*await asyncio.wrap_future(chunks.popleft()))
                await asyncio.gather(*sent)
            if len(sources) < SMALL_BATCH and any(each.locked() for each in self._refreshing):
                await asyncio.sleep(GATHER)

    async def _forward(self, records: list[Record], letters: list[DeadLetter]) -> list[Awaitable[object]]:
        """The broker's acknowledgements, which are still to come."""
        sent: list[Awaitable[object]] = [
            await self.app.producer.send(self._role.tagged, key, value, partition, None, None)
            for record in records
            for key, value, partition in routed(record, self._role.partitions)
        ]
        for letter in letters:
            key, value = letter.name.encode(), letter.model_dump_json().encode()
            sent.append(await self.app.producer.send(self._role.dead_letters, key, value, None, None, None))
        metrics.TAGGED.inc(len(records))
        metrics.DEAD_LETTERS.inc(len(letters))
        return sent

    async def store(self, stream: StreamT[Any]) -> None:
        async def store_in(partition: Partition, entries: list[tuple[int, Record]]) -> None:
            async with partition.lock:
                stored = store(partition.state, entries)
                await partition.commit(stored.changes)
            ages = {record.entity_id: time.time() - record.received / 1e6 for _, record in entries}
            for entity_id in sorted(stored.changed, key=lambda each: -ages.get(each, 0)):
                urgent = entity_id in stored.urgent
                partition.debouncer.touch(entity_id, time.monotonic(), urgent=urgent, age=ages.get(entity_id, 0))

        async for event in guards.unacknowledged(stream):
            with self.consumer.acknowledging(event) as batch, metrics.STEP_SECONDS.labels("store").time():
                entries = {
                    self.table.owned[number]: [(each.offset, Record.parse(each.value)) for each in found]
                    for number, found in batch.records.items()
                }
                self._refresher.read_ahead((each for own in entries.values() for _, each in own), self.consumer.lag)
                await asyncio.gather(*map(store_in, entries, entries.values()))
            if self.consumer.lag > BACKLOG and sum(map(len, entries.values())) < BACKLOG:
                await asyncio.sleep(BACKLOG_GATHER)

    async def refresh(self, lane: int, ticks: StreamT[Any]) -> None:
        async for _ in ticks:
            async with self._refreshing[lane]:
                while self._publishing and (due := take_due(self._in_lane(lane), self.consumer.lag)):
                    with self.consumer.surviving(), metrics.STEP_SECONDS.labels("refresh").time():
                        await self._refresher.retag(due)
                        await self._refresher.summarise(due)

    def _in_lane(self, lane: int) -> list[Partition]:
        return list(self.table.owned.values())[lane::LANES]

    async def _tick(self) -> None:
        while not self.app.should_stop:
            await self.app.sleep(TICK)
            if not (self._publishing and any(each.pending for each in self.table.owned.values())):
                self._idle_at = time.time()
                continue
            for ticks, refreshing in zip(self._ticks, self._refreshing, strict=True):
                if not refreshing.locked():
                    await ticks.put(cast(Any, "tick"))

    async def _scrub(self) -> None:
        while not self.app.should_stop:
            await self.app.sleep(1)
            if self.ready:
                with self.consumer.surviving():
                    await self.table.scrub()

    @property
    def consumer(self) -> guards.Consumer:
        return cast(guards.Consumer, self.app.consumer)

    @property
    def progress_at(self) -> float:
        refreshed_at = max([self._idle_at, *(each.progress_at for each in self.table.owned.values())])
        return min(self.consumer.progress_at, refreshed_at)

    @property
    def _publishing(self) -> bool:
        return self.ready and self.may_publish

    @property
    def ready(self) -> bool:
        return not (self.app.rebalancing or self.consumer.lease.ended)


def _faust_app(role: Role, options: Options) -> guards.App:
    return guards.App(
        role.group,
        loop=asyncio.get_running_loop(),
        broker=[f"kafka://{broker}" for broker in options.brokers],
        broker_client_id=options.client_id,
        broker_commit_interval=0.25,
        broker_credentials=options.credentials,
        broker_heartbeat_interval=min(1, options.session_timeout / 3),
        broker_request_timeout=max(20, options.session_timeout),
        broker_session_timeout=options.session_timeout,
        datadir=role.directory.parent,
        key_serializer="raw",
        producer_max_batch_size=2**18,
        producer_request_timeout=20,
        store="memory://",
        table_standby_replicas=options.standbys,
        TableManager=guards.Tables,
        topic_allow_declare=False,
        topic_disable_leader=True,
        value_serializer="raw",
        web_enabled=False,
    )
