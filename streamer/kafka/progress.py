"""How far a generation has come, from its committed offsets."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from kafka import KafkaAdminClient, TopicPartition
from kafka.admin import OffsetSpec
from kafka.errors import CoordinatorLoadInProgressError, CoordinatorNotAvailableError, NotCoordinatorError
from pydantic_core import from_json

from streamer.kafka import clients
from streamer.kafka.generations import Names
from streamer.kafka.topics import partition_count

Offsets = dict[int, int]


@dataclass(frozen=True)
class Position:
    """A group's place in a topic, by partition."""

    starts: Offsets
    committed: Offsets
    ends: Offsets
    notes: dict[int, dict[str, int]]

    def short_of(self, ends: Offsets) -> int:
        return sum(max(0, end - max(self.starts[p], self.committed.get(p, 0))) for p, end in ends.items())

    @property
    def lag(self) -> int:
        return self.short_of(self.ends)

    @property
    def expired(self) -> int:
        """Records that Kafka deleted before the group had read them."""
        return sum(max(0, self.starts[p] - offset) for p, offset in self.committed.items())

    @property
    def damaged(self) -> bool:
        """Unread records expired, or the topic was created anew."""
        return bool(self.expired) or any(offset > self.ends[p] for p, offset in self.committed.items())

    @property
    def pending(self) -> int:
        return sum(note["pending"] for note in self.notes.values())


def offsets(admin: KafkaAdminClient, topic: str, at: OffsetSpec | int) -> Offsets:
    """`at` may be a time in milliseconds; a partition with nothing that late gives -1."""
    specs = {TopicPartition(topic, number): at for number in range(partition_count(admin, topic))}
    found = admin.list_partition_offsets(specs, isolation_level="read_committed") if specs else {}
    return {tp.partition: each.offset for tp, each in found.items()}


def _from_coordinator(ask: Callable[[list[str]], dict[str, Any]], group: str) -> Any:
    """A cluster elects group coordinators on first use, and loads them after a restart."""
    for _ in range(100):
        with suppress(CoordinatorNotAvailableError, CoordinatorLoadInProgressError, NotCoordinatorError):
            return ask([group])[group]
        time.sleep(0.2)
    return ask([group])[group]


def position(admin: KafkaAdminClient, group: str, topic: str) -> Position:
    found = _from_coordinator(admin.list_group_offsets, group).items()
    commits = {tp.partition: commit for tp, commit in found if tp.topic == topic and commit.offset >= 0}
    ends = offsets(admin, topic, OffsetSpec.LATEST)
    return Position(
        starts=offsets(admin, topic, OffsetSpec.EARLIEST),
        committed={number: commit.offset for number, commit in commits.items() if number in ends},
        ends=ends,
        notes={number: from_json(commit.metadata) for number, commit in commits.items() if commit.metadata},
    )


def members(admin: KafkaAdminClient, group: str) -> list[dict[str, str]]:
    """Each worker's host, and the model and setup that it gives in its client id."""
    found = []
    for member in _from_coordinator(admin.describe_groups, group)["members"]:
        _, model, setup = f"..{member['client_id']}".rsplit(".", 2)
        found.append({"host": member["client_host"].lstrip("/"), "model": model, "setup": setup})
    return found


def wait_until_caught_up(
    names: Names, epoch: int | None = None, report: Callable[[str, int], None] = lambda stage, left: None
) -> None:
    """Returns once all that is in the input now is stored, and with `epoch`, once it is also summarised."""
    with clients.admin(names.settings) as admin:
        for stage, topic in ("Tagging", names.settings.reviews_topic), ("Storing", names.tagged):
            ends = offsets(admin, topic, OffsetSpec.LATEST)
            while left := position(admin, names.group, topic).short_of(ends):
                report(stage, left)
                time.sleep(0.2)
        # Each partition in turn, since under steady traffic they may never all be idle together.
        waiting = set() if epoch is None else set(ends)
        while waiting:
            found = position(admin, names.group, names.tagged)
            waiting -= {p for p, note in found.notes.items() if note["epoch"] == epoch and not note["pending"]}
            report("Summarising", found.pending)
            time.sleep(0.2 * bool(waiting))
