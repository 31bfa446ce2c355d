"""Where records go on Kafka, and the headers that they carry."""

from collections.abc import Iterator

from aiokafka.partitioner import murmur2

from streamer_agents.records import Record

TIME_HEADER = "streamer-time"
"""On input: microseconds since 1970, in place of the record's timestamp, which has only milliseconds."""
REVISION_HEADER = "revision"


def routed(record: Record, partitions: int) -> Iterator[tuple[bytes | None, bytes, int]]:
    """The key, value and partition of each copy of a record in the tagged topic. Part of the stored format."""
    value = record.model_dump_json().encode()
    if record.entity_id is None:
        yield from ((None, value, partition) for partition in range(partitions))
    else:
        key = record.entity_id.encode()
        yield key, value, (murmur2(key) & 0x7FFFFFFF) % partitions
