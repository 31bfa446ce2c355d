"""Prepares the cluster and the disk for a worker, and tells it which generation to serve."""

import logging
import shutil
from pathlib import Path

from kafka import KafkaAdminClient
from kafka.admin import OffsetSpec

from streamer.kafka import clients
from streamer.kafka.generations import Control, Generation, GenerationError, Names, read_control, write_control
from streamer.kafka.progress import offsets, position
from streamer.kafka.topics import generation_topics, partition_count, provision, shared_topics, topic_id
from streamer.settings import Settings
from streamer_agents.worker.role import Role

log = logging.getLogger(__name__)

_REBUILD = "rebuild it with `streamer replay --from start --cut-over`"


def enrol(settings: Settings, setup: str) -> None:
    """Once per process. The first worker starts generation 0; one with new settings makes them the live ones."""
    with clients.admin(settings) as admin:
        provision(admin, settings, shared_topics(settings))
        control = read_control(settings)
        if not control.generations:
            names = Names(settings, 0)
            partitions = partition_count(admin, names.tagged) or settings.partitions
            provision(admin, settings, generation_topics(names, partitions, shadow=False))
            changelog_id = topic_id(admin, names.changelog)
            write_control(settings, Generation(number=0, setup=setup, partitions=partitions, changelog_id=changelog_id))
        elif settings.generation is None:
            generation = served(settings, control, setup)
            if generation.setup != setup:
                write_control(settings, generation.model_copy(update={"setup": setup}))


def served(settings: Settings, control: Control, setup: str) -> Generation:
    return control.get(control.serving(setup) if settings.generation is None else settings.generation)


def take_role(settings: Settings, control: Control, generation: Generation, directory: Path) -> Role:
    names, live = Names(settings, generation.number), generation.number == control.live.generation
    summaries = settings.summaries_topic if live else names.shadow
    with clients.admin(settings) as admin:
        _check_intact(admin, names, generation)
        provision(admin, settings, generation_topics(names, generation.partitions, shadow=not live))
        if expired := position(admin, names.group, settings.reviews_topic).expired:
            log.error("%d records expired from %s before they were read", expired, settings.reviews_topic)
        summary_partitions = partition_count(admin, summaries)
    # The directory is named for the changelog, so that the state of two can never mix. Others miss deletions.
    for other in directory.glob("changelog-*"):
        if other.name != f"changelog-{generation.changelog_id}":
            shutil.rmtree(other)
    return Role(
        group=names.group,
        reviews=settings.reviews_topic,
        tagged=names.tagged,
        changelog=names.changelog,
        summaries=summaries,
        dead_letters=settings.dead_letters_topic,
        partitions=generation.partitions,
        summary_partitions=summary_partitions,
        epoch=control.live.epoch,
        writers=(names.group, f"{settings.app}-live") if live else (names.group,),
        directory=directory / f"changelog-{generation.changelog_id}",
    )


def changelog_is_intact(admin: KafkaAdminClient, names: Names, generation: Generation) -> bool:
    """Compaction leaves a log's start at 0, so a later start means that records were deleted."""
    starts = offsets(admin, names.changelog, OffsetSpec.EARLIEST)
    return bool(starts) and not any(starts.values()) and topic_id(admin, names.changelog) == generation.changelog_id


def _check_intact(admin: KafkaAdminClient, names: Names, generation: Generation) -> None:
    if not changelog_is_intact(admin, names, generation):
        raise GenerationError(f"topic {names.changelog}, which held the reviews, was deleted or cut short: {_REBUILD}")
    if not partition_count(admin, names.tagged) or position(admin, names.group, names.tagged).damaged:
        raise GenerationError(f"topic {names.tagged} lost reviews before they were stored: {_REBUILD}")
