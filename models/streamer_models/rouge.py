"""ROUGE F1 (Lin, 2004) on lower-case, lightly stemmed words."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from streamer_models.text.per_token import PerToken

_WORD = re.compile(r"[a-z0-9]+")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|e?s|e|ly)$")


class Rouge(NamedTuple):
    """F1 from 0 to 1."""

    one: float
    two: float
    longest: float


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    return _ENDING.sub("", word)


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


_terms_of = PerToken(lambda token: map(stem, _WORD.findall(token))).of


def terms(text: str) -> list[str]:
    return _terms_of(text.lower())


def rouge(text: str, references: Sequence[str]) -> Rouge:
    """ROUGE-1, -2 and -L, with the matches of all references pooled."""
    ours, theirs = terms(text), [terms(reference) for reference in references]
    words = sum(len(ours) + len(other) for other in theirs)
    ones = sum((Counter(ours) & Counter(other)).total() for other in theirs)
    twos = sum((Counter(pairwise(ours)) & Counter(pairwise(other))).total() for other in theirs)
    longest = sum(_longest_common(ours, other) for other in theirs)
    return Rouge(2 * ones / max(words, 1), 2 * twos / max(words - 2 * len(theirs), 1), 2 * longest / max(words, 1))


def _longest_common(left: list[str], right: list[str]) -> int:
    """The length of the longest common subsequence, one bit per word of `left` (Allison and Dix, 1986)."""
    places: dict[str, int] = {}
    for position, word in enumerate(left):
        places[word] = places.get(word, 0) | 1 << position
    row = 0
    for word in right:
        either = places.get(word, 0) | row
        row = either & ~(either - (row << 1 | 1))
    return row.bit_count()
