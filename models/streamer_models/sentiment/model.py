"""The side that a clause takes, by a small network that star ratings taught."""

from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from streamer_models.contract import Sentiment
from streamer_models.errors import ModelError
from streamer_models.words.network import ClauseNetwork
from streamer_models.words.stored import Arrays, read_arrays, write_arrays
from streamer_models.words.tokens import words

NEUTRAL = 0.1
"""A score closer to zero than this takes no side."""

_FORM = "sentiment model 1"
_REMEDY = "Write one with `streamer train sentiment`."


def side(score: float) -> Sentiment:
    return "positive" if score > NEUTRAL else "negative" if score < -NEUTRAL else "neutral"


class SentimentModel(ClauseNetwork):
    """Scores are log-odds that a clause comes from a happy review rather than an unhappy one."""

    def __init__(self, vocabulary: Sequence[str], arrays: Arrays) -> None:
        super().__init__(vocabulary, arrays)
        self._vocabulary, self._arrays = vocabulary, arrays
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


@cache
def bundled_sentiment() -> SentimentModel:
    return SentimentModel.load(Path(__file__).with_name("weights.safetensors"))


def load_sentiment(path: Path | None) -> SentimentModel:
    return bundled_sentiment() if path is None else SentimentModel.load(Path(path))
