"""`streamer run`."""

from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import closing, suppress
from pathlib import Path
from queue import Empty, Queue
from threading import Thread

import click

from streamer.commands.options import with_settings
from streamer.commands.summarize import FILE
from streamer.intake import Intake
from streamer.loading import load_models
from streamer.output import emit
from streamer.settings import InputSettings, RetentionSettings, Settings, StateSettings, SummarySettings
from streamer_agents.debounce import Debouncer
from streamer_agents.embedded import BATCH, Processor
from streamer_agents.records import Record

_TICK = 0.05


@click.command()
@click.argument("file", type=FILE)
@with_settings(StateSettings, SummarySettings, InputSettings, RetentionSettings)
def run(settings: Settings, file: Path) -> None:
    """Apply the events in FILE (or - for standard input) to --state, and print the summaries that change."""
    if settings.state is None:
        raise click.UsageError("run keeps reviews between runs, so it needs --state DIR")
    intake = Intake([file], settings)
    debouncer = Debouncer[str](settings.debounce, settings.max_wait)
    with closing(Processor(load_models(settings), settings.state, debouncer)) as processor:
        for batch in _as_they_come(intake.through(processor.stamp)):
            processor.add(batch)
            processor.scrub_if_due(settings.erasure_days)
            # A file is a backlog: its entities are refreshed once, at its end.
            for update in () if file.is_file() else processor.refresh():
                emit(update)
        for update in processor.refresh(everything=True):
            emit(update)
    intake.finish()


def _as_they_come(records: Iterator[Record]) -> Iterator[list[Record]]:
    """Batches of what has arrived, and an empty one on each tick of a quiet input."""
    arrived: Queue[Record] = Queue(2 * BATCH)
    ended: Future[None] = Future()

    def read() -> None:
        try:
            for record in records:
                arrived.put(record)
            ended.set_result(None)
        except BaseException as error:
            ended.set_exception(error)

    Thread(target=read, daemon=True).start()
    while not (ended.done() and arrived.empty()):
        batch: list[Record] = []
        with suppress(Empty):
            while len(batch) < BATCH:
                batch.append(arrived.get(timeout=0.001 if batch else _TICK))
        yield batch
    ended.result()
