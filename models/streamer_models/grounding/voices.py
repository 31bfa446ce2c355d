"""From a window of reviews to the distinct English voices in it."""

import hashlib
from collections.abc import Sequence
from functools import lru_cache

from streamer_models.contract import Source
from streamer_models.grounding.evidence import Voice
from streamer_models.grounding.reading import Reading, read
from streamer_models.text.cleaning import clean
from streamer_models.text.language import is_english

_CACHED_REVIEWS = 4096
_LONGEST = 3000  # characters read of one review, so that no one writer outweighs the rest
_COPY = 0.7  # the share of word pairs that two texts must have in common to count once


@lru_cache(maxsize=_CACHED_REVIEWS)
def read_review(raw: str) -> Reading | None:
    text = clean(raw)
    if len(text) > _LONGEST:
        text = text[: max(text.rfind(stop, 0, _LONGEST) for stop in ".!?\n") + 1]
    return read(text) if is_english(text) else None


def voices_of(sources: Sequence[Source]) -> list[Voice]:
    """In an order that depends on the texts alone, so that a new review leaves the others in place."""
    readings = [(reading, source) for source in sources if (reading := read_review(source.text))]
    readings.sort(key=lambda pair: (hashlib.sha1(pair[0].text.encode(), usedforsecurity=False).digest(), pair[1].review_id))
    groups: list[tuple[Reading, list[Source]]] = []
    by_mark: dict[tuple[str, str], list[int]] = {}
    for reading, source in readings:
        # Near copies almost surely share one of their least word pairs, so only those need comparing.
        near = sorted({number for mark in reading.marks for number in by_mark.get(mark, ())})
        if (original := next((number for number in near if _copies(reading, groups[number][0])), None)) is not None:
            groups[original][1].append(source)
            continue
        for mark in reading.marks:
            by_mark.setdefault(mark, []).append(len(groups))
        groups.append((reading, [source]))
    return [
        Voice(reading, tuple(each.review_id for each in copies if each.text == copies[0].text), _blame(reading, copies[0].rating), copies[0].latent)
        for reading, copies in groups
    ]


def _copies(one: Reading, other: Reading) -> bool:
    if min(len(one.pairs), len(other.pairs)) < 12:
        return one.pairs == other.pairs and one.terms == other.terms
    return len(one.pairs & other.pairs) >= _COPY * max(len(one.pairs), len(other.pairs))


def _blame(reading: Reading, rating: float | None) -> float:
    if rating is not None:
        return min(1.0, max(0.0, (4 - rating) / 2))
    praise, blame = (sum(passage.side == side for passage in reading.passages) for side in (1, -1))
    return min(1.0, max(0.0, 2.5 * (blame + 0.2) / (praise + blame + 0.5) - 0.75))
