"""What unlabelled reviews teach about a pack's features."""

import heapq
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2b
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from streamer_models.errors import ModelError
from streamer_models.features.counts import by_sentence, count_terms, membership
from streamer_models.features.terms import Terms
from streamer_models.words.clauses import read_clauses
from streamer_models.words.stored import read_arrays, write_arrays
from streamer_models.words.vectors import Floats, bundled_vectors, unit

MOST_REVIEWS = 50_000
_MOST_TERMS = 12_000
_SMOOTHING = 2
"""Each term is taken to have occurred this many more times, with no leaning to any feature."""
_LEVELS = np.geomspace(1 / 64, 256, 256, dtype=np.float32)
_FORM = "feature fit 1"
_REMEDY = "Write it again with `streamer train features`, or remove `fit` from the pack."


@dataclass(frozen=True)
class Fit:
    features: list[str]
    terms: list[str]
    levels: NDArray[np.uint8]
    """(terms, features): GFLM's p(w|f) / p(w|B), in a byte."""
    contexts: Floats
    """(features, width): how the word vectors of clauses that name each feature differ from `usual`."""
    usual: Floats

    @property
    def ratios(self) -> Floats:
        return _LEVELS[self.levels]

    def save(self, path: Path) -> None:
        names = np.frombuffer("\0".join(self.features).encode(), np.uint8)
        arrays = {"features": names, "levels": self.levels, "contexts": self.contexts, "usual": self.usual}
        write_arrays(path, _FORM, self.terms, arrays)

    @staticmethod
    def load(path: Path) -> "Fit":
        terms, arrays = read_arrays(path, _FORM, _REMEDY)
        return Fit(arrays.pop("features").tobytes().decode().split("\0"), terms, **arrays)


def fit_features(terms: Terms, texts: Iterable[str]) -> Fit:
    """Past `MOST_REVIEWS` it takes a sample by hash, so memory is bounded and the texts' order does not matter."""
    sample = heapq.nsmallest(MOST_REVIEWS, texts, key=lambda text: blake2b(text.encode(errors="replace")).digest())
    clauses = list(chain.from_iterable(map(read_clauses, sample)))
    rows = [terms.find(clause.words) for clause in clauses]
    seeds = [keywords + hints for keywords, hints in zip(terms.keywords, terms.hints, strict=True)]
    common = {term for term, _ in Counter(chain.from_iterable(rows)).most_common(_MOST_TERMS)}
    vocabulary = sorted(common.union(*seeds))
    index = {term: at for at, term in enumerate(vocabulary)}
    counts, listed = count_terms(rows, index).sign(), membership(seeds, index)
    named = (counts @ listed).sign()
    if not named.nnz:
        raise ModelError(
            "No keyword occurs in these reviews, so nothing can be fitted. Check the keywords and the file."
        )

    sentences = by_sentence(clauses) @ counts
    uses = sentences.sum(axis=0)[:, None]
    together = (sentences.T @ (sentences @ listed).sign()).toarray()
    expected = together.sum(axis=0) / uses.sum()
    ratios = (together + _SMOOTHING * expected) / (uses + _SMOOTHING) / np.maximum(expected, 1e-9)

    known = bundled_vectors()
    places = [at for at, term in enumerate(vocabulary) if term in known.index]
    vectors, weights = known.vectors[known.ids(vocabulary)], known.weights[known.ids(vocabulary)]
    weighted = counts[:, places] * weights
    totals = weighted.sum(axis=0)
    usual = (totals[:, None] * vectors).sum(axis=0) / max(totals.sum(), 1e-9)
    shares = named.T @ (weighted / np.sqrt(weighted.power(2).sum(axis=1) + 1e-9)[:, None])
    contexts = unit(shares @ (vectors - usual))
    levels = np.searchsorted(_LEVELS[:-1], ratios).astype(np.uint8)
    return Fit(terms.features, vocabulary, levels, contexts.astype(np.float16), usual.astype(np.float16))
