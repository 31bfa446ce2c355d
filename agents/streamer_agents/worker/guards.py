"""All that reaches into the private parts of Faust 0.15.3 and aiokafka 0.14.

Each guard names the fault that it prevents, and has a test in tests/kafka/test_guards.py that fails without it.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterable, Awaitable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, cast

import faust
from aiokafka import AIOKafkaConsumer, AIOKafkaProducer, ConsumerRecord, TopicPartition
from aiokafka.client import ConnectionGroup
from aiokafka.errors import KafkaError
from faust.tables import TableManager, recovery
from faust.transport.drivers import aiokafka as driver
from faust.types import TP, EventT
from faust.types.tuples import ConsumerMessage

from streamer_agents.worker import metrics
from streamer_agents.worker.failures import die, is_passing

if TYPE_CHECKING:
    from streamer_agents.worker.table import ReviewTable

# Not this module's logger: Faust's services chatter on that one, once they are subclassed here.
log = logging.getLogger("streamer.worker")

_POLL = 0.01
_PARTING = 5.0
"""Seconds that a stopping worker gives its last batches, and then again its farewell to the group."""


@dataclass
class Batch:
    """One fetch of one topic. `ends` are the positions after it, past any gaps and transaction markers."""

    topic: str
    records: dict[int, list[ConsumerRecord]] = field(default_factory=dict)
    ends: dict[TP, int] = field(default_factory=dict)


class _BatchMessage(ConsumerMessage):
    batch: Batch


@dataclass
class _Lease:
    """What may be read until the next rebalance, and how far it is done."""

    wanted: dict[str, tuple[list[TP], int]] = field(default_factory=dict)
    ended: bool = False
    busy_since: dict[str, float] = field(default_factory=dict)
    done: dict[TP, int] = field(default_factory=dict)
    committed: Mapping[TP, tuple[int, str]] = field(default_factory=dict)


async def _briefly(work: Awaitable[None]) -> None:
    """Not `wait_for`: Faust can ignore being cancelled, and aiokafka can raise a cancellation of its own."""
    task = asyncio.ensure_future(work)
    await asyncio.wait([task], timeout=_PARTING)
    task.cancel()


class _Thread(driver.AIOKafkaConsumerThread):
    def _create_worker_consumer(self, transport: Any) -> AIOKafkaConsumer:
        consumer = super()._create_worker_consumer(transport)
        # Guard: Faust reads aborted transactions, in the input and in the changelog.
        consumer._isolation_level = "read_committed"
        # A fetch that waits at the broker holds up the other partitions, and Faust's wait for 1.5 s.
        consumer._fetch_max_wait_ms = 50
        return consumer

    async def fetch(self) -> tuple[_Lease, list[Batch]]:
        """Guard: Faust's fetch waits across a rebalance, then drops what it got, and nothing rewinds.

        This one never waits with a set of partitions in hand, and asks only for what an agent is ready to take.
        """
        owner, consumer = cast(Consumer, self.consumer), self._ensure_consumer()
        for _ in range(20):
            lease, batches = owner.lease, []
            if lease.wanted and not lease.ended and not consumer._subscription.reassignment_in_progress:
                self._measure(owner, lease)
                for topic, (partitions, limit) in lease.wanted.items():
                    if topic not in lease.busy_since and (batch := await self._take(topic, partitions, limit)).ends:
                        batches.append(batch)
            if batches:
                break
            await asyncio.sleep(_POLL)
        return lease, batches

    def _states(self, partitions: list[TP]) -> dict[TP, Any]:
        assignment = self._ensure_consumer()._subscription.subscription.assignment
        return {tp: state for tp in partitions if (state := assignment.state_value(tp)) and state.has_valid_position}

    async def _take(self, topic: str, partitions: list[TP], limit: int) -> Batch:
        states = self._states(partitions)
        before = {tp: state.position for tp, state in states.items()}
        # aiokafka reads an empty list as every partition.
        wanted = [TopicPartition(*tp) for tp in states]
        fetched = await self._ensure_consumer().getmany(*wanted, max_records=limit) if wanted else {}
        # Guard: Faust commits the last record's offset, so it stalls on gaps and never passes a closing marker.
        ends = {tp: state.position for tp, state in states.items() if state.position != before[tp]}
        return Batch(topic, {tp.partition: fetched.get(tp, []) for tp in ends}, ends)

    def _measure(self, owner: "Consumer", lease: _Lease) -> None:
        states = self._states([tp for partitions, _ in lease.wanted.values() for tp in partitions])
        inputs = [state for tp, state in states.items() if not owner._is_changelog_tp(tp)]
        owner.lag = sum(max(0, (state.lso or 0) - state.position) for state in inputs)
        owner.heard_at = max([owner.heard_at, *((state.timestamp or 0) / 1000 for state in states.values())])

    async def commit_with_notes(self, offsets: Mapping[TP, tuple[int, str]]) -> None:
        await self._ensure_consumer().commit({TopicPartition(*tp): noted for tp, noted in offsets.items()})

    def rejoin(self) -> None:
        self._ensure_consumer()._coordinator.request_rejoin()

    async def leave(self) -> None:
        """A join waits for the slowest member, and holds up its connection, so both are dropped first."""
        if not (self._consumer and (coordinator := self._consumer._coordinator)):
            return
        coordinator._coordination_task.cancel()
        await asyncio.wait([coordinator._coordination_task])
        if connection := self._consumer._client._conns.get((coordinator.coordinator_id, ConnectionGroup.COORDINATION)):
            connection.close()
        await self._consumer.stop()


class Consumer(driver.Consumer):
    """Hands each agent one batch at a time, so acknowledgements are in order and a backlog stays at the broker."""

    _thread: _Thread

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.lease = _Lease(ended=True)
        self.lag = 0
        self.heard_at = time.time()
        self._committing = asyncio.Lock()

    def _new_consumer_thread(self) -> _Thread:
        return _Thread(self, loop=self.loop, beacon=self.beacon)

    @property
    def _table(self) -> "ReviewTable":
        return cast("ReviewTable", next(iter(self.app.tables.values())))

    def read(self, partitions: set[TP], limits: Mapping[str, int]) -> None:
        by_topic = {topic: sorted(tp for tp in partitions if tp.topic == topic) for topic in limits}
        self.lease.wanted = {topic: (found, limits[topic]) for topic, found in by_topic.items() if found}

    async def _drain_messages(self, fetcher: Any) -> None:
        with suppress(asyncio.CancelledError):  # in a rebalance, Faust takes its own cancelling for a crash
            while not (self.should_stop or fetcher.should_stop):
                with self.surviving():
                    lease, batches = await self._thread.call_thread(self._thread.fetch)
                    for batch in batches:
                        if not lease.ended:
                            await self._deliver(batch)

    async def _deliver(self, batch: Batch) -> None:
        tp, end = next(iter(batch.ends.items()))
        if self._is_changelog_tp(tp):
            self._table.restore(batch)
            return
        self.lease.busy_since[batch.topic] = time.time()
        generation = self.app.consumer_generation_id
        message = _BatchMessage(*tp, end - 1, time.time(), 0, None, None, b"", None, 0, 0, tp, generation_id=generation)
        message.batch = batch
        await self.callback(message)

    @contextmanager
    def acknowledging(self, event: EventT[Any]) -> Iterator[Batch]:
        """Guard: Faust acknowledges an event whose agent fails. Here offsets move only if the block ends well."""
        batch, lease = cast(_BatchMessage, event.message).batch, self.lease
        try:
            with self.surviving():
                yield batch
                lease.done.update(batch.ends)
                lease.busy_since.pop(batch.topic, None)
        finally:
            self._unacked_messages.discard(event.message)

    @contextmanager
    def surviving(self) -> Iterator[None]:
        """After a passing failure, stop reading and rejoin the group, which starts again from the committed offsets."""
        lease = self.lease
        try:
            yield
        except Exception as error:
            if not is_passing(error):
                die(error)
            log.warning("starting again from the committed offsets: %r", error)
            metrics.RETRIES.inc()
            lease.ended = True
            self.loop.call_later(1, self._rejoin, lease)

    def _rejoin(self, lease: _Lease) -> None:
        if lease is self.lease and not self.should_stop:
            self._thread.thread_loop.call_soon_threadsafe(self._thread.rejoin)

    async def on_partitions_assigned(self, assigned: set[TP], generation_id: int = 0) -> None:
        self.lease.ended = True
        self.lease = _Lease()
        await super().on_partitions_assigned(assigned, generation_id)

    async def commit(self, topics: Any = None, start_new_transaction: bool = True) -> bool:
        """Guard: Faust crashes when a commit fails, though the cost is only that some work is redone."""
        async with self._committing:
            lease = self.lease
            offsets = {tp: (offset, self._table.note(tp)) for tp, offset in lease.done.items()}
            if offsets != lease.committed:
                try:
                    await self._thread.call_thread(self._thread.commit_with_notes, offsets)
                except KafkaError as error:
                    log.info("offsets not committed, for now: %s", type(error).__name__)
                    return False
                lease.committed = offsets
            return True

    async def leave(self) -> None:
        """Whatever does not finish in time is redone by the next owner."""
        await _briefly(self.wait_empty())
        self.lease = _Lease(ended=True)
        leaving = asyncio.run_coroutine_threadsafe(self._thread.leave(), self._thread.thread_loop)
        await _briefly(asyncio.wrap_future(leaving))

    async def on_stop(self) -> None:
        """`leave` made the last commit. Faust's would queue behind one that waits for the group just left."""

    def verify_event_path(self, now: float, tp: TP) -> None:
        """Faust's stall warnings count single events; liveness uses `progress_at`."""

    @property
    def progress_at(self) -> float:
        """When the broker last answered a fetch, or the oldest unfinished batch began."""
        if not self.app.rebalancing and self.app.unassigned:
            self.heard_at = time.time()
        return min([self.heard_at, *self.lease.busy_since.values()])


class _Recovery(recovery.Recovery):
    """Guard: Faust's recovery waits for ever for a transaction marker, and drops standby records when flow resumes."""

    _catching_up: "asyncio.Future[None] | None" = None

    def on_partitions_revoked(self, revoked: set[TP]) -> None:
        cast(Consumer, self.app.consumer).lease.ended = True
        if self._catching_up:
            self._catching_up.cancel()

    async def on_rebalance(
        self, assigned: set[TP], revoked: set[TP], newly_assigned: set[TP], generation_id: int = 0
    ) -> None:
        if not self.app.should_stop:
            self._catching_up = asyncio.ensure_future(self._catch_up(assigned))

    async def _catch_up(self, assigned: set[TP]) -> None:
        app, consumer = cast(faust.App, self.app), cast(Consumer, self.app.consumer)
        table, limits = consumer._table, consumer._table.batch_limits
        changelogs = {tp for tp in assigned if self._is_changelog_tp(tp)}
        actives = changelogs & app.assignor.assigned_actives()
        with consumer.surviving():
            # Fencing comes first: only then is the end of the changelog final.
            await table.take_over({tp.partition for tp in actives}, {tp.partition for tp in changelogs})
            ends = await consumer.highwaters(*actives) if actives else {}
            starts = await consumer.earliest_offsets(*changelogs) if changelogs else {}
            await consumer.seek_wait({tp: max(starts[tp], table.checkpoint(tp)) for tp in changelogs})
            for tp in assigned - changelogs:
                consumer.lease.done[tp] = await consumer.position(tp) or 0
            consumer.read(changelogs, limits)
            await app._fetcher.maybe_start()
            while any(max(starts[tp], table.checkpoint(tp)) < ends[tp] for tp in actives):
                await asyncio.sleep(_POLL)
            await table.resume()
            app.flow_control.resume()
            consumer.read(assigned - actives, limits)
            app.on_rebalance_end()
            self.completed.set()
            log.info("ready, with partitions %s", sorted(tp.partition for tp in actives))


class Tables(TableManager):
    async def on_start(self) -> None:
        """Faust's first sleeps for a second, for tables yet to be declared. Ours is there before the app starts."""
        await self._update_channels()
        await self.recovery.start()

    @property
    def recovery(self) -> recovery.Recovery:
        if self._recovery is None:
            self._recovery = _Recovery(self.app, self, beacon=self.beacon, loop=self.loop)
        return self._recovery


class _Transport(driver.Transport):
    Consumer = Consumer


class App(faust.App):
    def _new_transport(self) -> _Transport:
        return _Transport(self.conf.broker_consumer, self, loop=self.loop)

    def _crash(self, reason: BaseException) -> None:
        """Guard: a crashed Faust service can leave the process alive and idle."""
        if not self.should_stop:
            die(reason)

    async def on_stop(self) -> None:
        """Guard: Faust's stop hangs in a rebalance, where it also closes the consumer from the wrong thread."""
        self.tables.on_partitions_revoked(set())
        if self._consumer and self._consumer.started:
            await cast(Consumer, self._consumer).leave()
        await self._fetcher.stop()
        await self.tables.stop()

    def _on_rebalance_when_stopped(self) -> None:
        """`on_stop` is already leaving the group."""


def unacknowledged(stream: faust.StreamT[Any]) -> AsyncIterable[EventT[Any]]:
    """Its events, for `Consumer.acknowledging`."""
    events: AsyncIterable[EventT[Any]] = cast("faust.Stream[Any]", stream).noack().events()
    return events


def transactional_producer(app: faust.App, transactional_id: str) -> AIOKafkaProducer:
    """With the app's address and credentials. Faust's own transactions leave out the output topic."""
    return cast(driver.Producer, app.producer)._new_producer(transactional_id)


def failure_of(producer: AIOKafkaProducer) -> BaseException | None:
    """Guard: once the broker has ended a transaction, aiokafka's next call fails as a misuse and hides the cause."""
    ended = producer._txn_manager._transaction_waiter
    return ended.exception() if ended and ended.done() and not ended.cancelled() else None


def leave_marker(producer: AIOKafkaProducer, topic: str, partition: int) -> None:
    """Have the open transaction end with a marker in this partition, which no subscriber sees."""
    producer._txn_manager.maybe_add_partition_to_txn(TopicPartition(topic, partition))
