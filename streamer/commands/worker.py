"""`streamer worker`."""

import asyncio
import logging
from pathlib import Path

import click
from platformdirs import user_state_path

from streamer.commands.options import with_settings
from streamer.loading import worker_models
from streamer.logs import log_as_json
from streamer.settings import (
    InputSettings,
    KafkaSettings,
    RetentionSettings,
    Settings,
    StateSettings,
    SummarySettings,
    WorkerSettings,
)

log = logging.getLogger(__name__)


@click.command()
@with_settings(KafkaSettings, StateSettings, SummarySettings, InputSettings, WorkerSettings, RetentionSettings)
def worker(settings: Settings) -> None:
    """Turn the reviews topic into summaries. Start several, each with its own --state, to share the work."""
    log_as_json()
    directory = settings.state or user_state_path("streamer") / settings.app
    asyncio.run(_serve(settings.model_copy(update={"state": directory}), directory))


async def _serve(settings: Settings, directory: Path) -> None:
    from streamer.http.server import serve
    from streamer.serving import Server, alone_in

    with alone_in(directory), worker_models(settings) as models:
        server = Server(settings, models, directory)
        async with serve(settings, server) as url:
            log.info("the page, the API and the probes are at %s", url)
            await server.serve()
