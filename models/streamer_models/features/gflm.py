"""The generative feature language model of Karmaker Santu, Sondhi and Zhai (CIKM 2016), a batch at a time.

Sums run along one sentence's own entries in a fixed order, for a fixed number of rounds, so that a sentence's result
does not depend on its batch.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from streamer_models.words.vectors import Floats

BACKGROUND = 0.6
"""The paper's λ: the share of words drawn from the background model."""
ROUNDS = 50


def estimate(counts: sparse.csr_array, named: NDArray[np.bool_]) -> Floats:
    """p(w|f) / p(w|B) as (terms, features), from the sentences that name each feature. EM needs only this ratio."""
    background = counts.sum(axis=0) / counts.sum()
    rarity = np.log1p(counts.shape[0] / (counts > 0).sum(axis=0))
    weight = np.log1p(counts.T @ named.astype(float)) * rarity[:, None]
    ratios: Floats = (weight + 1) / (weight.sum(axis=0) + counts.shape[1]) / background[:, None]
    return ratios


def sentence_scores(counts: sparse.csr_array, ratios: Floats, rounds: int = ROUNDS) -> Floats:
    """GFLM-Sentence: each sentence's mixture of features, by EM from a uniform start."""
    shape = (counts.shape[0], counts.nnz)
    add_up = sparse.csr_array((counts.data, np.arange(counts.nnz), counts.indptr), shape=shape)
    ratio, lengths = ratios[counts.indices], np.diff(counts.indptr)
    mixture: Floats = np.full((counts.shape[0], ratios.shape[1]), 1 / ratios.shape[1], ratios.dtype)
    for _ in range(rounds):
        mixture = add_up @ _responsibility(mixture, ratio, lengths)
        mixture /= np.maximum(_row_sums(mixture), 1e-30)
    return mixture


def word_scores(counts: sparse.csr_array, ratios: Floats, rounds: int = ROUNDS) -> Floats:
    """GFLM-Word: the most that any one word of each sentence owes to each feature."""
    mixture = sentence_scores(counts, ratios, rounds)
    return row_maxima(_responsibility(mixture, ratios[counts.indices], np.diff(counts.indptr)), counts.indptr)


def row_maxima(entries: Floats, starts: NDArray[np.integer[Any]]) -> Floats:
    """The largest of the entries from each start to the next, or zero where there are none."""
    filled = np.diff(starts) > 0
    maxima = np.zeros((len(filled), entries.shape[1]), entries.dtype)
    maxima[filled] = np.maximum.reduceat(entries, starts[:-1][filled])
    return maxima


def _responsibility(mixture: Floats, ratio: Floats, lengths: NDArray[np.int64]) -> Floats:
    """P(f|w) (1 - P(B|w)) as (entries, features)."""
    joint = np.repeat(mixture, lengths, axis=0)
    joint *= ratio
    joint /= _row_sums(joint) + BACKGROUND / (1 - BACKGROUND)
    return joint


def _row_sums(values: Floats) -> Floats:
    """On rows this short, `sum` takes several times as long."""
    sums: Floats = np.einsum("ij->i", values)[:, None]
    return sums
