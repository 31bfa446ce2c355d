"""One partition's entities in RocksDB: the changelogged records and marks, and what is derived from them.

Keys are a letter and NUL-separated parts. Ids cannot hold NUL.

    r entity review               Record    changelogged; an empty part is a marker's wildcard
    m entity                      Mark      changelogged
    t entity                      Tally
    i review entity               entity    finds the entity of a tombstone that names none
    w entity age review           review    reviews with words, newest first
    a entity alert age review     review
    d entity age review           date      newest first
"""

from collections.abc import Iterator, Mapping
from datetime import datetime
from pathlib import Path

from streamer_agents.database import Database
from streamer_agents.records import FOREVER, Mark, Record, microseconds
from streamer_agents.tally import Tally

FORMAT = 1
_CHECKPOINT = b"checkpoint"

Changes = dict[bytes, bytes]
"""Changelog records by key."""


def _key(*parts: str) -> bytes:
    return "\0".join(parts).encode()


def _age(position: int) -> str:
    return f"{FOREVER - position:016x}"


def record_key(entity_id: str | None, review_id: str | None) -> bytes:
    return _key("r", entity_id or "", review_id or "")


def mark_key(entity_id: str) -> bytes:
    return _key("m", entity_id)


def indexes(record: Record) -> dict[bytes, bytes]:
    entity, review = record.entity_id or "", record.review_id or ""
    age, named = _age(record.position), review.encode()
    found = {_key("a", entity, alert, age, review): named for alert in record.alerts}
    found[_key("i", review, entity)] = entity.encode()
    if record.text or record.title:
        found[_key("w", entity, age, review)] = named
    if date := max(filter(None, (record.posted_at, record.updated_at)), default=None):
        found[_key("d", entity, _age(microseconds(date)), review)] = date.isoformat().encode()
    return found


class State:
    def __init__(self, path: Path) -> None:
        self.database = Database(path, FORMAT)

    @property
    def checkpoint(self) -> int:
        """The log position up to which changes have been applied."""
        return int(self.database.get(_CHECKPOINT) or 0)

    def apply(self, changes: Mapping[bytes, bytes], checkpoint: int, *, sync: bool = False) -> None:
        """The only way in, for live writes and recovery alike, so what is derived cannot drift."""
        batch: dict[bytes, bytes | None] = {**changes, _CHECKPOINT: b"%d" % checkpoint}
        tallies: dict[str, Tally] = {}
        for key, value in changes.items():
            if not key.startswith(b"r"):
                continue
            for stored, sign in (self.database.get(key), -1), (value, 1):
                if stored is None or (record := Record.parse(stored)).deleted:
                    continue
                entity = record.entity_id or ""
                if entity not in tallies:
                    tallies[entity] = self.tally(entity)
                tallies[entity].count(record, sign)
                batch.update(indexes(record) if sign > 0 else dict.fromkeys(indexes(record)))
        batch.update({_key("t", entity): tally.dump() for entity, tally in tallies.items()})
        self.database.write(batch, sync=sync)

    def close(self) -> None:
        self.database.close()

    def record(self, entity_id: str | None, review_id: str | None) -> Record | None:
        stored = self.database.get(record_key(entity_id, review_id))
        return Record.parse(stored) if stored else None

    def records(self, entity_id: str | None = None) -> Iterator[Record]:
        """Reviews and markers, of one entity or of all."""
        prefix = record_key(entity_id, None) if entity_id else _key("r", "")
        return (Record.parse(stored) for _, stored in self.database.scan(prefix))

    def entities_with(self, review_id: str) -> list[str]:
        return [entity.decode() for _, entity in self.database.scan(_key("i", review_id, ""))]

    def mark(self, entity_id: str) -> Mark:
        stored = self.database.get(mark_key(entity_id))
        return Mark.parse(stored) if stored else Mark()

    def marks(self) -> Iterator[tuple[str, Mark]]:
        prefix = mark_key("")
        for key, stored in self.database.scan(prefix):
            yield key.removeprefix(prefix).decode(), Mark.parse(stored)

    def tally(self, entity_id: str) -> Tally:
        return Tally(self.database.get(_key("t", entity_id)))

    def _first(self, limit: int, kind: str, *parts: str) -> list[str]:
        return [value.decode() for _, value in self.database.page(_key(kind, *parts, ""), limit)]

    def newest(self, entity_id: str, limit: int) -> list[Record]:
        """The newest reviews that have words, newest first."""
        return [record for review in self._first(limit, "w", entity_id) if (record := self.record(entity_id, review))]

    def raising(self, entity_id: str, alert: str, limit: int) -> list[str]:
        return self._first(limit, "a", entity_id, alert)

    def as_of(self, entity_id: str) -> datetime | None:
        return next(map(datetime.fromisoformat, self._first(1, "d", entity_id)), None)
