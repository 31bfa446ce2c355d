"""The generative feature language model of Karmaker Santu, Sondhi and Zhai (CIKM 2016), a batch at a time.

Sums run along one sentence's own entries in a fixed order, for a fixed number of rounds, so that a sentence's result
does not depend on its batch.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

BACKGROUND = 0.6
"""The paper's λ: the share of words drawn from the background model."""
ROUNDS = 50

Floats = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Scores:
    """Each is (sentences, features). GFLM-Word and GFLM-Sentence tag where theirs passes a threshold."""

    word: Floats
    sentence: Floats


def count_terms(sentences: Sequence[Sequence[str]], index: Mapping[str, int]) -> sparse.csr_array:
    """(sentences, terms), without the terms that `index` lacks."""
    rows = [[index[term] for term in sentence if term in index] for sentence in sentences]
    columns = np.array([column for row in rows for column in row], np.int64)
    starts = np.cumsum([0, *map(len, rows)])
    counts = sparse.csr_array((np.ones(len(columns)), columns, starts), shape=(len(rows), len(index)))
    counts.sum_duplicates()
    return counts


def estimate(counts: sparse.csr_array, named: NDArray[np.bool_]) -> Floats:
    """p(w|f) / p(w|B) as (terms, features), from the sentences that name each feature. EM needs only this ratio."""
    background = counts.sum(axis=0) / counts.sum()
    rarity = np.log1p(counts.shape[0] / (counts > 0).sum(axis=0))
    weight = np.log1p(counts.T @ named.astype(float)) * rarity[:, None]
    ratios: Floats = (weight + 1) / (weight.sum(axis=0) + counts.shape[1]) / background[:, None]
    return ratios


def infer(counts: sparse.csr_array, ratios: Floats, rounds: int = ROUNDS) -> Scores:
    """EM for each sentence's mixture π of features, from a uniform start."""
    sentences, entries, features = counts.shape[0], counts.nnz, ratios.shape[1]
    lengths = np.diff(counts.indptr)
    add_up = sparse.csr_array((counts.data, np.arange(entries), counts.indptr), shape=(sentences, entries))
    ratio = ratios[counts.indices]  # (entries, features)

    def responsibility(mixture: Floats) -> Floats:
        """P(f|w) (1 - P(B|w))"""
        joint = np.repeat(mixture, lengths, axis=0) * ratio
        joint /= joint.sum(axis=1, keepdims=True) + BACKGROUND / (1 - BACKGROUND)
        return joint

    mixture = np.full((sentences, features), 1 / features)
    for _ in range(rounds):
        mixture = add_up @ responsibility(mixture)
        mixture /= np.maximum(mixture.sum(axis=1, keepdims=True), 1e-300)
    word = np.zeros_like(mixture)
    word[lengths > 0] = np.maximum.reduceat(responsibility(mixture), counts.indptr[:-1][lengths > 0])
    return Scores(word, mixture)
