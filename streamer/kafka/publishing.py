"""Sending records, and knowing that they arrived."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from kafka import KafkaProducer

from streamer import wire
from streamer.kafka import clients
from streamer.kafka.topics import Topic, provision
from streamer.settings import Settings
from streamer_agents.events import Input
from streamer_agents.records import Record, now
from streamer_agents.routing import TIME_HEADER, routed

_IN_FLIGHT = 4096


class Sender:
    """Bounds what is in flight, which kafka-python does not."""

    def __init__(self, producer: KafkaProducer) -> None:
        self._producer = producer
        self._unconfirmed: list[Any] = []

    def send(self, topic: str, key: bytes | None, value: bytes | None, **options: Any) -> None:
        self._unconfirmed.append(self._producer.send(topic, value, key, **options))
        if len(self._unconfirmed) >= _IN_FLIGHT:
            self.confirm()

    def send_input(self, topic: str, key: bytes | None, value: bytes | None, received: int) -> None:
        self.send(topic, key, value, headers=[(TIME_HEADER, b"%d" % received)])

    def send_tagged(self, topic: str, partitions: int, record: Record) -> None:
        for key, value, partition in routed(record, partitions):
            self.send(topic, key, value, partition=partition)

    def confirm(self) -> None:
        self._producer.flush()
        for future in self._unconfirmed:
            future.get()
        self._unconfirmed.clear()


@contextmanager
def sending(settings: Settings) -> Iterator[Sender]:
    """The broker has everything when the block ends."""
    with clients.producer(settings) as producer:
        sender = Sender(producer)
        yield sender
        sender.confirm()


def publish_events(settings: Settings, events: Iterable[Input]) -> int:
    """Each event gets a later time than the one before, so that undated edits apply in the order given."""
    with clients.admin(settings) as admin:
        provision(admin, settings, [Topic(settings.reviews_topic)])
    count = received = 0
    with sending(settings) as sender:
        for event in events:
            count, received = count + 1, max(received + 1, now())
            sender.send_input(settings.reviews_topic, *wire.encode_input(event), received)
    return count
