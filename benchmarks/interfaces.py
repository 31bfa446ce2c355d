"""Seconds through each interface, for a small input and a large one."""

import json
import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import quote
from urllib.request import urlopen

import openpyxl
import pyarrow
import pyarrow.csv
import pyarrow.parquet
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

from benchmarks.rig import Figure, Site, seconds, streamer
from streamer import Summarizer
from streamer.files import read_reviews
from streamer.kafka.generations import Names
from streamer.kafka.progress import wait_until_caught_up
from streamer.kafka.publishing import publish_events
from streamer_agents.events import Review

SIZES = 1_000, 20_000
_COLUMNS = {"review_id", "entity_id", "text", "rating", "posted_at", "domain"}


def _save(reviews: Sequence[Review], path: Path) -> Path:
    rows = [review.model_dump(mode="json", include=_COLUMNS) for review in reviews]
    match path.suffix:
        case ".jsonl":
            path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        case ".json":
            path.write_text(json.dumps(rows))
        case ".csv":
            pyarrow.csv.write_csv(pyarrow.Table.from_pylist(rows), path)
        case ".parquet":
            pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), path)
        case ".xlsx":
            book = openpyxl.Workbook(write_only=True)
            sheet = book.create_sheet()
            for row in [list(rows[0]), *(row.values() for row in rows)]:
                sheet.append([ILLEGAL_CHARACTERS_RE.sub("", cell) if isinstance(cell, str) else cell for cell in row])
            book.save(path)
    return path


def _whole_entities(reviews: Sequence[Review], size: int) -> list[Review]:
    """At most 100 rated reviews of each, so that the small input has several, and enough to train on."""
    grouped: dict[str, list[Review]] = {}
    for review in filter(lambda review: review.rating is not None, reviews):
        grouped.setdefault(review.entity_id, []).append(review)
    return [review for own in grouped.values() for review in own[:100]][:size]


def files(reviews: Sequence[Review]) -> Iterator[Figure]:
    with TemporaryDirectory() as directory:
        for suffix in "jsonl", "json", "csv", "parquet", "xlsx":
            for size in SIZES:
                path = _save(reviews[:size], Path(directory, f"reviews.{suffix}"))
                yield f"read {suffix}, {size:,} reviews, s", seconds(partial(list, read_reviews([path])))


def commands(reviews: Sequence[Review]) -> Iterator[Figure]:
    """The command line's times include its start; the Python API's leave out loading the models."""
    yield "--help, s", seconds(partial(streamer, "--help"))
    summarizer = Summarizer()
    summarizer.summarize(reviews[-200:])
    for size in SIZES:
        chosen = _whole_entities(reviews, size)
        yield f"Summarizer.summarize, {len(chosen):,} reviews, s", seconds(partial(summarizer.summarize, chosen))
        with TemporaryDirectory() as directory:
            path, out = _save(chosen, Path(directory, "reviews.jsonl")), Path(directory, "out")
            for name, flags in {
                "summarize": [],
                "summarize --method kmeans": [],
                "summarize --method refresh": [],
                "tag --features general": [],
                "train features": ["--features", "general", "--out", out.with_suffix(".toml")],
                "train sentiment --epochs 1": ["--out", out.with_suffix(".sentiment")],
                "train refresh --epochs 1": ["--out", out.with_suffix(".refresh")],
                "train autoencoder --steps 10": ["--out", out],
            }.items():
                yield f"{name}, {len(chosen):,} reviews, s", seconds(partial(streamer, *name.split(), path, *flags))


def http(reviews: Sequence[Review], broker: str) -> Iterator[Figure]:
    """One client, with a new connection for each request. Every entity has three reviews."""

    def milliseconds(url: str) -> float:
        start = time.perf_counter()
        with urlopen(url) as response:
            response.read()
        return 1000 * (time.perf_counter() - start)

    for entities in 50, 5_000:
        site = Site(broker)
        named = [each.model_copy(update={"entity_id": f"e{n // 3}"}) for n, each in enumerate(reviews[: 3 * entities])]
        publish_events(site.settings, named)
        with site.worker() as worker:
            worker.wait_for("/readyz")
            wait_until_caught_up(Names(site.settings, 0), epoch=0)
            worker.wait_for("/v1/summaries")
            for name, route in ("one summary", "/{}"), ("a page of 50", "?after={}"):
                urls = [f"{worker.url}/v1/summaries{route.format(quote(f'e{n % 10}'))}" for n in range(200)]
                yield f"HTTP, {name} among {entities:,}, ms", median(map(milliseconds, urls))
