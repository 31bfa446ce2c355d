"""One review's clauses on a feature, reduced to one mention with a side and a quote."""

from collections.abc import Sequence
from typing import NamedTuple

from streamer_models.contract import Mention
from streamer_models.sentiment.model import side
from streamer_models.text.printable import fit_to_print
from streamer_models.words.clauses import Clause

_LONGEST_QUOTE = 160
_FULL_CLAUSE = 4  # words; a shorter clause reads better inside its sentence
_TRIES = 3


class Evidence(NamedTuple):
    clause: Clause
    named: bool
    strength: float
    opinion: float


def mention(feature: str, evidence: Sequence[Evidence]) -> Mention:
    sentiment = side(sum(item.strength * item.opinion for item in evidence))
    agreeing = [item for item in evidence if item.clause.english and side(item.opinion) == sentiment]
    agreeing.sort(key=lambda item: -(item.strength + item.named) * (1 + min(abs(item.opinion), 2)))
    quote = next(filter(None, (_quote(item.clause) for item in agreeing[:_TRIES])), None)
    return Mention(feature, not any(item.named for item in evidence), sentiment, quote)


def _quote(clause: Clause) -> str | None:
    whole = len(clause.sentence) - len(clause.text) <= 3 or len(clause.words) < _FULL_CLAUSE
    text = clause.sentence if whole else clause.text
    return text if len(text) <= _LONGEST_QUOTE and " " in text and fit_to_print(text) else None
