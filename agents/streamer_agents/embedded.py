"""The three steps in one process, on one RocksDB directory."""

import math
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from streamer_agents.debounce import Debouncer
from streamer_agents.events import Input, Update
from streamer_agents.models import Models
from streamer_agents.records import Record, now, stamped
from streamer_agents.refresh import Edition, draft, settle, write
from streamer_agents.state import State
from streamer_agents.store import outdated, retagged, store
from streamer_agents.tag import tag

BATCH = 512
REFRESH_BATCH = 32


class Processor:
    """The checkpoint is a sequence that stands in for Kafka's offsets and timestamps.

    It is kept at or above the clock, so that an undated deletion outranks the dates before it, as it does on Kafka.
    """

    def __init__(self, models: Models, directory: Path, debouncer: Debouncer[str], *, durable: bool = True) -> None:
        self.state = State(directory)
        self._models, self._debouncer, self._durable = models, debouncer, durable
        self._edition = Edition(models.setup)
        self._sequence = self.state.checkpoint
        debouncer.when_idle(
            entity for entity, mark in self.state.marks() if mark.pending or mark.edition != self._edition.name
        )

    @property
    def pending(self) -> int:
        return len(self._debouncer)

    def stamp(self, event: Input) -> Record:
        self._sequence = max(self._sequence + 1, now())
        return stamped(event, self._sequence)

    def add(self, records: Sequence[Record]) -> None:
        """On disk when this returns."""
        if not records:
            return
        # Offset 0 leaves the count of changes to each entity's mark, which is stored with its records.
        stored = store(self.state, ((0, record) for record in tag(self._models, records)))
        self.state.apply(stored.changes, self._sequence, sync=self._durable)
        for entity_id in sorted(stored.changed):
            self._debouncer.touch(entity_id, time.monotonic(), urgent=entity_id in stored.urgent)

    def refresh(self, *, everything: bool = False) -> Iterator[Update]:
        """The updates that are due. One stays pending until the caller comes back for the next."""
        deadline = math.inf if everything else time.monotonic()
        while entities := self._debouncer.take(deadline, REFRESH_BATCH):
            try:
                yield from self._refresh(entities)
            finally:
                self._debouncer.when_idle(entity for entity in entities if self.state.mark(entity).pending)

    def _refresh(self, entities: list[str]) -> Iterator[Update]:
        for entity_id in entities:
            for records in outdated(self.state, entity_id, self._models.analysis):
                self.state.apply(retagged(self.state, records, tag(self._models, records)), self._sequence)
        drafts = [draft(self.state, entity_id) for entity_id in entities]
        for drafted, update in zip(drafts, write(self._models, drafts), strict=True):
            event, _ = settle(self.state, self._edition, drafted, update)
            if event:
                yield event
            # Settled again, since the caller may have added reviews while it held the event.
            self.state.apply(settle(self.state, self._edition, drafted, update)[1], self._sequence)

    def scrub_if_due(self, erasure_days: float) -> None:
        if self.state.database.scrub_due(erasure_days):
            self.state.database.scrub()

    def close(self) -> None:
        self.state.close()
