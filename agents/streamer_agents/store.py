"""Step 2: work out what tagged records change. The caller makes that durable, then applies it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from streamer_agents.records import Record, merge
from streamer_agents.state import Changes, State, indexes, mark_key, record_key

_Ids = tuple[str | None, str | None]


@dataclass
class Stored:
    changes: Changes = field(default_factory=dict)
    changed: set[str] = field(default_factory=set)
    """Entities whose summaries need a refresh."""
    urgent: set[str] = field(default_factory=set)
    """Those of them that lost a review, whose words must leave without debounce."""


def store(state: State, entries: Iterable[tuple[int, Record]]) -> Stored:
    """`entries` are records with their offsets in the tagged log."""
    batch = _Batch(state)
    for offset, record in entries:
        batch.put(record, offset)
        for entity_id, review_id in list(batch.covered_by(record)):
            batch.put(record.model_copy(update={"entity_id": entity_id, "review_id": review_id}), offset)
    stored = Stored(changed=set(batch.changed_at), urgent=batch.urgent)
    for ids, record in batch.records.items():
        stored.changes[record_key(*ids)] = record.model_dump_json().encode()
    for entity_id, offset in batch.changed_at.items():
        mark = state.mark(entity_id)
        mark = mark.model_copy(update={"changed": max(offset, mark.changed + 1)})
        stored.changes[mark_key(entity_id)] = mark.model_dump_json().encode()
    return stored


class _Batch:
    """The state as it would be after the records put so far."""

    def __init__(self, state: State) -> None:
        self._state = state
        self.records: dict[_Ids, Record] = {}
        self.changed_at: dict[str, int] = {}
        self.urgent: set[str] = set()

    def _get(self, entity_id: str | None, review_id: str | None) -> Record | None:
        return self.records.get((entity_id, review_id)) or self._state.record(entity_id, review_id)

    def put(self, record: Record, offset: int) -> None:
        entity_id, review_id = record.entity_id, record.review_id
        held = self._get(entity_id, review_id)
        winner = merge(held, record) if held else record
        for wildcard in () if winner.deleted else (self._get(None, review_id), self._get(entity_id, None)):
            if wildcard:
                winner = merge(winner, wildcard.model_copy(update={"entity_id": entity_id, "review_id": review_id}))
        if winner == held:
            return
        self.records[entity_id, review_id] = winner
        # A replay also refreshes entities that it finds empty, so that it can publish their tombstones.
        if entity_id and (_shown(held) != _shown(winner) or winner.replayed):
            self.changed_at[entity_id] = offset
            if winner.deleted and _shown(held):
                self.urgent.add(entity_id)

    def covered_by(self, wildcard: Record) -> Iterator[_Ids]:
        """The reviews that a marker reaches when it names only a review, or only an entity."""
        entity_id, review_id = wildcard.entity_id, wildcard.review_id
        if review_id and not entity_id:
            yield from ((entity, review_id) for entity in self._state.entities_with(review_id))
            yield from (ids for ids in self.records if ids[0] and ids[1] == review_id)
        elif entity_id and not review_id:
            yield from ((entity_id, held.review_id) for held in self._state.records(entity_id) if not held.deleted)
            yield from (ids for ids in self.records if ids[0] == entity_id)


def _shown(record: Record | None) -> object:
    """All that a summary can see of a record."""
    return None if record is None or record.deleted else (record.content, indexes(record))


def outdated(state: State, entity_id: str, analysis: str, size: int = 256) -> Iterator[list[Record]]:
    """An entity's reviews whose tags and latents came from other models, a batch at a time."""
    if state.tally(entity_id).of("analysis").keys() <= {analysis}:
        return
    batch = []
    for record in state.records(entity_id):
        if not record.deleted and record.analysis != analysis:
            batch.append(record)
        if len(batch) == size:
            yield batch
            batch = []
    if batch:
        yield batch


def retagged(state: State, before: Iterable[Record], after: Iterable[Record]) -> Changes:
    """Replace records with their new analysis, except those that changed while the models ran."""
    return {
        record_key(old.entity_id, old.review_id): new.model_dump_json().encode()
        for old, new in zip(before, after, strict=True)
        if state.record(old.entity_id, old.review_id) == old
    }
