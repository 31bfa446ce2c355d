"""The bundled static word vectors. `models/recipes/build_word_vectors.py` builds them."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from streamer_models.words.stored import read_arrays, write_arrays

Floats = NDArray[np.floating[Any]]
_FORM = "word vectors 1"
_STEPS = 400
"""Steps per unit in the stored bytes. No component of a unit vector this wide comes near 127/400."""
_COMMON = 3e-4


class WordVectors:
    """Unit vectors for a vocabulary, most frequent word first, with each word's share of running text."""

    def __init__(self, vocabulary: Sequence[str], steps: NDArray[np.int8], frequency: Floats) -> None:
        self.vocabulary = vocabulary
        self._steps = steps
        self.frequency = frequency
        self.index = {word: at for at, word in enumerate(vocabulary)}
        self.weights = _COMMON / (_COMMON + frequency)
        """Near 0 for "the" and near 1 for a rare word (smooth inverse frequency; Arora, Liang and Ma, ICLR 2017)."""

    def ids(self, words: Iterable[str]) -> list[int]:
        """The rows of those words that have a vector."""
        return [self.index[word] for word in words if word in self.index]

    def rows(self, ids: Sequence[int] | slice) -> Floats:
        return self._steps[ids].astype(np.float32) / _STEPS

    @cached_property
    def vectors(self) -> Floats:
        """All rows, which take four times the memory of the stored bytes."""
        return self.rows(slice(None))

    def similarity(self, directions: Floats) -> Floats:
        """Cosines, (words, directions). Whole-number products give the same result on any number of threads."""
        cosines: Floats = self._steps @ np.rint(unit(directions) * _STEPS).T.astype(np.float32) / _STEPS**2
        return cosines

    def save(self, path: Path) -> None:
        write_arrays(path, _FORM, self.vocabulary, {"vectors": self._steps, "frequency": self.frequency})


def unit(rows: Floats) -> Floats:
    scaled: Floats = rows / np.maximum(np.sqrt((rows * rows).sum(axis=-1, keepdims=True)), 1e-9)
    return scaled


def in_steps(vectors: Floats) -> NDArray[np.int8]:
    return np.rint(vectors * _STEPS).clip(-127, 127).astype(np.int8)


@cache
def bundled_vectors() -> WordVectors:
    vocabulary, arrays = read_arrays(Path(__file__).with_name("vectors.safetensors"), _FORM, "Reinstall Streamer.")
    return WordVectors(vocabulary, arrays["vectors"], arrays["frequency"])
