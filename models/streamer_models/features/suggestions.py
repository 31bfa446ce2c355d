"""Words that a pack's author may have missed."""

import numpy as np

from streamer_models.features.fit import Fit
from streamer_models.features.tables import Tables
from streamer_models.features.terms import Terms

_MOST = 12
_LEAST_PULL = 0.2


def suggest_keywords(terms: Terms, fit: Fit) -> dict[str, list[str]]:
    """Unlisted words of the fitted reviews that resemble a feature's keywords and occur beside them, best first."""
    tables = Tables(terms, fit)
    listed = set(terms.ignored).union(*terms.keywords, *terms.hints, *terms.weak_hints)
    unlisted = [term for term in fit.terms if term not in listed and len(term) > 2]
    rows = [tables.index[term] for term in unlisted]
    pull, lift = tables.pull[rows], np.log(tables.ratios[rows, :-1].clip(1))
    merit = np.where(pull > _LEAST_PULL, pull.clip(0, 0.7) ** 2 * (0.5 + lift), 0)
    merit[merit < merit.max(axis=1, keepdims=True)] = 0
    return {
        feature: [unlisted[at] for at in np.argsort(-column, kind="stable")[:_MOST] if column[at] > 0]
        for feature, column in zip(terms.features, merit.T, strict=True)
    }
