"""The fast encoder and searches against their plain float32 forms, on one thread."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from statistics import median

import torch

from benchmarks.rig import Figure, seconds
from streamer_agents.events import Review
from streamer_models.autoencoder.encoder import Encoder
from streamer_models.autoencoder.folder import Model, load_model
from streamer_models.composer import Composer
from streamer_models.contract import WINDOW, Source, Window
from streamer_models.coop.reference import reference_summary
from streamer_models.text.cleaning import clean

_BATCH, _BACKLOG = 256, 12
_seconds = partial(seconds, clock=time.thread_time)


def measure(reviews: Sequence[Review], rounds: int) -> Iterator[Figure]:
    """Ratios of processor time, and some plain times.

    Each round takes new entities and empties the caches, so every refresh reads its eight afresh.
    A refresh leaves out encoding, which is done once per review as it arrives. Both encoders get the same pieces.
    """
    torch.set_num_threads(1)
    entities = defaultdict(list)
    for review in reviews:
        entities[review.entity_id].append(review)
    texts = [review.text or "" for own in entities.values() for review in own]
    eights = [own[-8:] for own in entities.values() if len(own) >= 8]
    model, coop, exact = load_model(), Composer(), Composer(method="coop-exact")
    encoder = Encoder(model.network)
    coop.encode(texts[:_BATCH])
    for composer in (coop, exact):  # as in a worker that has been running: tables built, common words known
        composer.compose([_window(coop, own[:8]) for own in list(entities.values())[: 48 if composer is coop else 1]])
    for number in range(rounds):
        backlog = [_window(coop, own) for own in eights[number :: max(rounds, len(eights) // _BACKLOG)][:_BACKLOG]]
        first = backlog[number * 5 % len(backlog)]
        plain = _seconds(partial(reference_summary, model, [clean(source.text) for source in first.sources]))
        yield "reference search, s", plain
        alone = median(_refresh(coop, [first]) for _ in range(3))
        yield "refresh of 8 reviews, ms", 1000 * alone
        yield "refresh of 8 reviews", plain / alone
        yield "refresh of 8 reviews in a backlog", plain / median(_refresh(coop, backlog) for _ in range(3))
        yield "coop-exact", plain / _refresh(exact, [first])
        batch = texts[number :: max(rounds, len(texts) // _BATCH)][:_BATCH]
        rows = [model.tokenizer.row(clean(text)) for text in batch]
        yield "encoding", _seconds(partial(_plain_encode, model, rows)) / _seconds(partial(encoder.encode, rows))
        yield "raw reviews encoded a second", len(batch) / _seconds(partial(coop.encode, batch))
    for own in [own for own in entities.values() if len(own) > WINDOW][:rounds]:
        older, newer = _window(coop, own[-WINDOW - 1 : -1]), _window(coop, own[-WINDOW:])
        yield "refresh of 100 unread reviews, ms", 1000 * _refresh(coop, [older])
        yield "refresh of 100 reviews with one new, ms", 1000 * _seconds(partial(coop.compose, [newer]))


def _window(composer: Composer, reviews: Sequence[Review]) -> Window:
    pairs = zip(reviews, composer.encode([review.text or "" for review in reviews]), strict=True)
    return Window([Source(review.review_id, review.text or "", review.rating, latent) for review, latent in pairs])


def _refresh(composer: Composer, windows: Sequence[Window]) -> float:
    composer.forget()
    return _seconds(partial(composer.compose, windows)) / len(windows)


@torch.inference_mode()
def _plain_encode(model: Model, rows: Sequence[Sequence[int]]) -> None:
    for start in range(0, len(rows), 64):
        model.network.posterior(rows[start : start + 64])
