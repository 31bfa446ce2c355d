"""The bundled static word vectors. `scripts/build_word_vectors.py` builds them."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from streamer_models.words.stored import read_arrays, write_arrays

Floats = NDArray[np.float32]
_FORM = "word vectors 1"
_STEPS = 400
"""Steps per unit in the stored bytes. No component of a unit vector this wide comes near 127/400."""


class WordVectors:
    """Unit vectors for a vocabulary, most frequent word first, with each word's share of running text."""

    def __init__(self, vocabulary: Sequence[str], vectors: Floats, frequency: Floats) -> None:
        self.vocabulary = vocabulary
        self.vectors = vectors
        self.frequency = frequency
        self.index = {word: at for at, word in enumerate(vocabulary)}

    def ids(self, words: Iterable[str]) -> list[int]:
        """The rows of those words that have a vector."""
        return [self.index[word] for word in words if word in self.index]

    def save(self, path: Path) -> None:
        vectors = np.rint(self.vectors * _STEPS).clip(-127, 127).astype(np.int8)
        write_arrays(path, _FORM, self.vocabulary, {"vectors": vectors, "frequency": self.frequency})


@cache
def bundled_vectors() -> WordVectors:
    vocabulary, arrays = read_arrays(Path(__file__).with_name("vectors.safetensors"), _FORM, "Reinstall Streamer.")
    return WordVectors(vocabulary, arrays["vectors"].astype(np.float32) / _STEPS, arrays["frequency"])
