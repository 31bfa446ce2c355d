"""One review's clauses on a feature, reduced to one mention with a side and a quote."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamer_models.contract import Mention
from streamer_models.features.counts import by_sentence
from streamer_models.sentiment.model import SentimentModel, side
from streamer_models.text.printable import fit_to_print
from streamer_models.words.clauses import Clause
from streamer_models.words.vectors import Floats

_SHORT_SENTENCE, _LONGEST_QUOTE = 100, 160
_FULL_CLAUSE = 4  # words; a shorter clause reads better inside its sentence
_TRIES = 3
_CLEAR = 0.4  # a fainter opinion is counted, but would be a poor example of its side
_HEADING = 2.5  # outweighs all but the plainest words
_SPILL = 0.5
"""How much a clause about no feature counts for the rest of its sentence: "I had the soup, and it was awful"."""
_MOOD = 0.3
"""How much the tone of the review's other sentences counts. It settles a clause that barely leans."""


class Evidence(NamedTuple):
    clause: Clause
    named: bool
    strength: float
    opinion: float
    mixed: bool
    """Another clause of its sentence takes the other side."""


def opinions(
    clauses: Sequence[Clause], review_of: NDArray[np.int64], tagged: NDArray[np.bool_], model: SentimentModel
) -> tuple[Floats, NDArray[np.bool_]]:
    """Each clause's opinion, and whether its sentence is mixed. Only English sentences with a tag are read."""
    join = by_sentence(clauses)

    def in_sentence(values: NDArray[Any]) -> Floats:
        totals: Floats = join.T @ (join @ values)
        return totals

    read = np.flatnonzero((in_sentence(tagged) > 0) & np.array([clause.english for clause in clauses], bool))
    own = np.zeros(len(clauses))
    own[read] = model.score_words([clauses[at].words for at in read.tolist()])
    mixed = (in_sentence(own > _CLEAR) > 0) & (in_sentence(own < -_CLEAR) > 0)
    headings = np.array([clause.heading for clause in clauses])
    tones = own.clip(-2, 2)
    others = np.bincount(review_of, tones)[review_of] - in_sentence(tones)
    mood = others / (np.bincount(review_of, own != 0)[review_of] + 1)
    return own + _SPILL * in_sentence(own * ~tagged) + _MOOD * mood + _HEADING * headings, mixed


def mention(feature: str, evidence: Sequence[Evidence]) -> Mention:
    sentiment = side(sum(item.strength * item.opinion for item in evidence) / max(item.strength for item in evidence))
    agreeing = [item for item in evidence if item.clause.english and side(item.opinion) == sentiment]
    if sentiment != "neutral":
        agreeing = [item for item in agreeing if abs(item.opinion) > _CLEAR]
    agreeing.sort(key=lambda item: -item.strength * (1 + min(abs(item.opinion), 2)))
    quote = next(filter(_quotable, map(_extent, agreeing[:_TRIES])), None)
    return Mention(feature, not any(item.named for item in evidence), sentiment, quote)


def _extent(item: Evidence) -> str:
    clause = item.clause
    whole = len(clause.sentence) - len(clause.text) <= 3 or len(clause.words) < (2 if item.mixed else _FULL_CLAUSE)
    return clause.sentence if whole or (len(clause.sentence) <= _SHORT_SENTENCE and not item.mixed) else clause.text


def _quotable(text: str) -> bool:
    return len(text) <= _LONGEST_QUOTE and " " in text and fit_to_print(text)
