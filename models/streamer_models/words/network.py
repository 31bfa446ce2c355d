"""A two-layer convolutional network over a clause's words, in whole numbers.

Every product and sum below is an integer under 2**24, which float32 holds exactly. So a clause's score does not depend
on its neighbours in the batch, on the thread count or on the processor, and the products still run at BLAS speed.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from streamer_models.words.layout import PAD, REACH, lay_out
from streamer_models.words.stored import Arrays

TAPS = {"first": (-2, -1, 0, 1, 2), "second": (-2, 0, 2)}
"""The neighbours that each layer reads."""

_WORDS_AT_ONCE = 512  # keeps the layers' inputs in the processor's cache


class ClauseNetwork:
    def __init__(self, vocabulary: Sequence[str], arrays: Arrays) -> None:
        self.index = {word: at for at, word in enumerate(vocabulary)}
        self._weights = {name: array.astype(np.float32) for name, array in arrays.items()}

    def score_words(self, clauses: Sequence[Sequence[str]]) -> NDArray[np.float32]:
        """One score, or one row of them, for each clause."""
        if not clauses:
            return np.zeros(0, np.float32)
        ids, starts = map(np.array, lay_out(clauses, self.index))
        if len(ids) <= _WORDS_AT_ONCE:
            return self._forward(ids, starts)
        cuts = np.flatnonzero(np.diff(starts // _WORDS_AT_ONCE)) + 1
        parts = zip(np.split(ids, starts[cuts]), np.split(starts, cuts), strict=True)
        return np.concatenate([self._forward(part, at - at[0]) for part, at in parts])

    def _forward(self, ids: NDArray[np.int64], starts: NDArray[np.int64]) -> NDArray[np.float32]:
        """Only the words are worked out. Row 0 of each layer's input stands for the padding around them."""
        places = np.flatnonzero(ids != PAD)
        rows = np.zeros(len(ids) + REACH, np.int64)
        rows[places] = np.arange(1, len(places) + 1)
        hidden = self._weights["embedding"][np.append(PAD, ids[places])]
        for layer, taps in TAPS.items():
            around = hidden.take(rows[places[:, None] + taps], axis=0).reshape(len(places), len(taps) * hidden.shape[1])
            hidden = np.zeros((len(places) + 1, self._weights[layer].shape[1]), np.float32)
            own = np.matmul(around, self._weights[layer], out=hidden[1:])
            own += self._weights[f"{layer}_bias"]
            own *= self._weights[f"{layer}_scale"]
            np.rint(own.clip(0, 255, out=own), out=own)
        total = np.maximum.reduceat(hidden.take(rows[: len(ids)], axis=0), starts) @ self._weights["output"]
        scores: NDArray[np.float32] = total * self._weights["output_scale"]
        return scores
