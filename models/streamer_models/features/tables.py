"""A pack, its fit and the word vectors, worked out once into tables with a row for each term."""

from functools import cache

import numpy as np

from streamer_models.features.counts import membership
from streamer_models.features.fit import Fit
from streamer_models.features.terms import Terms
from streamer_models.text.lexicon import look_up
from streamer_models.words.vectors import Floats, bundled_vectors, unit

HINT = 1.5
"""The pull of a listed hint. A word's pull is otherwise a cosine, so a borrowed hint has 1."""
WEAK_HINT, KEYWORD = 1.0, 3.0
_COMMONNESS = 0.2
_NONE = 12
"""Shared among a pack's features, the ratio of "no feature". The fewer they are, the more is about none of them."""
_ADJECTIVE = 1.6
"""A noun near a feature is often another thing, but an adjective near it describes it: "roomy", "dear", "tinny"."""


class Tables:
    """Each table is (terms, features), but for `weight`."""

    def __init__(self, terms: Terms, fit: Fit | None) -> None:
        known = bundled_vectors()
        self.index = dict(known.index)
        for term in terms.listed + (fit.terms if fit else []):
            self.index.setdefault(term, len(self.index))
        extra = (0, len(self.index) - len(known.index))
        keywords, hints, weak, borrowed, ignored = (
            membership(listed, self.index).toarray()
            for listed in (terms.keywords, terms.hints, terms.weak_hints, terms.borrowed, [terms.ignored])
        )
        seeds = (2 * keywords + hints + weak + borrowed)[: len(known.index)]
        centres = np.stack([(known.vectors[column > 0] * column[column > 0, None]).sum(axis=0) for column in seeds.T])

        near = known.similarity(centres)
        for at, hinted in enumerate(map(known.ids, terms.hints)):
            if hinted:  # a broad feature such as food has no centre that is near every dish
                near[:, at] = np.maximum(near[:, at], known.similarity(known.vectors[hinted]).max(axis=1))
        near += _COMMONNESS * np.log(known.weights)[:, None]
        listed = np.hstack([keywords, hints, weak, borrowed, ignored]).any(axis=1, keepdims=True)
        pull = np.where(listed, borrowed, np.pad(near.clip(0), (extra, (0, 0))))
        pull[: len(known.index)][_adjectives()] *= _ADJECTIVE
        self.pull = np.maximum.reduce(
            [np.minimum(pull, KEYWORD - 1), WEAK_HINT * weak, HINT * hints, KEYWORD * keywords]
        )
        """How strongly the term alone points to the feature."""
        self.hints, self.weak_hints = hints, weak

        self.ratios = np.zeros_like(self.pull)
        """GFLM's p(w|f) / p(w|B). A last column is for no feature. Keywords are left out: they would explain it all."""
        contexts, usual = unit(centres), np.zeros_like(centres[0])
        if fit:
            rows, usual, ratios = [self.index[term] for term in fit.terms], fit.usual.astype(np.float32), fit.ratios
            for at, feature in enumerate(terms.features):
                if feature in fit.features and fit.contexts[column := fit.features.index(feature)].any():
                    self.ratios[rows, at], contexts[at] = ratios[:, column], fit.contexts[column]
        self.ratios[keywords.any(axis=1)] = 0
        none = np.float32(_NONE / max(4, len(terms.features))) * self.ratios.any(axis=1, keepdims=True)
        self.ratios = np.hstack([self.ratios, none])

        leaning = known.similarity(contexts) - (contexts * usual).sum(axis=1)
        self.weight: Floats = np.pad(known.weights, extra)
        self.leaning: Floats = np.pad(leaning, (extra, (0, 0))) * self.weight[:, None]
        """The term's share in the cosine between a sentence and those that name the feature."""


@cache
def _adjectives() -> list[int]:
    entries = map(look_up, bundled_vectors().vocabulary)
    return [at for at, entry in enumerate(entries) if entry and entry.kinds[:1] == ("adj",)]
