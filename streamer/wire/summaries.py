"""The values of the summaries topic."""

from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from typing import TYPE_CHECKING

import fastavro
from pydantic_core import to_json

from streamer.settings import KafkaSettings
from streamer.wire.payloads import Payloads, frame
from streamer.wire.registry import Registry
from streamer.wire.schemas import avro_schema, json_schema
from streamer_agents.events import Removal, Summary, Update, validate

if TYPE_CHECKING:
    from kafka.consumer.fetcher import ConsumerRecord


def summary_encoder(settings: KafkaSettings) -> Callable[[Summary], bytes]:
    """Registers the schema now, so that encoding cannot fail later."""
    subject = f"{settings.summaries_topic}-value"
    if settings.summary_format == "json":
        return to_json
    if settings.summary_format == "json-schema":
        schema_id = Registry(settings).register(subject, "JSON", json_schema(Summary))
        return lambda summary: frame(schema_id, to_json(summary))
    schema_id = Registry(settings).register(subject, "AVRO", avro_schema(Summary))
    schema = fastavro.parse_schema(avro_schema(Summary))

    def encode(summary: Summary) -> bytes:
        body = BytesIO()
        fastavro.schemaless_writer(body, schema, summary.model_dump())
        return frame(schema_id, body.getvalue())

    return encode


def summary_decoder(settings: KafkaSettings) -> Callable[[bytes], Summary]:
    """Reads all three formats, since a topic holds two for a while after a switch. Raises `BadEventError`."""
    payloads = Payloads(settings.model_copy(update={"avro_schema": None}))

    def decode(value: bytes) -> Summary:
        with suppress(ValueError):
            return Summary.model_validate_json(value)
        return validate(Summary, payloads.read(value))

    return decode


def update_of(record: "ConsumerRecord", decode: Callable[[bytes], Summary]) -> Update:
    """Raises `BadEventError` for a record that no worker wrote."""
    from streamer_agents.routing import REVISION_HEADER  # it loads aiokafka, which reading files does not need

    if record.value is not None:
        return decode(record.value)
    return validate(Removal, {"entity_id": record.key, "revision": dict(record.headers).get(REVISION_HEADER)})
