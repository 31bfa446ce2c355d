"""The Faust table of reviews.

Faust subscribes to its changelog, assigns each partition with the tagged one of the same number, and places standbys.
The RocksDB side is `State`, since Faust's own store has no prefix scan and is written ahead of the changelog.
"""

import asyncio
import shutil
import time
from typing import Any

import faust
from aiokafka.errors import KafkaError
from faust.types import TP
from pydantic_core import to_json

from streamer_agents.refresh import Edition
from streamer_agents.state import State
from streamer_agents.worker.guards import Batch
from streamer_agents.worker.partition import Partition
from streamer_agents.worker.role import Options, Role


class ReviewTable(faust.Table[bytes, bytes]):
    def __init__(self, app: faust.App, role: Role, options: Options, edition: Edition, **kwargs: Any) -> None:
        changelog = app.topic(role.changelog, acks=False, allow_empty=True)
        super().__init__(app, name="reviews", changelog_topic=changelog, **kwargs)
        self._app, self._role, self._options, self._edition = app, role, options, edition
        self.batch_limits = {role.reviews: 6144, role.tagged: 2048, role.changelog: 4096}
        self.owned: dict[int, Partition] = {}
        self._states: dict[int, State] = {}
        self._scrubbing = asyncio.Lock()
        self._resumed = False

    async def take_over(self, actives: set[int], kept: set[int]) -> None:
        """`kept` are the active and standby partitions. Any other's files would miss deletions, so they go."""
        await self._release(kept)
        for path in self._role.directory.glob("*"):
            if path.name not in map(str, kept):
                shutil.rmtree(path)
        for number in kept - self._states.keys():
            self._states[number] = State(self._role.directory / str(number))
        self.owned = {number: Partition(number, self._states[number], self._role, self._options) for number in actives}
        await asyncio.gather(*(partition.fence(self._app) for partition in self.owned.values()))
        # Checked after fencing, or a worker that slept through a cut-over could publish over its successor.
        if not await self._options.role_holds():
            raise KafkaError("another generation has taken over")

    async def _release(self, kept: set[int]) -> None:
        self._resumed = False
        await asyncio.gather(*(partition.close() for partition in self.owned.values()))
        self.owned = {}
        async with self._scrubbing:
            for number in self._states.keys() - kept:
                self._states.pop(number).close()

    def checkpoint(self, tp: TP) -> int:
        return self._states[tp.partition].checkpoint

    def restore(self, batch: Batch) -> None:
        for tp, end in batch.ends.items():
            changes = {record.key: record.value for record in batch.records[tp.partition]}
            self._states[tp.partition].apply(changes, end)

    async def resume(self) -> None:
        """Schedule what the last owner left pending, and what was published under other settings."""
        for partition in self.owned.values():
            for count, (entity_id, mark) in enumerate(partition.state.marks()):
                if mark.pending:
                    partition.debouncer.touch(entity_id, time.monotonic(), urgent=True)
                elif mark.edition != self._edition.name:
                    partition.debouncer.when_idle([entity_id])
                if count % 4096 == 0:
                    await asyncio.sleep(0)
        self._resumed = True

    def note(self, tp: TP) -> str:
        """Committed with the tagged offset, where `streamer status` reads it."""
        if tp.topic != self._role.tagged or not self._resumed:
            return ""
        return to_json({"pending": self.owned[tp.partition].pending, "epoch": self._edition.epoch}).decode()

    async def scrub(self) -> None:
        """Have Kafka and RocksDB drop what has been overwritten, in time for the erasure deadline."""
        for number in list(self._states):
            async with self._scrubbing:
                state = self._states.get(number)
                if not (self._resumed and state and state.database.scrub_due(self._options.erasure_days)):
                    continue
                if partition := self.owned.get(number):
                    async with partition.lock:
                        await partition.roll_segments()
                await asyncio.to_thread(state.database.scrub)

    async def on_stop(self) -> None:
        await self._release(set())
