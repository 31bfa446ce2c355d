"""The extracts that REFRESH samples from: the best few combinations of the best ten sentences."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations, pairwise
from statistics import fmean
from typing import NamedTuple

import numpy as np

from streamer_models.extractive.candidates import Pool
from streamer_models.rouge import rouge, terms
from streamer_models.words.vectors import Floats

_SENTENCES, _EXTRACTS = 10, 10
_LONGEST = 6  # sentences in an extract


class Extract(NamedTuple):
    """`reward` is the mean of ROUGE-1, -2 and -L F1."""

    positions: tuple[int, ...]
    reward: float


def best_extracts(pool: Pool, references: Sequence[str], words: int) -> list[Extract]:
    """Best first. ROUGE-1 and -2 are counted for all combinations at once, and only the leaders are scored in full."""
    lines = [candidate.line for candidate in pool.candidates]
    ones = [terms(text) for text in (*(line.text for line in lines), *references)]
    overlaps = [_Overlap(grams, len(lines)) for grams in (ones, [list(map(" ".join, pairwise(row))) for row in ones])]
    lengths = np.array([line.length for line in lines])
    # Against a whole summary a long sentence wins by recall alone, so sentences are compared per word.
    alone = sum(overlap.f1(np.eye(len(lines))) for overlap in overlaps) / (lengths + 5)
    best = np.sort(np.argsort(-alone, kind="stable")[:_SENTENCES])
    picks = np.zeros((len(_subsets(len(best))), len(lines)))
    picks[:, best] = _subsets(len(best))
    picks = picks[picks @ lengths <= max(words, lengths[best].min())]
    leaders = np.argsort(-sum(overlap.f1(picks) for overlap in overlaps), kind="stable")[:_EXTRACTS]
    chosen = (tuple(np.flatnonzero(picks[at]).tolist()) for at in leaders)
    scored = (Extract(each, fmean(rouge(" ".join(lines[at].text for at in each), references))) for each in chosen)
    return sorted(scored, key=lambda extract: -extract.reward)


class _Overlap:
    """`rows` holds the n-grams of each sentence, and then those of each reference."""

    def __init__(self, rows: Sequence[Sequence[str]], sentences: int) -> None:
        shared = sorted(set().union(*rows[:sentences]) & set().union(*rows[sentences:]))
        column = {gram: at for at, gram in enumerate(shared)}
        counts = np.zeros((len(rows), len(shared)))
        for at, row in enumerate(rows):
            for gram, count in Counter(row).items():
                if gram in column:
                    counts[at, column[gram]] = count
        self._ours, self._theirs = np.split(counts, [sentences])
        self._our_sizes, self._their_sizes = np.split(np.array(list(map(len, rows))), [sentences])

    def f1(self, picks: Floats) -> Floats:
        matches = np.minimum((picks @ self._ours)[:, None], self._theirs).sum(axis=(1, 2))
        scores: Floats = 2 * matches / (len(self._theirs) * picks @ self._our_sizes + self._their_sizes.sum()).clip(1)
        return scores


@cache
def _subsets(count: int) -> Floats:
    sized = (subset for size in range(1, _LONGEST + 1) for subset in combinations(range(count), size))
    return np.array([[at in subset for at in range(count)] for subset in sized], float)
