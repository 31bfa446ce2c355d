"""Tagging against encoding, and every method against `coop`, on one thread.

python -m benchmarks.features DATA/stream.jsonl.xz
"""

import json
import sys
import time
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import median
from typing import get_args

import torch

from benchmarks.rig import seconds
from streamer.files import read_reviews
from streamer_agents.events import Review
from streamer_models.composer import Composer
from streamer_models.contract import WINDOW, Method, Source, Window
from streamer_models.extractive.lines import read_lines
from streamer_models.features import Tagger
from streamer_models.grounding.voices import read_review

_BATCH, _BATCHES = 256, 12
_ENTITIES = 12
_busy = partial(seconds, clock=time.process_time)


def measure(path: Path) -> dict[str, float]:
    """Median ratios of processor time. Tagging, `kmeans` and `refresh` are on target at 1 or more."""
    torch.set_num_threads(1)
    reviews = [review for review in read_reviews([path]) if review.text]
    composers = {method: Composer(method=method) for method in get_args(Method)}
    results = {"encoding / tagging": _tagging(reviews, composers["coop"])}
    entities = defaultdict(list)
    for review in reviews:
        entities[review.entity_id].append(review)
    for size in (8, WINDOW):
        times = defaultdict(list)
        for own in [own[-size:] for own in entities.values() if len(own) >= size][:_ENTITIES]:
            pairs = zip(own, composers["coop"].encode([review.text or "" for review in own]), strict=True)
            window = Window([Source(r.review_id, r.text or "", r.rating, latent) for r, latent in pairs])
            for method, composer in composers.items():
                times[method].append(_refresh(composer, window))
        for method in [method for method in times if method != "coop"]:
            ratios = (coop / other for coop, other in zip(times["coop"], times[method], strict=True))
            results[f"coop / {method}, {size} reviews"] = median(ratios)
    return {name: round(ratio, 2) for name, ratio in results.items()}


def _tagging(reviews: Sequence[Review], composer: Composer) -> float:
    spread, tagger = reviews[:: max(1, len(reviews) // (_BATCH * _BATCHES))], Tagger()
    ratios = []
    for start in range(0, len(spread), _BATCH):
        batch = spread[start : start + _BATCH]
        texts, domains = [review.text or "" for review in batch], [review.domain for review in batch]
        ratios.append(_busy(partial(composer.encode, texts)) / _busy(partial(tagger.tag, texts, domains)))
    return median(ratios)


def _refresh(composer: Composer, window: Window) -> float:
    """The words are known, as in a running worker, but every review must be read afresh."""
    composer.compose([window])
    read_review.cache_clear()
    read_lines.cache_clear()
    return _busy(partial(composer.compose, [window]))


if __name__ == "__main__":
    print(json.dumps(measure(Path(sys.argv[1])), indent=2))
