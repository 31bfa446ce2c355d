"""The embedded steps as an entity and a file grow."""

import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.rig import Figure, seconds, streamer
from benchmarks.workload import repeated
from streamer.loading import load_models
from streamer.settings import Settings
from streamer.summarizer import scratch_processor
from streamer_agents.embedded import Processor
from streamer_agents.events import Review
from streamer_agents.records import Record
from streamer_agents.store import store
from streamer_agents.tag import tag


def entity_size(reviews: Sequence[Review], rounds: int) -> Iterator[Figure]:
    """Both entities end in the same reviews, and take turns to go first, so that neither gains from a cache."""
    models = load_models(Settings())
    with scratch_processor(models) as small, scratch_processor(models) as large:
        tagged = tag(models, [small.stamp(review) for review in repeated(reviews, 200, entity="e")])
        for processor, size in (small, 200), (large, 100_000):
            for start in range(0, size, 200):
                age = {"posted_at": None, "first_received": 0} if start else {}
                _store(
                    processor,
                    [each.model_copy(update=age | {"review_id": f"{start}/{each.review_id}"}) for each in tagged],
                )
        for number, review in enumerate(repeated(reviews, 20 * rounds, start=200, entity="e")):
            order = (small, large) if number % 2 else (large, small)
            record = tag(models, [small.stamp(review)])
            storing = {each: seconds(partial(_store, each, record), time.thread_time) for each in order}
            yield "storing a review, 100,000 / 200 reviews", storing[large] / storing[small]
            for each in order:
                each.add([each.stamp(review.model_copy(update={"rating": 1 + number % 5, "title": str(id(each))}))])
            refreshing = {
                each: seconds(partial(list, each.refresh(everything=True)), time.thread_time) for each in order
            }
            yield "refresh, 100,000 / 200 reviews", refreshing[large] / refreshing[small]
            yield "refresh of 200 reviews from RocksDB, ms", 1000 * refreshing[small]


def _store(processor: Processor, records: list[Record]) -> None:
    processor.state.apply(store(processor.state, ((0, record) for record in records)).changes, 0)


def summarize_growth(reviews: Sequence[Review]) -> Iterator[Figure]:
    """Less the time to start, which would flatter the ratio."""
    with TemporaryDirectory() as directory:
        times = {}
        for size in 1, 2_000, 20_000:
            path = Path(directory, f"{size}.jsonl")
            path.write_text("".join(review.model_dump_json() + "\n" for review in repeated(reviews[:2_000], size)))
            times[size] = seconds(partial(streamer, "summarize", path))
    yield "summarize, 10 times the reviews", (times[20_000] - times[1]) / (times[2_000] - times[1])
    yield "summarize, reviews a second", 20_000 / (times[20_000] - times[1])
    yield "summarize, seconds to start", times[1]
