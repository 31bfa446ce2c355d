"""Summary by clustering (Cadigan, Ellison and Roday), with the faults that its authors list mended."""

import numpy as np
from numpy.typing import NDArray

from streamer_models.extractive.candidates import Pool
from streamer_models.extractive.embeddings import Embed
from streamer_models.extractive.lines import Line
from streamer_models.rouge import stem
from streamer_models.words.vectors import Floats, bundled_vectors, unit

_WORDS_PER_CLUSTER = 9
_ROUNDS = 6
_LENGTH = 0.05
"""A mean of more words lies nearer any centre. This takes that advantage back."""
_GAIN = 2.0
_PERSONAL = 0.2


class KMeans:
    def __init__(self, embed: Embed) -> None:
        self._embed = embed

    def rank(self, pool: Pool, words: int) -> list[int]:
        """The sentence nearest each centre, from the cluster that covers most reviews down; then the second nearest."""
        candidates = pool.candidates
        points = unit(np.stack([self._average(candidate.line, pool) for candidate in candidates]))
        labels, nearness = cluster(points, min(len(points), max(1, words // _WORDS_PER_CLUSTER)))
        merit = nearness + np.array(
            [
                _GAIN * pool.gain(c.line) - _LENGTH * np.log(c.line.length) - _PERSONAL * c.line.personal
                for c in candidates
            ]
        )
        order = []
        for label in np.unique(labels):
            members = sorted(np.flatnonzero(labels == label).tolist(), key=lambda at: -merit[at])
            covered = len({candidates[at].review for at in members})
            # A cluster of many reviews has its second say before a cluster of one has its first.
            order += [(-covered / (2 * turn + 1), -merit[at], at) for turn, at in enumerate(members)]
        return [at for *_, at in sorted(order)]

    def _average(self, line: Line, pool: Pool) -> Floats:
        """A word weighs more the rarer it is in reviews at large, and the more of this entity's reviews use it."""
        known = bundled_vectors()
        weights = [
            (known.weights[known.index[word]] if word in known.index else 1) * max(1, pool.spread[stem(word)]) ** 2
            for word in line.words
        ]
        total: Floats = np.einsum("w,wd->d", weights, np.stack([self._embed(word) for word in line.words]))
        return total


def cluster(points: Floats, k: int) -> tuple[NDArray[np.intp], Floats]:
    """Spherical k-means: each point's cluster, and its cosine to the centre. No step is random."""
    # Rounding to whole numbers makes every sum below exact, in any order.
    whole = np.rint(points * 2**12)
    similar = whole @ whole.T
    covered, seeds = np.zeros(len(points)), []
    for _ in range(k):  # greedy k-means++: start from the points that bring the others nearest a centre
        seeds.append(np.maximum(similar, covered).sum(axis=1).argmax())
        covered = np.maximum(covered, similar[seeds[-1]])
    nearness = similar[seeds] / 2**24
    for _ in range(_ROUNDS):
        members = nearness.argmax(axis=0) == np.arange(k)[:, None]
        totals = members @ similar
        nearness = totals / np.sqrt((totals * members).sum(axis=1, keepdims=True).clip(1)) / 2**12
    return nearness.argmax(axis=0), nearness.max(axis=0)
