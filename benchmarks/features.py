"""Tagging against encoding, and the extractive methods against Coop, on one thread.

python -m benchmarks.features DATA/stream.jsonl.xz
"""

import json
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import median

import torch

from streamer.files import read_reviews
from streamer_models.composer import Composer
from streamer_models.contract import WINDOW, Method, Source, Window
from streamer_models.features import Tagger

_BATCH, _BATCHES = 256, 12
_ENTITIES = 24


def measure(path: Path) -> dict[str, float]:
    """Ratios of processor time. Each is on target at 1 or more."""
    torch.set_num_threads(1)
    reviews = [review for review in read_reviews([path]) if review.text]
    coop, tagger = Composer(), Tagger()
    spread = reviews[:: max(1, len(reviews) // (_BATCH * _BATCHES))]
    ratios = []
    for start in range(0, len(spread), _BATCH):
        batch = spread[start : start + _BATCH]
        texts, domains = [review.text or "" for review in batch], [review.domain for review in batch]
        ratios.append(_seconds(partial(coop.encode, texts)) / _seconds(partial(tagger.tag, texts, domains)))
    results = {"encoding / tagging": median(ratios)}

    entities = defaultdict(list)
    for review in reviews:
        entities[review.entity_id].append(review)
    for size in (8, WINDOW):
        windows = []
        for own in [own[-size:] for own in entities.values() if len(own) >= size][:_ENTITIES]:
            latents = coop.encode([review.text or "" for review in own])
            pairs = zip(own, latents, strict=True)
            windows.append(Window([Source(r.review_id, r.text or "", r.rating, latent) for r, latent in pairs]))
        methods: list[Method] = ["kmeans", "refresh"]
        for method in methods if windows else ():
            results[f"coop / {method}, {size} reviews"] = _refresh_ratio(coop, Composer(method=method), windows)
    return results


def _refresh_ratio(coop: Composer, other: Composer, windows: Sequence[Window]) -> float:
    """One review has just arrived, and both methods have read the rest before, as in a running worker."""
    ratios = []
    for window in windows:
        seconds = []
        for mark, composer in enumerate((coop, other)):
            composer.compose([window])
            *older, newest = window.sources
            unread = Source(newest.review_id, f"{newest.text} {time.time_ns()}{mark}", newest.rating, newest.latent)
            seconds.append(_seconds(partial(composer.compose, [Window([*older, unread])])))
        ratios.append(seconds[0] / seconds[1])
    return median(ratios)


def _seconds(work: Callable[[], object]) -> float:
    start = time.thread_time()
    work()
    return time.thread_time() - start


if __name__ == "__main__":
    print(json.dumps({name: round(ratio, 2) for name, ratio in measure(Path(sys.argv[1])).items()}, indent=2))
