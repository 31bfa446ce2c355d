"""`streamer demo`."""

import asyncio
import logging
import sys
import time
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from importlib.resources import files
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from streamer.commands.options import with_settings
from streamer.loading import load_models, worker_models
from streamer.logs import log_as_json
from streamer.output import emit, messages
from streamer.settings import Settings, SummarySettings
from streamer.summarizer import scratch_processor
from streamer_agents.events import Review, Update

_PAUSE = 4

Show = Callable[[Update], None]


@click.command()
@click.option("--kafka", is_flag=True, help="Go through a local Apache Kafka and a Faust worker; needs Java 17")
@click.option("--page/--no-page", default=None, help="Open the live page, and stay [default: in a terminal]")
@with_settings(SummarySettings)
def demo(given: Settings, kafka: bool, page: bool | None) -> None:
    """Stream the bundled, model-written sample a month at a time, and show the summaries changing."""
    from streamer.http.server import serve_page

    # Only these, so that the variables of a real deployment never point the demo at its cluster or its state.
    settings = Settings.of(**{name: getattr(given, name) for name in SummarySettings.model_fields}, debounce=0.3)
    watched = sys.stdout.isatty() if page is None else page
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        shown = stack.enter_context(serve_page(settings)) if watched else None
        if shown:
            messages.print(f"The live page is at {shown.url}")
            webbrowser.open(shown.url)

        def show(update: Update) -> None:
            emit(update)
            if shown:
                shown.show(update)

        (_through_kafka if kafka else _embedded)(settings, _months(_PAUSE if watched else 0), show)
        if shown:
            click.pause(f"That was the sample. The page stays at {shown.url} until you press a key.", err=True)


def _months(pause: float) -> Iterator[list[Review]]:
    sample = map(Review.model_validate_json, files("streamer").joinpath("sample.jsonl").read_bytes().splitlines())
    for month, found in groupby(sample, lambda review: f"{review.updated_at or review.posted_at:%B %Y}"):
        events = list(found)
        messages.rule(f"{month}: {len(events)} model-written events")
        yield events
        time.sleep(pause)


def _embedded(settings: Settings, months: Iterator[list[Review]], show: Show) -> None:
    with scratch_processor(load_models(settings)) as processor:
        for events in months:
            processor.add([processor.stamp(event) for event in events])
            for update in processor.refresh(everything=True):
                show(update)


def _through_kafka(settings: Settings, months: Iterator[list[Review]], show: Show) -> None:
    from streamer import wire
    from streamer.kafka import clients
    from streamer.kafka.broker import KAFKA_VERSION, LocalBroker, free_port
    from streamer.kafka.generations import Names
    from streamer.kafka.progress import wait_until_caught_up
    from streamer.kafka.publishing import publish_events
    from streamer.kafka.reading import Reader
    from streamer.serving import Server

    def stream() -> None:
        with clients.consumer(settings) as consumer:
            summaries, decode = Reader(consumer, settings.summaries_topic), wire.summary_decoder(settings)
            for events in months:
                publish_events(settings, events)
                wait_until_caught_up(Names(settings, 0), epoch=0)
                for record in summaries.to_end():
                    show(wire.update_of(record, decode))

    log_as_json(logging.WARNING)
    with TemporaryDirectory(prefix="streamer-") as directory:
        broker = LocalBroker(Path(directory, "kafka"), free_port())
        messages.print(f"Starting Apache Kafka {KAFKA_VERSION} on {broker.address}, and a worker...")
        with broker, worker_models(settings) as models:
            settings = settings.model_copy(update={"broker": broker.address, "partitions": 2})
            if not asyncio.run(Server(settings, models, Path(directory, "worker")).serve(stream)):
                raise KeyboardInterrupt
