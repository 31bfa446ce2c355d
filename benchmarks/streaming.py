"""The worker on a local Apache Kafka, which shares the machine with it."""

import random
import signal
import subprocess
import sys
import time
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import product
from statistics import quantiles
from tempfile import TemporaryDirectory
from threading import Thread

from benchmarks.rig import Figure, Site, seconds, streamer
from benchmarks.workload import repeated
from streamer.kafka import clients
from streamer.kafka.generations import Names
from streamer.kafka.progress import members, wait_until_caught_up
from streamer.kafka.publishing import publish_events
from streamer.kafka.reading import Reader
from streamer_agents.events import Review, Summary

_EVENTS, _WARM_UP = 15_000, 2_000
_NO_REFRESH = {"debounce": 86_400, "max_wait": 86_400}


def _ingest_seconds(site: Site, reviews: Sequence[Review], workers: int) -> float:
    """The workers are frozen while the backlog is published, for less than their session timeout."""
    with ExitStack() as stack, clients.admin(site.settings) as admin:
        started = [stack.enter_context(site.worker()) for _ in range(workers)]
        started[-1].wait_for("/readyz")
        while len(members(admin, Names(site.settings, 0).group)) < workers:
            time.sleep(0.5)
        time.sleep(3)
        publish_events(site.settings, repeated(reviews, _WARM_UP, start=_EVENTS))
        site.wait_until_stored()
        for worker in started:
            worker.wait_for("/readyz")
            worker.process.send_signal(signal.SIGSTOP)
        try:
            publish_events(site.settings, repeated(reviews, _EVENTS))
        finally:
            for worker in started:
                worker.process.send_signal(signal.SIGCONT)
        return seconds(site.wait_until_stored)


def ingest(reviews: Sequence[Review], rounds: int, broker: str) -> Iterator[Figure]:
    for _ in range(min(rounds, 2)):
        site, pair = (Site(broker, session_timeout=60, standbys=0, **_NO_REFRESH) for _ in range(2))
        alone = _ingest_seconds(site, reviews, 1)
        with TemporaryDirectory() as directory:
            arguments = broker, site.settings.reviews_topic, site.settings.partitions, _EVENTS, directory
            bare = float(subprocess.check_output([sys.executable, "-m", "benchmarks.bare_faust", *map(str, arguments)]))
        yield "ingest / bare Faust", bare / alone
        yield "ingest, reviews a second", _EVENTS / alone
        yield "bare Faust, events a second", _EVENTS / bare
        yield "two workers / one", alone / _ingest_seconds(pair, reviews, 2)


def latency(reviews: Sequence[Review], rounds: int, broker: str) -> Iterator[Figure]:
    for seed, rate in product(range(min(rounds, 2)), (60, 100)):
        yield from _latency(reviews, seed, rate, broker)


def _latency(reviews: Sequence[Review], seed: int, rate: int, broker: str) -> Iterator[Figure]:
    """Zipf traffic. A review waits by design until its entity is quiet or has waited longest; the rest is delay."""
    site, rng, entities = Site(broker), random.Random(seed), 500
    chosen = rng.choices(range(entities), [1 / rank for rank in range(1, entities + 1)], k=rate * 30)
    owners = [number % entities for number in range(8 * entities)] + chosen
    events = [
        each.model_copy(update={"entity_id": f"e{n}"})
        for each, n in zip(repeated(reviews, len(owners)), owners, strict=True)
    ]
    sent: dict[str, list[float]] = defaultdict(list)

    def paced() -> Iterator[Review]:
        start = time.time()
        for number, event in enumerate(events[8 * entities :]):
            time.sleep(max(0, start + number / rate - time.time()))
            sent[event.entity_id].append(time.time())
            yield event

    with site.worker() as worker, clients.consumer(site.settings) as consumer:
        worker.wait_for("/readyz")
        publish_events(site.settings, events[: 8 * entities])
        wait_until_caught_up(Names(site.settings, 0), epoch=0)
        reader = Reader(consumer, site.settings.summaries_topic)
        deque(reader.to_end(), 0)
        Thread(target=publish_events, args=(site.settings, paced()), daemon=True).start()
        covered: dict[str, int] = defaultdict(int)
        delays: list[float] = []
        while len(delays) < len(chosen):
            for record in reader.poll():
                summary = Summary.model_validate_json(record.value)
                first, covered[summary.entity_id] = covered[summary.entity_id], summary.review_count - 8
                times = sent[summary.entity_id][first : covered[summary.entity_id]]
                delays += [time.time() - _due(times, site)] * len(times) if times else []
    for rank in 50, 99:
        yield f"delay less the debounce at {rate} reviews a second, p{rank} s", quantiles(delays, n=100)[rank - 1]


def _due(times: Sequence[float], site: Site) -> float:
    """When the first of these reviews had no more reason to wait."""
    quiet = site.settings.debounce
    pause = next(now for now, after in zip(times, [*times[1:], float("inf")], strict=True) if after - now >= quiet)
    return min(pause + quiet, times[0] + site.settings.max_wait)


def replay_growth(reviews: Sequence[Review], broker: str) -> Iterator[Figure]:
    """Less the time to start, which would flatter the ratio."""
    times = {}
    for size in 1, 2_000, 20_000:
        site = Site(broker, **_NO_REFRESH)
        with site.worker() as worker:
            worker.wait_for("/readyz")
            publish_events(site.settings, repeated(reviews[:2_000], size))
            site.wait_until_stored()
        times[size] = seconds(partial(streamer, "replay", environment=site.environment | {"STREAMER_DEBOUNCE": "1"}))
    yield "replay, 10 times the reviews", (times[20_000] - times[1]) / (times[2_000] - times[1])
    yield "replay, reviews a second", 20_000 / (times[20_000] - times[1])


def recovery(reviews: Sequence[Review], broker: str) -> Iterator[Figure]:
    """Recovery is timed from the models being loaded, so it includes joining the group."""
    site = Site(broker, **_NO_REFRESH)
    publish_events(site.settings, repeated(reviews, 100_000))
    with site.worker() as worker:
        worker.wait_for("/readyz")
        ingesting = seconds(site.wait_until_stored)
    with site.worker() as worker:
        worker.wait_for("/healthz")
        recovering = seconds(partial(worker.wait_for, "/readyz"))
    yield "ingest / recovery of 100,000 reviews", ingesting / recovering
    yield "recovery, reviews a second", 100_000 / recovering


def memory(reviews: Sequence[Review], broker: str) -> Iterator[Figure]:
    """One worker under two backlogs, which refreshes only after each: all entities, then for half a minute."""
    site = Site(broker, max_wait=_NO_REFRESH["max_wait"])
    with site.worker() as worker:
        worker.wait_for("/readyz")
        publish_events(site.settings, repeated(reviews, 100_000))
        wait_until_caught_up(Names(site.settings, 0), epoch=0)
        before = worker.peak_megabytes
        publish_events(site.settings, repeated(reviews, 900_000, start=100_000))
        site.wait_until_stored()
        time.sleep(30)
        yield "peak memory, 1,000,000 / 100,000 reviews", worker.peak_megabytes / before
        yield "peak memory at 1,000,000 reviews, MB", worker.peak_megabytes
