"""Word vectors for k-means: the autoencoder's own, or a file in GloVe's text format."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

import numpy as np

from streamer_models.autoencoder.folder import Model
from streamer_models.errors import ModelError
from streamer_models.words.vectors import Floats, unit

Embed = Callable[[str], Floats]
"""A lower-case word to its unit vector, or to zeros if it has none."""

MOST_WORDS = 200_000
"""Published files list frequent words first, and run to gigabytes."""


def model_embeddings(model: Model) -> Embed:
    table = model.network.embedding.weight.detach().cpu().double().numpy()
    table = table - table.mean(axis=0)

    @lru_cache(maxsize=1 << 14)
    def embed(word: str) -> Floats:
        return unit(table[model.tokenizer.split(word)].sum(axis=0))

    return embed


def glove_embeddings(path: Path) -> Embed:
    """Each line holds a word and its numbers. word2vec's and fastText's first line, of two counts, is skipped."""
    vectors: dict[str, Floats] = {}
    width, number = 0, 0
    try:
        with path.open(encoding="utf-8") as lines:
            for number, line in enumerate(lines, 1):
                fields = line.rstrip().split(" ")
                if not line.strip() or (number == 1 and len(fields) == 2 and all(map(str.isdecimal, fields))):
                    continue
                width = width or len(fields) - 1
                vector = np.array(fields[-width:], np.float32)  # GloVe has a few words with spaces in them
                if not 0 < width < len(fields) or not np.isfinite(vector).all():
                    raise ValueError
                vectors.setdefault(" ".join(fields[:-width]).lower(), vector)
                if len(vectors) == MOST_WORDS:
                    break
    except OSError as error:
        raise ModelError(f"Cannot read the word vectors {path}: {error.strerror}. Check the path.") from error
    except ValueError as error:
        raise ModelError(
            f"Line {max(number, 1)} of {path} is not a word and its numbers. Give vectors in GloVe's text format."
        ) from error
    if not vectors:
        raise ModelError(f"{path} holds no vectors. Give vectors in GloVe's text format.")
    nothing = np.zeros(width)
    return lambda word: unit(vectors.get(word, nothing).astype(np.float64))
