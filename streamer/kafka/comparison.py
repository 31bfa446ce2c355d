"""Which summaries differ between two topics."""

from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from streamer.kafka.reading import updates
from streamer.settings import Settings
from streamer_agents.database import Database
from streamer_agents.events import Event, Summary

# These tell the two generations apart, whatever they say about an entity.
_LABELS = {"revision", "model", "method"}


class Comparison(Event):
    entity_id: str
    differs: list[str]
    live: str | None
    replayed: str | None


def compare(settings: Settings, shadow: str) -> Iterator[Comparison]:
    """One for each entity that has a summary in either."""
    with TemporaryDirectory(prefix="streamer-") as directory, closing(Database(Path(directory), 1)) as last:
        for side, topic in (b"L", settings.summaries_topic), (b"R", shadow):
            read = updates(settings, topic)
            while batch := list(islice(read, 1024)):
                found = {
                    each.entity_id: each.model_dump_json() if isinstance(each, Summary) else None for each in batch
                }
                last.write(
                    {side + entity.encode(): value.encode() if value else None for entity, value in found.items()}
                )
        for key, live in last.scan(b"L"):
            yield _compared(key[1:].decode(), live, last.get(b"R" + key[1:]))
        for key, replayed in last.scan(b"R"):
            if not last.get(b"L" + key[1:]):
                yield _compared(key[1:].decode(), None, replayed)


def _compared(entity_id: str, *sides: bytes | None) -> Comparison:
    live, replayed = (dict(Summary.model_validate_json(side)) if side else {} for side in sides)
    differs = [name for name in live if name not in _LABELS and live[name] != replayed[name]] if replayed else []
    if not (live and replayed):
        differs = ["only live" if live else "only replayed"]
    return Comparison(entity_id=entity_id, differs=differs, live=live.get("text"), replayed=replayed.get("text"))
