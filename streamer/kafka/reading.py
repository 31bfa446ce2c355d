"""Reading a topic outside any consumer group."""

import time
from collections.abc import Iterator, Mapping

from kafka import KafkaConsumer, TopicPartition
from kafka.consumer.fetcher import ConsumerRecord

from streamer import wire
from streamer.kafka import clients
from streamer.settings import Settings
from streamer_agents.events import Update


class Reader:
    """Committed records only, from the start or from the given offsets by partition."""

    def __init__(self, consumer: KafkaConsumer, topic: str, start: Mapping[int, int] | None = None) -> None:
        self._consumer = consumer
        self._partitions = [TopicPartition(topic, number) for number in consumer.partitions_for_topic(topic) or ()]
        if not self._partitions:
            raise clients.BrokerError(f"there is no topic {topic}: a worker creates it, so start `streamer worker`")
        consumer.assign(self._partitions)
        for tp, first in consumer.beginning_offsets(self._partitions).items():
            consumer.seek(tp, max(first, (start or {}).get(tp.partition, 0)))

    def poll(self, seconds: float = 0.2) -> list[ConsumerRecord]:
        return [record for found in self._consumer.poll(timeout_ms=seconds * 1000).values() for record in found]

    def to_end(self) -> Iterator[ConsumerRecord]:
        """Up to at least where the topic ends now."""
        ends = self._consumer.end_offsets(self._partitions)
        while any(self._consumer.position(tp) < end for tp, end in ends.items()):
            yield from self.poll()


def records(
    settings: Settings, topic: str, start: Mapping[int, int] | None = None, *, follow: bool = False
) -> Iterator[ConsumerRecord]:
    with clients.consumer(settings) as consumer:
        while follow and not consumer.partitions_for_topic(topic):
            time.sleep(0.5)
        reader = Reader(consumer, topic, start)
        yield from reader.to_end()
        while follow:
            yield from reader.poll()


def updates(settings: Settings, topic: str, *, follow: bool = False) -> Iterator[Update]:
    decode = wire.summary_decoder(settings)
    return (wire.update_of(record, decode) for record in records(settings, topic, follow=follow))
