"""Creates the topics that are missing, and refuses those that would lose or keep what they must not."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from kafka import KafkaAdminClient
from kafka.admin import ConfigResource, ConfigResourceType
from kafka.errors import TopicAlreadyExistsError

from streamer.kafka.generations import Names, control_topic
from streamer.settings import Settings
from streamer_models.errors import StreamerError

_LARGEST_RECORD = 1_000_000


class TopicError(StreamerError):
    """An existing topic does not fit."""


@dataclass(frozen=True)
class Topic:
    """`limits` are times that an existing topic may undercut. The input topic is the platform's, and has no policy."""

    name: str
    policy: str | None = None
    limits: Mapping[str, int] = field(default_factory=dict)
    partitions: int | None = None
    compression: str = "producer"
    """Workers send plain records, which every client can read, and leave the broker to compress the bulky topics."""


def _limits(settings: Settings, limit: str) -> dict[str, int]:
    """A quarter of the deadline each for a segment to close, for the append that closes it, and for its contents."""
    quarter = int(settings.erasure_days * 86_400_000 / 4)
    return {limit: quarter} | ({"segment.ms": quarter} if limit == "retention.ms" else {})


def shared_topics(settings: Settings) -> list[Topic]:
    return [
        Topic(settings.reviews_topic),
        Topic(settings.summaries_topic, "compact", _limits(settings, "max.compaction.lag.ms")),
        Topic(settings.dead_letters_topic, "delete", _limits(settings, "retention.ms")),
        Topic(control_topic(settings), "compact", partitions=1),
    ]


def generation_topics(names: Names, partitions: int, *, shadow: bool) -> list[Topic]:
    compacted, expiring = _limits(names.settings, "max.compaction.lag.ms"), _limits(names.settings, "retention.ms")
    return [
        Topic(names.tagged, "delete", expiring, partitions, "lz4"),
        Topic(names.changelog, "compact", compacted, partitions, "lz4"),
        *([Topic(names.shadow, "compact,delete", compacted | expiring)] if shadow else []),
    ]


def partition_count(admin: KafkaAdminClient, topic: str) -> int:
    """0 when there is no such topic."""
    return len(admin.describe_topics([topic])[0]["partitions"]) if topic in admin.list_topics() else 0


def topic_id(admin: KafkaAdminClient, topic: str) -> str:
    return str(admin.describe_topics([topic])[0]["topic_id"])


def provision(admin: KafkaAdminClient, settings: Settings, topics: list[Topic]) -> None:
    replicas = settings.replicas or min(3, len(admin.describe_cluster()["brokers"]))
    existing = set(admin.list_topics())
    for topic in topics:
        if topic.name in existing:
            continue
        configs = {"cleanup.policy": topic.policy or "delete", "compression.type": topic.compression, **topic.limits}
        wanted = {
            "num_partitions": topic.partitions or settings.partitions,
            "replication_factor": replicas,
            "configs": {name: str(value) for name, value in (configs | _durability(replicas)).items()},
        }
        with suppress(TopicAlreadyExistsError):  # workers that start together race here
            admin.create_topics({topic.name: wanted})
    admin.wait_for_topics([topic.name for topic in topics], timeout_ms=30_000)
    for topic in topics:
        if topic.policy:
            _check(admin, topic, replicas)


def _durability(replicas: int) -> dict[str, object]:
    return {"min.insync.replicas": min(2, max(1, replicas - 1)), "unclean.leader.election.enable": "false"}


def _check(admin: KafkaAdminClient, topic: Topic, replicas: int) -> None:
    partitions = admin.describe_topics([topic.name])[0]["partitions"]
    if topic.partitions and len(partitions) != topic.partitions:
        raise TopicError(
            f"topic {topic.name} has {len(partitions)} partitions and needs {topic.partitions}: "
            "delete it if it is empty, or rebuild the state with `streamer replay --cut-over`"
        )
    if (copies := min(len(each["replica_nodes"]) for each in partitions)) < replicas:
        raise TopicError(
            f"topic {topic.name} has {copies} replicas and needs {replicas}: "
            f"add them with kafka-reassign-partitions.sh, or accept the risk with --replicas {copies}"
        )
    described = admin.describe_configs([ConfigResource(ConfigResourceType.TOPIC, topic.name)], config_filter="all")
    found = {name: config["value"] for name, config in described["topic"][topic.name].items()}
    wrong: dict[str, object] = {name: most for name, most in topic.limits.items() if not 0 < int(found[name]) <= most}
    if set(found["cleanup.policy"].split(",")) != set(str(topic.policy).split(",")):
        wrong["cleanup.policy"] = f"[{topic.policy}]"
    if int(found["max.message.bytes"]) < _LARGEST_RECORD:
        wrong["max.message.bytes"] = _LARGEST_RECORD
    safe = _durability(replicas)
    if int(found["min.insync.replicas"]) < int(str(safe["min.insync.replicas"])):
        wrong["min.insync.replicas"] = safe["min.insync.replicas"]
    if found["unclean.leader.election.enable"] == "true":
        wrong["unclean.leader.election.enable"] = "false"
    if wrong:
        raise TopicError(
            f"topic {topic.name} has {', '.join(f'{name}={found[name]}' for name in wrong)}: mend it with "
            f"kafka-configs.sh --bootstrap-server HOST:PORT --alter --topic {topic.name} "
            f"--add-config '{','.join(f'{name}={value}' for name, value in wrong.items())}'"
        )
