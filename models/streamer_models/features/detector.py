"""Which features each clause names or implies, by one pack.

A sentence is tagged when three kinds of evidence add up to the pack's threshold: the pull of its strongest word,
GFLM's mixture with a class for no feature, and how like it is to the sentences that name the feature.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from streamer_models.features import gflm
from streamer_models.features.counts import by_sentence, count_terms
from streamer_models.features.fit import Fit
from streamer_models.features.pack import Pack
from streamer_models.features.tables import HINT, KEYWORD, WEAK_HINT, Tables
from streamer_models.features.terms import Terms
from streamer_models.words.clauses import Clause
from streamer_models.words.vectors import Floats

_ROUNDS = 8  # stopping EM early keeps a mixture from collapsing onto one feature
_CONTEXT, _BEHIND = 0.8, 0.7
"""The weight of a sentence's cosine with those that name the feature, and of its shortfall from the best feature's."""
_TAKEN = 0.1
"""A sentence that names one feature is a little less likely to imply another."""


class Detector:
    def __init__(self, pack: Pack, fit: Fit | None) -> None:
        self.features = list(pack.features)
        self._threshold = pack.threshold
        self._terms = Terms(pack)
        self._tables = Tables(self._terms, fit)
        self._parts = [
            (at, self.features.index(feature.part_of))
            for at, feature in enumerate(pack.features.values())
            if feature.part_of
        ]

    def detect(self, clauses: Sequence[Clause]) -> tuple[NDArray[np.bool_], Floats]:
        """Whether each clause names each feature, and how strongly it speaks of it, which is zero for not at all."""
        counts = count_terms([self._terms.find(clause.words) for clause in clauses], self._tables.index).sign()
        join = by_sentence(clauses)
        pull = gflm.row_maxima(self._tables.pull[counts.indices], counts.indptr)
        strongest = gflm.row_maxima(pull, join.indptr)
        named = pull == KEYWORD
        implied = self._score(join @ counts, strongest) > self._threshold
        # In another language a keyword still counts, but English hints would only mislead.
        english = np.array([clause.english for clause in clauses], bool)[:, None]
        # Within a tagged sentence, the mention lies in the clauses that pull hardest.
        sentence_of = np.repeat(np.arange(join.shape[0]), np.diff(join.indptr))
        spoken = implied[sentence_of] & english & (pull >= np.minimum(strongest, HINT)[sentence_of])
        strength = np.where(named | spoken, pull.clip(0.1), 0)
        for part, whole in self._parts:
            strength[:, whole] = np.maximum(strength[:, whole], strength[:, part] / 2)
        return named, strength

    def _score(self, counts: sparse.csr_array, pull: Floats) -> Floats:
        """(sentences, features)"""
        tables = self._tables
        counts.sort_indices()
        context = counts @ tables.leaning / np.sqrt(counts @ tables.weight**2 + 0.25)[:, None]
        behind = context.max(axis=1, keepdims=True) - context
        score = (
            pull + gflm.sentence_scores(counts, tables.ratios, _ROUNDS)[:, :-1] + _CONTEXT * context - _BEHIND * behind
        )
        score += (HINT - WEAK_HINT) * (
            counts @ tables.weak_hints > 1
        )  # "slips" and "jeans" together are as good as a hint
        # A feature that the pack's own words point to stands by itself. Guesses compete.
        named = pull == KEYWORD
        rival = np.where(named, 0, score).max(axis=1, keepdims=True)
        guessed = score - (rival - score).clip(0) - _TAKEN * named.any(axis=1, keepdims=True)
        scores: Floats = np.where(named | (counts @ tables.hints > 0), score, guessed)
        return scores
