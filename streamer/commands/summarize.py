"""`streamer summarize`."""

from itertools import islice
from pathlib import Path

import click

from streamer.commands.options import with_settings
from streamer.files.preview import preview
from streamer.intake import Intake
from streamer.loading import load_models
from streamer.output import emit, progress
from streamer.settings import InputSettings, Settings, SummarySettings
from streamer.summarizer import scratch_processor
from streamer_agents.embedded import BATCH
from streamer_agents.events import Summary

FILE = click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)
dry_run_option = click.option("--dry-run", is_flag=True, help="Only show the mapping and the rows that it rejects")


@click.command()
@click.argument("files", nargs=-1, required=True, type=FILE)
@dry_run_option
@with_settings(SummarySettings, InputSettings)
def summarize(settings: Settings, files: tuple[Path, ...], dry_run: bool) -> None:
    """Print one summary per entity in FILES. Review ids are optional."""
    if dry_run:
        preview(files, settings, ids_optional=True)
        return
    intake = Intake(files, settings, ids_optional=True)
    with scratch_processor(load_models(settings)) as processor, progress() as bars:
        records = iter(bars.track(intake.through(processor.stamp), description="Reading reviews"))
        while batch := list(islice(records, BATCH)):
            processor.add(batch)
        for update in bars.track(processor.refresh(everything=True), processor.pending, description="Summarising"):
            if isinstance(update, Summary):
                emit(update)
    intake.finish()
