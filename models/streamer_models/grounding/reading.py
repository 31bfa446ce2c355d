"""Everything that grounding needs from one review. It depends on that review alone, so it can be cached."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from streamer_models.grounding import grammar, vocabulary
from streamer_models.grounding.opinions import Opinion, Topic, described, topic_of
from streamer_models.grounding.statements import Clause, Statement, read_clause
from streamer_models.grounding.words import Word, split_words
from streamer_models.rouge import terms
from streamer_models.sentiment.model import bundled_sentiment, side
from streamer_models.text.sentences import split_sentences

_SIDES = {"positive": 1, "neutral": 0, "negative": -1}
_LONGEST_SENTENCE = 500
_SURE, _LIKELY, _LOST = range(3)  # how far "it" and "they" can be taken to mean the entity


class Passage(NamedTuple):
    """A clause that asserts something: its keys, and its side, which is 1 for praise, -1 for blame, or 0."""

    keys: tuple[str, ...]
    side: int


@dataclass(slots=True)
class Reading:
    """`names` are the nouns that follow "this"."""

    text: str
    terms: Counter[str]
    pairs: frozenset[tuple[str, str]]
    marks: list[tuple[str, str]]
    passages: list[Passage] = field(default_factory=list)
    opinions: list[Opinion] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)
    names: set[Topic] = field(default_factory=set)
    clauses: list[Sequence[Word]] = field(default_factory=list)


def read(text: str) -> Reading:
    """`text` is cleaned English."""
    said = terms(text)
    pairs = frozenset(pairwise([*said, ""]))
    reading = Reading(text, Counter(said), pairs, sorted(pairs, reverse=True)[:3])
    focus = _SURE
    for sentence in split_sentences(text):
        if "?" in sentence or len(sentence) > _LONGEST_SENTENCE:
            continue
        words = split_words(sentence)
        focus = _read_sentence(reading, words, focus)
        for word, following in pairwise(words):
            if word.text in ("this", "these") and following.kinds & {"noun", "nouns"} and not following.kinds & {"adj", "linking"}:
                if ("nouns" in following.kinds) == (word.text == "these") and following.text not in vocabulary.NOT_TOPICS:
                    reading.names.add(topic_of([following]))
    sides = sides_of([" ".join(word.text for word in clause) for clause in reading.clauses])
    reading.passages = [Passage(keys_of(clause), side) for clause, side in zip(reading.clauses, sides, strict=True)]
    reading.clauses = []
    return reading


def sides_of(clauses: Sequence[str]) -> list[int]:
    return [_SIDES[side(score)] for score in bundled_sentiment().score(clauses).tolist()]


def keys_of(words: Sequence[Word]) -> tuple[str, ...]:
    """The content words' keys, each marked with "!" if a negation reaches it."""
    keys, mark = [], ""
    for word in words:
        if word.text in vocabulary.NEGATIONS:
            mark = "!"
        elif word.key:
            keys.append(mark + word.key)
        elif word.text == "too":
            keys.append(mark + "too")
        elif "but" in word.kinds:
            mark = ""
    return tuple(keys)


def _read_sentence(reading: Reading, words: list[Word], focus: int) -> int:
    symbols = "".join(word.symbol for word in words)
    hedge = _first_hedge(words)
    start, opens = 0, True
    while start < hedge:
        opening = grammar.OPENING.match(symbols, start)
        start = opening.end() if opening else start
        if start >= hedge:
            break
        clause = read_clause(words, symbols, start, opens)
        joint = grammar.JOINT.search(symbols, clause.end if clause else start)
        end = clause.end if clause else joint.start() if joint else len(words) - 1
        reading.clauses.append(words[start : min(end, hedge)])
        reading.opinions += _described(words, symbols, start, min(end, hedge), opens)
        if clause and clause.statement and (end <= hedge or words[hedge].text in ("if", "want", "need")):
            _keep(reading, clause.statement, clause.opinions, focus)
        focus = _next_focus(words[start:end], clause, focus)
        opens = opens and len(words[start:end]) <= 4 and not (clause and clause.topic) and not any(word.kinds & {"i", "not", "is", "are"} for word in words[start:end])
        start = max(joint.end() if joint else len(words), start + 1)
        if not clause and any(word.text in vocabulary.NEGATIONS for word in words[:end]) and joint and "but" not in words[start - 1].kinds:
            break  # "I do not think the soup is hot and the bread is fresh"
    return focus


def _keep(reading: Reading, statement: Statement, opinions: Sequence[Opinion], focus: int) -> None:
    said = [word.text for word in statement.predicate]
    business = statement.about == "they" and not vocabulary.BUSINESS_VERBS.isdisjoint(said[:2])
    if (statement.about in ("it", "they") and not business) or "it" in said or "them" in said:
        if focus == _LOST:
            return
        if focus == _LIKELY:
            statement = replace(statement, sure=False)
            opinions = [opinion if opinion.topic.key else replace(opinion, sure=False) for opinion in opinions]
    reading.opinions += opinions
    if statement.predicate:
        reading.statements.append(statement)


def _first_hedge(words: Sequence[Word]) -> int:
    for position, (word, following) in enumerate(pairwise(words)):
        if word.text in vocabulary.HEDGES or (word.text, following.text) in vocabulary.HEDGE_PAIRS:
            recommends = word.text == "would" and any("recommend" in later.kinds for later in words[position : position + 3])
            if not recommends:
                return position
    return len(words) - 1


def _described(words: Sequence[Word], symbols: str, start: int, end: int, opens: bool) -> Iterator[Opinion]:
    for opinion in described(words, symbols, start, end):
        yield opinion if opens else replace(opinion, stated=False)


def _next_focus(words: Sequence[Word], clause: Clause | None, focus: int) -> int:
    """Another subject takes the pronouns with it, and another object may, until "this" brings them back."""
    if any(word.kinds & {"this", "these"} for word in words):
        return _SURE
    if (clause and clause.topic and clause.topic.key) or (words and words[0].kinds & {"the"}) or any(word.text in ("one", "ones", "other") for word in words):
        return _LOST
    if any(word.kinds & {"it", "they", "them"} for word in words):
        return focus
    return max(focus, _LIKELY) if any(word.kinds & {"the", "a", "my", "their", "is", "are", "i"} for word in words) else focus
