"""The refresh agent's work on one batch of due entities."""

import asyncio
import time
from collections.abc import Collection, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice

from streamer_agents.events import Update
from streamer_agents.models import Models
from streamer_agents.records import Record
from streamer_agents.refresh import Draft, Edition, draft, settle, write
from streamer_agents.store import outdated, retagged
from streamer_agents.tag import tag
from streamer_agents.worker import metrics
from streamer_agents.worker.partition import Partition

LANES = 2
"""Refresh agents, each with its own partitions. The composer works for one while the other waits for Kafka."""
BATCH, _READ_AHEAD = 12, 64
BACKLOG = 512
"""With more unread records than this, a summary would be stale at once, so refreshes wait up to BACKLOG_WAIT."""
BACKLOG_WAIT = 60.0

Due = dict[Partition, list[str]]


def take_due(partitions: Collection[Partition], lag: int) -> Due:
    hold = BACKLOG_WAIT if lag > BACKLOG else None
    due = {each: each.debouncer.take(time.monotonic(), -(-BATCH // len(partitions)), hold=hold) for each in partitions}
    for partition, entities in due.items():
        partition.refreshing, partition.progress_at = len(entities), time.time()
    return {partition: entities for partition, entities in due.items() if entities}


class Refresher:
    """A partition can be revoked at any await. Its entities then stay pending, for the next owner."""

    def __init__(self, models: Models, edition: Edition) -> None:
        self._models, self._edition = models, edition
        self._inference = ThreadPoolExecutor(LANES + 1, "refreshing")
        self._reading: Future[None] | None = None

    def read_ahead(self, records: Iterable[Record], lag: int) -> None:
        """During their debounce, or a busy entity's refresh would hold up others while it read a hundred reviews.

        Whatever is skipped here, or fails, is left to the refresh.
        """
        if lag <= BACKLOG and (self._reading is None or self._reading.done()):
            texts = list(islice((record.words for record in records if record.latent), _READ_AHEAD))
            self._reading = self._inference.submit(self._models.composer.read_ahead, texts)

    async def retag(self, due: Due) -> None:
        """Redo what other models made, so that vectors of two models are never averaged."""
        for partition, entities in due.items():
            for entity_id in entities:
                batches = outdated(partition.state, entity_id, self._models.analysis)
                while partition.open and (records := next(batches, None)):
                    tagged = await asyncio.wrap_future(self._inference.submit(tag, self._models, records))
                    async with partition.lock:
                        if partition.open:
                            await partition.commit(retagged(partition.state, records, tagged))
                    for waiting in due:
                        waiting.progress_at = time.time()

    async def summarise(self, due: Due) -> None:
        drafts = {each: [draft(each.state, entity_id) for entity_id in due[each]] for each in due if each.open}
        together = [drafted for found in drafts.values() for drafted in found]
        updates = await asyncio.wrap_future(self._inference.submit(write, self._models, together))
        written = {update.entity_id: update for update in updates}
        await asyncio.gather(*(self._publish(partition, found, written) for partition, found in drafts.items()))

    async def _publish(self, partition: Partition, drafts: list[Draft], written: dict[str, Update]) -> None:
        async with partition.lock:
            if not partition.open:
                return
            settled = [settle(partition.state, self._edition, each, written[each.entity_id]) for each in drafts]
            updates = [update for update, _ in settled if update]
            await partition.commit({key: mark for _, marks in settled for key, mark in marks.items()}, updates)
        metrics.REFRESHES.inc(len(drafts))
        metrics.PUBLISHED.inc(len(updates))
