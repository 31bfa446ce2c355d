"""From a window of reviews to the distinct English voices in it."""

import heapq
import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from streamer_models.contract import Source
from streamer_models.grounding.reading import Reading, read
from streamer_models.text.cleaning import clean
from streamer_models.text.language import is_english

_CACHED_REVIEWS = 2048
_LONGEST = 3000  # characters read of one review, so that no one writer outweighs the rest
_COPY = 0.7  # the share of word pairs that two texts must have in common to count once


class Voice(NamedTuple):
    """One distinct text, however many reviews paste it. `blame` runs from 0 for a happy reviewer to 1."""

    reading: Reading
    review_id: str
    blame: float
    latent: bytes


@lru_cache(maxsize=_CACHED_REVIEWS)
def read_review(raw: str) -> tuple[list[int], Reading] | None:
    """The reading of an English review, and the least hashes of its word pairs, which near copies share."""
    text = clean(raw)
    if len(text) > _LONGEST:
        text = text[: max(text.rfind(stop, 0, _LONGEST) for stop in ".!?\n") + 1]
    if not is_english(text):
        return None
    reading = read(text)
    return heapq.nsmallest(4, (zlib.crc32(pair.encode()) for pair in reading.pairs or reading.terms)), reading


def voices_of(sources: Sequence[Source]) -> list[Voice]:
    """In an order that depends on the texts alone, so that a new review leaves the others in place."""
    readable = [(*found, source) for source in sources if (found := read_review(source.text))]
    readable.sort(key=lambda each: (zlib.crc32(each[1].text.encode()), each[2].review_id))
    voices: list[Voice] = []
    marked: dict[int, list[int]] = {}
    for marks, reading, source in readable:
        near = sorted({number for mark in marks for number in marked.get(mark, ())})
        original = next((number for number in near if _copies(reading, voices[number].reading)), None)
        if original is None:
            for mark in marks:
                marked.setdefault(mark, []).append(len(voices))
            voices.append(Voice(reading, source.review_id, _blame(reading, source.rating), source.latent))
    return voices


def _copies(one: Reading, other: Reading) -> bool:
    if min(len(one.pairs), len(other.pairs)) < 8:
        return one.pairs == other.pairs and one.terms == other.terms
    return len(one.pairs & other.pairs) >= _COPY * min(len(one.pairs), len(other.pairs))


def _blame(reading: Reading, rating: float | None) -> float:
    if rating is not None:
        return min(1.0, max(0.0, (4 - rating) / 2))
    tones = [min(3.0, max(-3.0, passage.tone)) for passage in reading.passages]
    return min(1.0, max(0.0, 0.45 - 1.1 * sum(tones) / (len(tones) + 1)))
