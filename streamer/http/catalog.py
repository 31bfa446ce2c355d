"""Every entity's newest summary, on disk so that memory does not grow with their number."""

import shutil
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from threading import Event, Lock

from pydantic_core import to_json

from streamer_agents.database import Database
from streamer_agents.events import Removal, Update

_FORMAT = 1
_SUMMARY, _REVISION = b"s", b"r"


@dataclass(frozen=True, slots=True)
class Change:
    entity_id: str
    removed: bool
    body: bytes


class Catalog:
    """One thread writes, any reads. It lasts one run: an older copy could have missed a tombstone that has expired."""

    def __init__(self, directory: Path, erasure_days: float, changed: Callable[[list[Change]], object]) -> None:
        Database(directory, _FORMAT).close()  # refuses a directory that another process is serving from
        shutil.rmtree(directory)
        self._database, self._erasure_days, self._changed = Database(directory, _FORMAT), erasure_days, changed
        self._writing = Lock()
        self.loaded, self.closed = Event(), Event()

    def apply(self, updates: Iterable[Update]) -> None:
        """Drops stale and repeated revisions. Call it now and then even with none, for erasure's sake."""
        with self._writing:
            if self.closed.is_set():
                return
            writes: dict[bytes, bytes | None] = {}
            changes = []
            for update in updates:
                entity = update.entity_id.encode()
                held = writes.get(_REVISION + entity) or self._database.get(_REVISION + entity)
                if held is None or update.revision > int(held):
                    changes.append(change := Change(update.entity_id, isinstance(update, Removal), to_json(update)))
                    writes[_REVISION + entity] = b"%d" % update.revision
                    writes[_SUMMARY + entity] = None if change.removed else change.body
            if changes:
                self._database.write(writes)
                self._changed(changes)
            if self._database.scrub_due(self._erasure_days):
                self._database.scrub()

    def get(self, entity_id: str) -> bytes | None:
        return self._database.get(_SUMMARY + _encoded(entity_id))

    def page(self, prefix: str, after: str, limit: int) -> tuple[list[bytes], str | None]:
        """In the order of the ids' bytes, with the id to go on after if there are more."""
        first = _SUMMARY + _encoded(prefix)
        found = self._database.page(first, limit + 1, max(first, _SUMMARY + _encoded(after) + b"\0"))
        last = found[limit - 1][0].removeprefix(_SUMMARY).decode() if len(found) > limit else None
        return [body for _, body in found[:limit]], last

    def close(self) -> None:
        with self._writing:
            self.closed.set()
            self._database.close()
        shutil.rmtree(self._database.path, ignore_errors=True)


def _encoded(text: str) -> bytes:
    return text.encode(errors="surrogatepass")
