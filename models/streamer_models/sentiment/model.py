"""A two-layer convolutional network over a clause's words, in whole numbers.

Every product and sum below is an integer under 2**24, which float32 holds exactly. So a clause's score does not depend
on its neighbours in the batch, on the thread count or on the processor, and the products still run at BLAS speed.
"""

from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from streamer_models.contract import Sentiment
from streamer_models.errors import ModelError
from streamer_models.words.layout import PAD, REACH, lay_out
from streamer_models.words.stored import Arrays, read_arrays, write_arrays
from streamer_models.words.tokens import words

FIRST_TAPS, SECOND_TAPS = (-2, -1, 0, 1, 2), (-2, 0, 2)
NEUTRAL = 0.1
"""A score closer to zero than this takes no side."""

_FORM = "sentiment model 1"
_REMEDY = "Write one with `streamer train sentiment`."
_WORDS_AT_ONCE = 2048  # keeps the layers' inputs in the processor's cache


def side(score: float) -> Sentiment:
    return "positive" if score > NEUTRAL else "negative" if score < -NEUTRAL else "neutral"


class SentimentModel:
    """Scores are log-odds that a clause comes from a happy review rather than an unhappy one."""

    def __init__(self, vocabulary: Sequence[str], arrays: Arrays) -> None:
        self._vocabulary, self._arrays = vocabulary, arrays
        self._index = {word: at for at, word in enumerate(vocabulary)}
        self._weights = {name: array.astype(np.float32) for name, array in arrays.items()}
        content = b"".join(arrays[name].tobytes() for name in sorted(arrays))
        self.fingerprint = sha256(" ".join(vocabulary).encode() + content).hexdigest()[:12]

    @staticmethod
    def load(path: Path) -> "SentimentModel":
        model = SentimentModel(*read_arrays(path, _FORM, _REMEDY))
        try:
            model.score_words([model._vocabulary[-1:]])
        except (KeyError, IndexError, ValueError) as error:
            raise ModelError(f"The sentiment model {path} is damaged. {_REMEDY}") from error
        return model

    def save(self, path: Path) -> None:
        write_arrays(path, _FORM, self._vocabulary, self._arrays)

    def score(self, clauses: Sequence[str]) -> NDArray[np.float32]:
        return self.score_words([words(clause) for clause in clauses])

    def score_words(self, clauses: Sequence[Sequence[str]]) -> NDArray[np.float32]:
        if not clauses:
            return np.zeros(0, np.float32)
        ids, starts = map(np.array, lay_out(clauses, self._index))
        if len(ids) <= _WORDS_AT_ONCE:
            return self._forward(ids, starts)
        cuts = np.flatnonzero(np.diff(starts // _WORDS_AT_ONCE)) + 1
        parts = zip(np.split(ids, starts[cuts]), np.split(starts, cuts), strict=True)
        return np.concatenate([self._forward(part, at - at[0]) for part, at in parts])

    def _forward(self, ids: NDArray[np.int64], starts: NDArray[np.int64]) -> NDArray[np.float32]:
        hidden = self._weights["embedding"][ids]  # (words, width)
        padding = ids == PAD
        for layer, taps in (("first", FIRST_TAPS), ("second", SECOND_TAPS)):
            padded = np.zeros((len(ids) + 2 * REACH, hidden.shape[1]), np.float32)
            padded[REACH:-REACH] = hidden
            hidden = np.hstack([padded[REACH + tap :][: len(ids)] for tap in taps]) @ self._weights[layer]
            hidden += self._weights[f"{layer}_bias"]
            hidden *= self._weights[f"{layer}_scale"]
            np.rint(hidden.clip(0, 255, out=hidden), out=hidden)
            hidden[padding] = 0
        total = np.maximum.reduceat(hidden, starts) @ self._weights["output"]
        scores: NDArray[np.float32] = total * self._weights["output_scale"]
        return scores


@cache
def bundled_sentiment() -> SentimentModel:
    return SentimentModel.load(Path(__file__).with_name("weights.safetensors"))


def load_sentiment(path: Path | None) -> SentimentModel:
    return bundled_sentiment() if path is None else SentimentModel.load(Path(path))
