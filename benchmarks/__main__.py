"""python -m benchmarks REVIEWS [PART...]"""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from benchmarks import features, interfaces, state, streaming, summaries
from benchmarks.rig import Figure
from streamer.files import read_reviews
from streamer.kafka.broker import LocalBroker, free_port

_PARTS = "models features entity summarize ingest latency replay recovery memory files commands http"


@click.command()
@click.argument("path", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("parts", nargs=-1, type=click.Choice(_PARTS.split()))
@click.option("--rounds", default=5, show_default=True)
def benchmark(path: Path, parts: tuple[str, ...], rounds: int) -> None:
    """Print each measure's median and range on the real reviews in PATH. All parts take about an hour."""
    reviews = [review for review in read_reviews([path]) if review.text]
    with ExitStack() as stack:

        @cache
        def broker() -> str:
            directory = Path(stack.enter_context(TemporaryDirectory()))
            return stack.enter_context(LocalBroker(directory, free_port())).address

        measures: dict[str, Callable[[], Iterable[Figure]]] = {
            "models": lambda: summaries.measure(reviews, rounds),
            "features": lambda: features.measure(reviews),
            "entity": lambda: state.entity_size(reviews, rounds),
            "summarize": lambda: state.summarize_growth(reviews),
            "ingest": lambda: streaming.ingest(reviews, rounds, broker()),
            "latency": lambda: streaming.latency(reviews, rounds, broker()),
            "replay": lambda: streaming.replay_growth(reviews, broker()),
            "recovery": lambda: streaming.recovery(reviews, broker()),
            "memory": lambda: streaming.memory(reviews, broker()),
            "files": lambda: interfaces.files(reviews),
            "commands": lambda: interfaces.commands(reviews),
            "http": lambda: interfaces.http(reviews, broker()),
        }
        print("| Measure | Median | Range |\n|---|---|---|")
        for part in parts or _PARTS.split():
            seen = defaultdict(list)
            for name, value in measures[part]():
                seen[name].append(value)
            for name, values in seen.items():
                spread = f"{min(values):,.2f} to {max(values):,.2f} in {len(values)}" if len(values) > 1 else ""
                print(f"| {name} | {median(values):,.2f} | {spread} |", flush=True)


benchmark()
