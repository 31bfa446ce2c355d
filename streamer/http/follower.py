"""Fills the catalog from the summaries topic, which holds every worker's entities."""

import logging
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from kafka.consumer.fetcher import ConsumerRecord

from streamer import wire
from streamer.http.catalog import Catalog
from streamer.kafka import clients
from streamer.kafka.reading import Reader
from streamer.settings import Settings
from streamer_agents.events import BadEventError, Summary, Update
from streamer_models.errors import StreamerError

log = logging.getLogger(__name__)

_BATCH, _RETRY_SECONDS = 256, 1


def follow(settings: Settings, catalog: Catalog) -> None:
    """Until the catalog closes. Through an outage, readers get what it last held."""
    offsets: dict[int, int] = {}
    while not catalog.closed.is_set():
        try:
            _follow(settings, catalog, offsets)
        except Exception as error:  # whatever it was, the API must not go stale for good
            log.warning("the HTTP API is not following summaries: %s", _cause(error))
            catalog.closed.wait(_RETRY_SECONDS)
            catalog.apply(())


def _cause(error: Exception) -> str:
    return str(error) if isinstance(error, StreamerError) else type(error).__name__


def _follow(settings: Settings, catalog: Catalog, offsets: dict[int, int]) -> None:
    decode = wire.summary_decoder(settings)

    def take(records: list[ConsumerRecord]) -> None:
        catalog.apply(list(_readable(records, decode)))
        offsets.update({record.partition: record.offset + 1 for record in records})

    with clients.consumer(settings) as consumer:
        reader = Reader(consumer, settings.summaries_topic, offsets)
        backlog = reader.to_end()
        while not catalog.closed.is_set() and (batch := list(islice(backlog, _BATCH))):
            take(batch)
        catalog.loaded.set()
        while not catalog.closed.is_set():
            take(reader.poll(1))


def _readable(records: Iterable[ConsumerRecord], decode: Callable[[bytes], Summary]) -> Iterator[Update]:
    for record in records:
        try:
            yield wire.update_of(record, decode)
        except BadEventError:
            log.warning("%s:%d:%d is not a summary of ours", record.topic, record.partition, record.offset)
