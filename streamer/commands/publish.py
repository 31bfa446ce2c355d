"""`streamer publish`."""

from pathlib import Path

import click

from streamer.commands.options import with_settings
from streamer.commands.summarize import FILE, dry_run_option
from streamer.files.preview import preview
from streamer.intake import Intake
from streamer.kafka.publishing import publish_events
from streamer.output import messages, progress
from streamer.settings import InputSettings, KafkaSettings, Settings


@click.command()
@click.argument("files", nargs=-1, required=True, type=FILE)
@dry_run_option
@with_settings(KafkaSettings, InputSettings)
def publish(settings: Settings, files: tuple[Path, ...], dry_run: bool) -> None:
    """Send the reviews in FILES (or - for standard input) to the reviews topic."""
    if dry_run:
        preview(files, settings, ids_optional=True)
        return
    intake = Intake(files, settings, ids_optional=True)
    with progress() as bars:
        count = publish_events(settings, bars.track(intake.through(lambda event: event), description="Publishing"))
    intake.finish()
    messages.print(f"Published {count:,} events to {settings.reviews_topic}.")
