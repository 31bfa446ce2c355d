"""Many short texts as one row of word ids, for convolutions that waste no work on padding."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, repeat

import numpy as np
from numpy.typing import NDArray

from streamer_models.words.vectors import bundled_vectors

PAD, UNKNOWN = 0, 1
REACH = 2
"""The padding after each text, and so the furthest that a convolution may look."""
_LONGEST = 80


def lay_out(texts: Sequence[Sequence[str]], index: Mapping[str, int]) -> tuple[list[int], list[int]]:
    """Word ids end to end, and where each text starts."""
    ids: list[int] = []
    starts, gap, unknown = [], [PAD] * REACH, repeat(UNKNOWN)
    for text in texts:
        starts.append(len(ids))
        ids += map(index.get, text[:_LONGEST], unknown)
        ids += gap
    return ids, starts


def choose_vocabulary(texts: Iterable[Sequence[str]], most: int) -> list[str]:
    """Two places that no word can take, for PAD and UNKNOWN, and then the commonest words."""
    return ["", " ", *(word for word, count in Counter(chain.from_iterable(texts)).most_common(most) if count > 1)]


def starting_embedding(vocabulary: Sequence[str], width: int) -> NDArray[np.float32]:
    """The bundled word vectors on their main axes, so that a rare word starts near its synonyms."""
    known = bundled_vectors()
    axes = np.linalg.svd(known.vectors[:4000], full_matrices=False)[2][:width].T
    start = np.zeros((len(vocabulary), width), np.float32)
    rows = [at for at, word in enumerate(vocabulary) if word in known.index]
    start[rows] = 3 * known.vectors[known.ids(vocabulary)] @ axes
    return start
