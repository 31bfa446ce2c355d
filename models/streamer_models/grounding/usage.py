"""How usual a turn of phrase is: the number of a corpus's entities whose reviews have it.

models/recipes/build_usage.py counts them. The table holds hashes, and none of the corpus's text.
"""

import math
import zlib
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from streamer_models.grounding.agreement import in_number
from streamer_models.grounding.meanings import head_of
from streamer_models.grounding.reading import Reading
from streamer_models.words.stored import read_arrays, write_arrays

_PATH, _FORMAT = Path(__file__).with_name("usage.safetensors"), "usage 1"
_FEWEST = 2

Phrase = tuple[str, ...]
"""Its first word is its kind."""


def phrases(reading: Reading) -> Iterator[Phrase]:
    """All that the table counts of one review."""
    for opinion in reading.opinions:
        head = head_of(opinion.topic.key)
        yield from (("described", head), ("link", head, opinion.key))
        if opinion.stated:
            yield from (("judged", opinion.topic.key), ("judged head", head), ("quality", head, opinion.key))
    for remark in reading.remarks:
        yield from (("link", head_of(remark.statement.topic.key), key) for key in remark.keys)
        yield from _runs(remark.predicate)
    yield from (("name", name.key) for name in reading.names)


def is_usual_name(noun: str) -> bool:
    """True of "shoe" and not of "sole": reviewers write "this shoe" about as often as they describe one."""
    return weight("name", noun) > max(2.5, weight("described", noun) - 0.2)


@lru_cache(maxsize=1 << 15)
def weight(*phrase: str) -> float:
    """The logarithm of one more than its count."""
    hashes, counts = _table()
    place = bisect_left(hashes, wanted := hash_of(phrase))
    return round(math.log1p(counts[place]), 4) if place < len(hashes) and hashes[place] == wanted else 0.0


@lru_cache(maxsize=1 << 14)
def fluency(predicate: str) -> tuple[float, float]:
    """The weight of the whole predicate, and the mean weight of its runs of three words."""
    whole, *runs = (weight.__wrapped__(*run) for run in _runs(predicate))
    return min(whole, 3), sum(min(run, 4) for run in runs) / len(runs)


def _runs(predicate: str) -> list[Phrase]:
    said = ["", *in_number(predicate, plural=False).lower().split(), ""]
    return [("predicate", *said), *(("run", *said[at : at + 3]) for at in range(len(said) - 2))]


def hash_of(phrase: Phrase) -> int:
    return zlib.crc32("\t".join(phrase).encode())


def save(counts: Mapping[int, int]) -> None:
    hashes, kept = zip(*sorted(item for item in counts.items() if item[1] >= _FEWEST), strict=True)
    arrays = {"hashes": np.array(hashes, np.uint32), "counts": np.minimum(kept, 2**16 - 1).astype(np.uint16)}
    write_arrays(_PATH, _FORMAT, [], arrays)


@cache
def _table() -> tuple[Sequence[int], Sequence[int]]:
    _, arrays = read_arrays(_PATH, _FORMAT, "Reinstall Streamer.")
    return arrays["hashes"].data, arrays["counts"].data
