"""Which features each clause names or implies, by one pack."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from streamer_models.features.gflm import Floats, count_terms
from streamer_models.features.pack import Pack, phrases
from streamer_models.features.terms import Terms, term

THRESHOLD = 0.5


class Detector:
    def __init__(self, pack: Pack) -> None:
        self.features = list(pack.features)
        self._terms = Terms(pack)
        listed = [
            (term(p), at, side is f.keywords)
            for at, f in enumerate(pack.features.values())
            for side in (f.keywords, f.hints)
            for p in phrases(side)
        ]
        self._index = {t: at for at, t in enumerate(sorted({t for t, _, _ in listed}))}
        self._names = np.zeros((len(self._index), len(self.features)))
        self._hints = self._names.copy()
        for t, at, named in listed:
            self._names[self._index[t], at] += named
            self._hints[self._index[t], at] = 1

    def detect(self, clauses: Sequence[Sequence[str]]) -> tuple[NDArray[np.bool_], Floats]:
        counts = count_terms([self._terms.find(clause) for clause in clauses], self._index)
        return counts @ self._names > 0, counts @ self._hints
