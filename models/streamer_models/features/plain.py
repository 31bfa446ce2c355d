"""GFLM as its paper has it, fitted on the sentences that it tags. The default tagger is measured against this."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from streamer_models.features import gflm
from streamer_models.features.counts import count_terms
from streamer_models.features.pack import Pack
from streamer_models.features.terms import Terms
from streamer_models.rouge import stem
from streamer_models.words.tokens import words
from streamer_models.words.vectors import Floats


def plain_gflm(
    pack: Pack, sentences: Sequence[str], named: NDArray[np.bool_] | None = None
) -> tuple[NDArray[np.bool_], dict[str, Floats]]:
    """Which features each sentence names, unless `named` already says, and its scores by both variants."""
    said = list(map(words, sentences))
    if named is None:
        terms = Terms(pack)
        found = map(terms.find, said)
        named = np.array([[not set(row).isdisjoint(keywords) for keywords in terms.keywords] for row in found])
    rows = [list(map(stem, row)) for row in said]
    index = {term: at for at, term in enumerate(sorted({term for row in rows for term in row}))}
    counts = count_terms(rows, index)
    ratios = gflm.estimate(counts, named)
    return named, {"gflm-word": gflm.word_scores(counts, ratios), "gflm-sentence": gflm.sentence_scores(counts, ratios)}
