"""Clauses as sparse counts of terms."""

from collections.abc import Mapping, Sequence
from itertools import chain, repeat

import numpy as np
from scipy import sparse

from streamer_models.words.clauses import Clause


def count_terms(rows: Sequence[Sequence[str]], index: Mapping[str, int]) -> sparse.csr_array:
    """(rows, terms), without the terms that `index` lacks."""
    found = np.fromiter(map(index.get, chain.from_iterable(rows), repeat(-1)), np.int64)
    known = np.flatnonzero(found >= 0)
    columns, starts = found[known], known.searchsorted(np.cumsum([0, *map(len, rows)]))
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
