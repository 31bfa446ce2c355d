"""Clauses as sparse counts of terms."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy import sparse

from streamer_models.words.clauses import Clause


def count_terms(rows: Sequence[Sequence[str]], index: Mapping[str, int]) -> sparse.csr_array:
    """(rows, terms), without the terms that `index` lacks."""
    found = [[index[term] for term in row if term in index] for row in rows]
    columns = np.array([column for row in found for column in row], np.int64)
    starts = np.cumsum([0, *map(len, found)])
    counts = sparse.csr_array((np.ones(len(columns), np.float32), columns, starts), shape=(len(rows), len(index)))
    counts.sum_duplicates()
    return counts


def membership(listed: Sequence[Sequence[str]], index: Mapping[str, int]) -> sparse.csr_array:
    """(terms, features), with a one where the feature lists the term."""
    return count_terms(listed, index).T.tocsr()


def by_sentence(clauses: Sequence[Clause]) -> sparse.csr_array:
    """(sentences, clauses): its product with anything per clause adds that up per sentence."""
    starts = [*(at for at, clause in enumerate(clauses) if clause.opens), len(clauses)]
    ones = np.ones(len(clauses), np.float32)
    return sparse.csr_array((ones, np.arange(len(clauses)), starts), shape=(len(starts) - 1, len(clauses)))
