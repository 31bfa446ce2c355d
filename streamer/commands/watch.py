"""`streamer watch`."""

from contextlib import suppress

import click

from streamer.commands.options import with_settings
from streamer.kafka.reading import updates
from streamer.output import emit
from streamer.settings import KafkaSettings, Settings


@click.command()
@click.option("--entity", "entities", multiple=True, help="Only this entity; may be repeated")
@click.option("--follow/--no-follow", default=True, show_default=True, help="Wait for more at the end of the topic")
@with_settings(KafkaSettings)
def watch(settings: Settings, entities: tuple[str, ...], follow: bool) -> None:
    """Print the summaries topic from its start, and then each update as it comes."""
    with suppress(KeyboardInterrupt):
        for update in updates(settings, settings.summaries_topic, follow=follow):
            if not entities or update.entity_id in entities:
                emit(update)
