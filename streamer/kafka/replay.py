"""Builds a new generation beside the live one, and moves the live output between generations."""

from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from kafka import KafkaAdminClient, OffsetAndMetadata, TopicPartition
from kafka.errors import NoError, UnknownTopicOrPartitionError

from streamer.kafka import clients
from streamer.kafka.generations import Control, Generation, GenerationError, Live, Names, read_control, write_control
from streamer.kafka.progress import Offsets, members, offsets, position
from streamer.kafka.publishing import sending
from streamer.kafka.reading import records
from streamer.kafka.roles import changelog_is_intact
from streamer.kafka.topics import generation_topics, partition_count, provision, topic_id
from streamer.settings import Settings
from streamer_agents.records import Record, microseconds
from streamer_agents.state import State

Start = Literal["stored", "start"] | int | datetime
"""Where to read the input from. The stored reviews are always copied, since the input may have expired."""

_UNANALYSED = {"analysis": "", "mentions": (), "alerts": (), "latent": b"", "replayed": True}


@dataclass(frozen=True)
class Plan:
    source: Generation
    number: int
    input_offsets: Offsets
    tagged_offsets: Offsets
    stored: int
    """Changelog records, which is at least the number of reviews."""
    events: int


def plan(settings: Settings, start: Start) -> Plan:
    control = read_control(settings)
    source = control.get(control.live.generation)
    names = Names(settings, source.number)
    with clients.admin(settings) as admin:
        # In the order of the flow, so that a review which moves on meanwhile is seen twice, and never missed.
        read = position(admin, names.group, settings.reviews_topic)
        tagged = position(admin, names.group, names.tagged)
        intact = changelog_is_intact(admin, names, source)
        if start == "stored" and (not intact or tagged.damaged):
            raise GenerationError("the stored reviews are incomplete, so read the input again: add --from start")
        asked = read.starts if start == "start" else dict.fromkeys(read.ends, start) if isinstance(start, int) else {}
        if isinstance(start, datetime):
            found = offsets(admin, settings.reviews_topic, microseconds(start) // 1000)
            asked = {number: offset for number, offset in found.items() if offset >= 0}
        stored = position(admin, names.group, names.changelog).lag if intact else 0
    # Never later than the live generation has read, or what lies between would be skipped.
    begins = {
        p: max(first, min(read.committed.get(p, 0), asked.get(p, read.ends[p]))) for p, first in read.starts.items()
    }
    events = sum(read.ends[p] - begin for p, begin in begins.items())
    return Plan(source, control.next_number, begins, {} if tagged.damaged else tagged.committed, stored, events)


def seed(settings: Settings, planned: Plan, setup: str, advance: Callable[[int], None]) -> Generation:
    """Until this returns the generation is not `seeded`, and no worker serves it."""
    names, partitions = Names(settings, planned.number), planned.source.partitions
    with clients.admin(settings) as admin:
        provision(admin, settings, generation_topics(names, partitions, shadow=True))
        changelog_id = topic_id(admin, names.changelog)
        generation = Generation(
            number=planned.number, setup=setup, partitions=partitions, changelog_id=changelog_id, seeded=False
        )
        write_control(settings, generation)
        _set_input_offsets(admin, names, planned.input_offsets)
        has_tagged = partition_count(admin, Names(settings, planned.source.number).tagged)
    with sending(settings) as sender:
        for record in _stored(settings, planned, bool(has_tagged), advance):
            sender.send_tagged(names.tagged, partitions, record.model_copy(update=_UNANALYSED))
    generation = generation.model_copy(update={"seeded": True})
    write_control(settings, generation)
    return generation


def _set_input_offsets(admin: KafkaAdminClient, names: Names, begins: Offsets) -> None:
    topic = names.settings.reviews_topic
    wanted = {TopicPartition(topic, number): OffsetAndMetadata(offset, "", -1) for number, offset in begins.items()}
    if failed := set(admin.alter_group_offsets(names.group, wanted).values()) - {NoError}:
        raise clients.BrokerError(f"Kafka refused the offsets of group {names.group}: {failed.pop().__name__}")


def _stored(settings: Settings, planned: Plan, has_tagged: bool, advance: Callable[[int], None]) -> Iterator[Record]:
    """Through RocksDB, so that the text of a review that has since been deleted is not copied again."""
    names = Names(settings, planned.source.number)
    if planned.stored:
        with TemporaryDirectory(prefix="streamer-") as directory, closing(State(Path(directory))) as state:
            logged = records(settings, names.changelog)
            while batch := list(islice(logged, 2048)):
                state.apply({record.key: record.value for record in batch}, 0)
                advance(len(batch))
            yield from state.records()
    for record in records(settings, names.tagged, planned.tagged_offsets) if has_tagged else ():
        yield Record.parse(record.value)


def check_can_take_over(settings: Settings, control: Control, target: Generation) -> None:
    if target.number == control.live.generation:
        raise GenerationError(f"generation {target.number} is live already")
    names = Names(settings, target.number)
    with clients.admin(settings) as admin:
        if position(admin, names.group, settings.reviews_topic).expired:
            raise GenerationError(f"input expired before generation {target.number} read it: start a new replay")
        current = members(admin, Names(settings, control.live.generation).group)
        if current and not any(each["setup"] == target.setup for each in current) and not members(admin, names.group):
            raise GenerationError(
                f"no running worker has the models and settings of generation {target.number}, so summaries would "
                "stop: start such workers, which join it by themselves, then run `streamer replay cut-over`"
            )


def make_live(settings: Settings, number: int) -> None:
    was = read_control(settings).live
    write_control(settings, Live(generation=number, epoch=was.epoch + 1, previous=was.generation))


def drop(settings: Settings, number: int) -> None:
    names, control = Names(settings, number), read_control(settings)
    if number not in control.generations or number == control.live.generation:
        raise GenerationError(f"generation {number} is live or unknown: `streamer status` lists those there are")
    with clients.admin(settings) as admin:
        if members(admin, names.group):
            raise GenerationError(f"generation {number} still has workers: stop them first")
        for topic in names.tagged, names.changelog, names.shadow:
            with suppress(UnknownTopicOrPartitionError):
                admin.delete_topics([topic])
        admin.delete_groups([names.group])
    write_control(settings, number)
