"""From input records to what the tag agent sends."""

from collections.abc import Sequence

from aiokafka import ConsumerRecord

from streamer_agents.events import MAX_EVENT_BYTES, BadEventError, DeadLetter, Decode
from streamer_agents.models import Models
from streamer_agents.records import Record, stamped
from streamer_agents.routing import TIME_HEADER
from streamer_agents.tag import tag

_KEPT_KEY_BYTES = 4096


def enter(models: Models, decode: Decode, sources: Sequence[ConsumerRecord]) -> tuple[list[Record], list[DeadLetter]]:
    records, letters = [], []
    for source in sources:
        try:
            if (size := len(source.key or b"") + len(source.value or b"")) > MAX_EVENT_BYTES:
                raise BadEventError(f"the event has {size:,} bytes, and the limit is {MAX_EVENT_BYTES:,}")
            if event := decode(source.key, source.value):
                records.append(stamped(event, _received(source)))
        except BadEventError as error:
            letters.append(_dead_letter(source, str(error)))
    return tag(models, records), letters


def _received(source: ConsumerRecord) -> int:
    precise = dict(source.headers).get(TIME_HEADER) or b""
    return int(precise) if precise.isdigit() and len(precise) <= 18 else int(source.timestamp) * 1000


def _dead_letter(source: ConsumerRecord, cause: str) -> DeadLetter:
    key, value = source.key and source.key[:_KEPT_KEY_BYTES], source.value and source.value[:MAX_EVENT_BYTES]
    return DeadLetter(
        cause=cause[:1000],
        topic=source.topic,
        partition=source.partition,
        offset=source.offset,
        timestamp=_received(source),
        key=key,
        value=value,
        truncated=(key, value) != (source.key, source.value),
    )
