"""`streamer erase`."""

from contextlib import closing
from pathlib import Path

import click

from streamer.commands.confirming import confirm, yes_option
from streamer.commands.options import with_settings
from streamer.kafka import clients
from streamer.kafka.generations import Names, read_control
from streamer.kafka.progress import members
from streamer.kafka.publishing import sending
from streamer.kafka.replay import drop
from streamer.output import messages
from streamer.settings import KafkaSettings, Settings
from streamer_agents.database import StateError
from streamer_agents.events import Deletion, validate
from streamer_agents.records import Record, erasure
from streamer_agents.state import State
from streamer_agents.store import store


@click.command()
@click.option("--entity", required=True, help="The entity's id")
@click.option("--review", help="The review's id; without it, all of the entity's reviews")
@click.option("--state", "directory", type=Path, help="Erase from this directory of `streamer run`, not from Kafka")
@yes_option
@with_settings(KafkaSettings)
def erase(settings: Settings, entity: str, review: str | None, directory: Path | None, yes: bool) -> None:
    """Remove a review or an entity from every copy that Streamer has made. No replay brings it back."""
    ids = validate(Deletion, {"entity_id": entity, "review_id": entity if review is None else review})
    marker = erasure(str(ids.entity_id), None if review is None else ids.review_id)
    what = f"This erases {'every review' if review is None else f'review {review}'} of {entity} for good"
    if directory:
        _from_directory(directory, marker, what, yes)
    else:
        _from_kafka(settings, marker, what, yes)


def _from_directory(directory: Path, marker: Record, what: str, yes: bool) -> None:
    if not (directory / "CURRENT").is_file():
        raise StateError(f"{directory} is not a directory of `streamer run`: for workers, leave --state out")
    confirm(f"{what}, from {directory}.", yes)
    with closing(State(directory)) as state:
        stored = store(state, [(0, marker)])
        state.apply(stored.changes, state.checkpoint, sync=True)
        state.database.scrub()
    found = "Erased. The next `streamer run` prints the new summary."
    messages.print(found if stored.changed else "No such review was stored; if it comes, it is refused.")


def _from_kafka(settings: Settings, marker: Record, what: str, yes: bool) -> None:
    control = read_control(settings)
    with clients.admin(settings) as admin:
        # Nobody would apply the erasure to a generation without workers, so it would keep its copy.
        idle = [
            number
            for number, generation in control.generations.items()
            if number != control.live.generation and generation.seeded
            if not members(admin, Names(settings, number).group)
        ]
    confirm(what + "".join(f", and drops generation {number}, which has no workers" for number in idle) + ".", yes)
    with sending(settings) as sender:
        for number, generation in control.generations.items():
            sender.send_tagged(Names(settings, number).tagged, generation.partitions, marker)
    for number in idle:
        drop(settings, number)
    messages.print(
        "Sent. Running workers refresh the summary at once, and the other copies go within their --erasure-days. "
        f"The {settings.reviews_topic} topic is yours to clear."
    )
