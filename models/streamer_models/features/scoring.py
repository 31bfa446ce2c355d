"""Tags against people's labels. All scores are micro-averaged over (text, feature) pairs."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from streamer_models.contract import Tags
from streamer_models.features.pack import Pack
from streamer_models.features.plain import plain_gflm

Marks = NDArray[np.bool_]
"""(texts, features)"""
_THRESHOLDS = np.arange(1, 20) / 20


class Labelled(Struct):
    text: str
    features: list[str]
    implicit: list[str] = []
    explicit: list[str] | None = None
    polarity: dict[str, str] = {}


class Scores(NamedTuple):
    """None where the labels cannot give a score. GFLM's paper scores only the texts that have an implicit label."""

    tagger: str
    f1: float | None
    implicit_f1: float | None
    implicit_f1_where_implied: float | None
    sentiment_accuracy: float | None


def score_tags(labelled: Sequence[Labelled], tags: Sequence[Tags], features: Sequence[str]) -> Scores:
    """Sentiment is scored on the mentions found that are labelled positive or negative, so "neutral" is an error."""
    found = _marks([[mention.feature for mention in each.mentions] for each in tags], features)
    implied = _marks([[mention.feature for mention in each.mentions if mention.implicit] for each in tags], features)
    gold = _marks([row.implicit for row in labelled], features)
    rows = gold.any(axis=1)
    right = [
        mention.sentiment == row.polarity[mention.feature]
        for row, each in zip(labelled, tags, strict=True)
        for mention in each.mentions
        if mention.feature in features and row.polarity.get(mention.feature) in ("positive", "negative")
    ]
    return Scores(
        "default",
        _f1(found, _marks([row.features for row in labelled], features)),
        _f1(implied, gold),
        _f1(implied[rows], gold[rows]),
        round(sum(right) / len(right), 3) if right else None,
    )


def score_plain_gflm(labelled: Sequence[Labelled], pack: Pack, features: Sequence[str]) -> Iterator[Scores]:
    """As in the paper: each figure at its best threshold, fitted on the explicit labels if the file has them."""
    every = list(pack.features)
    given = all(row.explicit is not None for row in labelled)
    explicit = _marks([row.explicit or () for row in labelled], every) if given else None
    named, variants = plain_gflm(pack, [row.text for row in labelled], explicit)
    columns = [every.index(feature) for feature in features]
    gold = _marks([row.implicit for row in labelled], features)
    for name, scores in variants.items():
        tried = [((scores > threshold) & ~named)[:, columns] for threshold in _THRESHOLDS]
        overall, where_implied = (
            max(_f1(implied[rows], gold[rows]) or 0 for implied in tried) if gold.any() else None
            for rows in (slice(None), gold.any(axis=1))
        )
        yield Scores(name, None, overall, where_implied, None)


def _marks(rows: Sequence[Collection[str]], features: Sequence[str]) -> Marks:
    return np.array([[feature in row for feature in features] for row in rows], bool)


def _f1(found: Marks, gold: Marks) -> float | None:
    return round(float(2 * (found & gold).sum() / (found.sum() + gold.sum())), 3) if gold.any() else None
