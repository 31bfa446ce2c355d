"""Tagging against encoding, and every method against `coop`, on one thread."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import get_args

import torch

from benchmarks.rig import Figure, seconds
from streamer_agents.events import Review
from streamer_models.composer import Composer
from streamer_models.contract import WINDOW, Method, Source, Window
from streamer_models.features import Tagger

_BATCH, _BATCHES = 256, 12
_ENTITIES = 12
_busy = partial(seconds, clock=time.process_time)


def measure(reviews: Sequence[Review]) -> Iterator[Figure]:
    """Ratios of processor time. Tagging, `kmeans` and `refresh` are on target at 1 or more."""
    torch.set_num_threads(1)
    composers = {method: Composer(method=method) for method in get_args(Method)}
    yield from _tagging(reviews, composers["coop"])
    entities = defaultdict(list)
    for review in reviews:
        entities[review.entity_id].append(review)
    for size in (8, WINDOW):
        for own in [own[-size:] for own in entities.values() if len(own) >= size][:_ENTITIES]:
            pairs = zip(own, composers["coop"].encode([review.text or "" for review in own]), strict=True)
            window = Window([Source(r.review_id, r.text or "", r.rating, latent) for r, latent in pairs])
            times = {method: _refresh(composer, window) for method, composer in composers.items()}
            coop = times.pop("coop")
            yield from ((f"coop / {method}, {size} reviews", coop / other) for method, other in times.items())


def _tagging(reviews: Sequence[Review], composer: Composer) -> Iterator[Figure]:
    spread, tagger = reviews[:: max(1, len(reviews) // (_BATCH * _BATCHES))], Tagger()
    tagger.tag([review.text or "" for review in reviews[1::10]], [review.domain for review in reviews[1::10]])
    composer.encode(["Tables are built on first use."])
    for start in range(0, len(spread), _BATCH):
        batch = spread[start : start + _BATCH]
        texts, domains = [review.text or "" for review in batch], [review.domain for review in batch]
        yield "encoding / tagging", _busy(partial(composer.encode, texts)) / _busy(partial(tagger.tag, texts, domains))


def _refresh(composer: Composer, window: Window) -> float:
    """The words are known, as in a running worker, but every review must be read afresh."""
    composer.compose([window])
    composer.forget()
    return _busy(partial(composer.compose, [window]))
