"""A partition that this worker owns: its state, its pending refreshes, and the only way to change either."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress

import faust
from aiokafka import AIOKafkaProducer
from aiokafka.errors import KafkaError

from streamer_agents.debounce import Debouncer
from streamer_agents.events import Removal, Update
from streamer_agents.routing import REVISION_HEADER
from streamer_agents.state import Changes, State
from streamer_agents.worker import guards
from streamer_agents.worker.role import Options, Role

_TIMEOUT = 20.0


class Partition:
    """Hold `lock` from reading the state until `commit` returns."""

    def __init__(self, number: int, state: State, role: Role, options: Options) -> None:
        self.number, self.state = number, state
        self.lock = asyncio.Lock()
        self.debouncer = Debouncer[str](options.debounce, options.max_wait)
        self.refreshing, self.progress_at = 0, 0.0
        self.open = False
        """False once it is revoked, and after a failed write, whose outcome only a recovery can tell."""
        self._role, self._encode = role, options.encode
        self._producer: AIOKafkaProducer | None = None

    @property
    def pending(self) -> int:
        return len(self.debouncer) + self.refreshing

    async def fence(self, app: faust.App) -> None:
        """From now on the broker refuses earlier owners' writes, and has aborted those that they left open."""
        for writer in self._role.writers:
            await self.close()
            self._producer = guards.transactional_producer(app, f"{writer}-{self.number}")
            await asyncio.wait_for(self._producer.start(), _TIMEOUT)
        self.open = True

    async def commit(self, changes: Changes, updates: Sequence[Update] = ()) -> None:
        """The order that loses nothing:

        1. The changelog records and the summaries go to Kafka in one transaction.
        2. RocksDB follows, so it is never ahead of the changelog. After a crash in between, recovery fills it in.
        3. The caller acknowledges its input. After a crash in between, storing it again changes nothing.
        """
        if not changes:
            return
        async with self._transaction() as producer:
            logged = [
                await producer.send(self._role.changelog, value, key, self.number) for key, value in changes.items()
            ]
            published = [await self._send(producer, update) for update in updates]
            await asyncio.gather(*logged, *published)
        self.state.apply(changes, logged[-1].result().offset + 1)

    async def _send(self, producer: AIOKafkaProducer, update: Update) -> "asyncio.Future[object]":
        value = None if isinstance(update, Removal) else self._encode(update)
        headers = [(REVISION_HEADER, b"%d" % update.revision)]
        sent: asyncio.Future[object] = await producer.send(
            self._role.summaries, value, update.entity_id.encode(), headers=headers
        )
        return sent

    async def roll_segments(self) -> None:
        """Kafka never compacts a partition's newest segment, and starts a new one only when something is appended."""
        async with self._transaction() as producer:
            guards.leave_marker(producer, self._role.changelog, self.number)
            for number in range(self.number, self._role.summary_partitions, self._role.partitions):
                guards.leave_marker(producer, self._role.summaries, number)

    @asynccontextmanager
    async def _transaction(self) -> AsyncIterator[AIOKafkaProducer]:
        if not (self.open and self._producer):
            raise KafkaError(f"partition {self.number} waits for a recovery")
        try:
            async with asyncio.timeout(_TIMEOUT):
                await self._producer.begin_transaction()
                yield self._producer
                await self._producer.commit_transaction()
        except BaseException as error:
            self.open = False
            if isinstance(error, Exception) and (cause := guards.failure_of(self._producer)):
                raise cause from None
            raise

    async def close(self) -> None:
        async with self.lock:
            self.open = False
            producer, self._producer = self._producer, None
        if producer:
            with suppress(KafkaError, TimeoutError):
                await asyncio.wait_for(producer.stop(), 2)
