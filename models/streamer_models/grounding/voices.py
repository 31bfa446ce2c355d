"""From a window of reviews to the distinct English voices in it."""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from streamer_models.contract import Source
from streamer_models.grounding.reading import Reading, read
from streamer_models.text.cleaning import clean
from streamer_models.text.language import is_english

_CACHED_REVIEWS = 7000
_LONGEST = 3000  # characters read of one review, so that no one writer outweighs the rest
_COPY = 0.8  # the share of word pairs that two texts must have in common to count once


class Voice(NamedTuple):
    """One distinct text, however many reviews paste it. `blame` runs from 0 for a happy reviewer to 1."""

    reading: Reading
    review_id: str
    blame: float
    latent: bytes


@lru_cache(maxsize=_CACHED_REVIEWS)
def read_review(raw: str) -> Reading | None:
    """None unless it is English. A busy entity is refreshed again and again with all but one review the same."""
    text = clean(raw)
    if len(text) > _LONGEST:
        text = text[: max(text.rfind(stop, 0, _LONGEST) for stop in ".!?\n") + 1]
    return read(text) if is_english(text) else None


def voices_of(sources: Sequence[Source]) -> list[Voice]:
    """In an order that depends on the texts alone, so that a new review leaves the others in place."""
    readable = [(reading, source) for source in sources if (reading := read_review(source.text))]
    readable.sort(key=lambda each: (zlib.crc32(each[0].text.encode()), each[1].review_id))
    voices: list[Voice] = []
    marked: dict[int, list[Reading]] = {}
    for reading, source in readable:
        # Near copies almost surely share one of their least hashes, so only those need comparing.
        marks = reading.pairs[:4].tolist() or [0]
        if not any(_copies(reading, other) for mark in marks for other in marked.get(mark, ())):
            for mark in marks:
                marked.setdefault(mark, []).append(reading)
            voices.append(Voice(reading, source.review_id, _blame(reading, source.rating), source.latent))
    return voices


def _copies(one: Reading, other: Reading) -> bool:
    if (shorter := min(len(one.pairs), len(other.pairs))) < 12:
        return one.terms == other.terms and len(one.pairs) == len(other.pairs)
    return len(set(one.pairs.tolist()).intersection(other.pairs.tolist())) >= _COPY * shorter


def _blame(reading: Reading, rating: float | None) -> float:
    if rating is not None:
        return min(1.0, max(0.0, (4 - rating) / 2))
    tones = [min(3.0, max(-3.0, passage.tone)) for passage in reading.passages]
    return min(1.0, max(0.0, 0.45 - 1.1 * sum(tones) / (len(tones) + 1)))
