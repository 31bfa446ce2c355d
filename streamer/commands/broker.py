"""`streamer broker`."""

import signal
from contextlib import suppress
from pathlib import Path

import click
from platformdirs import user_state_path

from streamer.kafka.broker import KAFKA_VERSION, LocalBroker, LocalBrokerError
from streamer.output import messages


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=9092, show_default=True)
@click.option("--data", type=click.Path(file_okay=False, path_type=Path), help="Where it keeps its topics")
def broker(port: int, data: Path | None) -> None:
    """Run a single-node Apache Kafka on 127.0.0.1, until interrupted. Needs Java 17, and Maven the first time."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), LocalBroker(data or user_state_path("streamer") / f"kafka-{port}", port) as local:
        messages.print(f"Apache Kafka {KAFKA_VERSION} is ready on {local.address}, with its data in {local.directory}")
        local.wait()
        raise LocalBrokerError(f"Kafka stopped by itself: see {local.log}")
