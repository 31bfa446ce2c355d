"""The sentences of one review that could stand alone on a business's page."""

import re
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

from streamer_models.grounding.words import spell
from streamer_models.rouge import terms
from streamer_models.sentiment.model import bundled_sentiment
from streamer_models.text.cleaning import clean
from streamer_models.text.language import is_english
from streamer_models.text.lexicon import look_up
from streamer_models.text.printable import fit_to_print
from streamer_models.text.sentences import split_clauses, split_sentences
from streamer_models.words.clauses import HEADING
from streamer_models.words.tokens import words
from streamer_models.words.vectors import bundled_vectors

_SHORTEST, _LONGEST = 4, 35
_READ = 3000  # characters of one review
_STRAIGHT = str.maketrans("‘’“”„–—", '\'\'"""--')
_SHAPE = re.compile(r"[A-Z](?!.*(?:\.\.|!!!|[^\w\s'’,.!$%&/():;-]|[:;]-?[()DP]))[^()]*(?:\([^()]+\)[^()]*)?[.!]")
_LEANING = re.compile(
    r"^(?:but|and|so|or|then|however|because|which|otherwise|instead|anyways?|also|plus|that|those|both|not to|"
    r"oh|well|yes|though|although|besides|again|after that|same|now|still|yet)\b|\b(?:he|she|him|his|her)\b",
    re.IGNORECASE,
)
_VERBS = frozenset(["verb", "verbs", "past"])
_AUXILIARIES = frozenset(words("is are was were am has have had do does did can will would could"))
_FIRST_PERSON = frozenset(words("i me my mine myself we us our ours"))


class Line(NamedTuple):
    """A printable sentence, exactly as its review has it. `tone` is the log-odds of praise in its harshest clause."""

    text: str
    words: list[str]
    terms: frozenset[str]
    content: frozenset[str]
    points: frozenset[tuple[str, str]]
    """Neighbouring content words, such as ("parking", "expensive")."""
    nouns: frozenset[str]
    length: int
    place: float
    tone: float
    personal: bool
    well_formed: bool


class Page(NamedTuple):
    """All of a review's terms, and its lines."""

    terms: frozenset[str]
    lines: list[Line]


@lru_cache(maxsize=4096)
def read_lines(raw: str) -> Page | None:
    """None unless it is English."""
    text = clean(raw)
    if not is_english(text):
        return None
    sentences = split_sentences(text[:_READ])[: -1 if len(text) > _READ else None]
    sentences = [sentence[label.end() :] if (label := HEADING.match(sentence)) else sentence for sentence in sentences]
    straight = raw.translate(_STRAIGHT)
    printable = [
        (at / len(sentences), raw[start : start + len(sentence)])
        for at, sentence in enumerate(sentences)
        if 2 <= len(sentence.split()) <= _LONGEST + 10 and (start := straight.find(sentence)) >= 0
        if len(sentence) <= 10 * _LONGEST and "?" not in sentence and fit_to_print(sentence) and words(sentence)
    ]
    clauses = [split_clauses(sentence) or [sentence] for _, sentence in printable]
    tones = iter(bundled_sentiment().score(list(chain.from_iterable(clauses))).tolist())
    lines = [
        _line(sentence, place, min([next(tones) for _ in own]))
        for (place, sentence), own in zip(printable, clauses, strict=True)
    ]
    return Page(frozenset(terms(text[:_READ])), lines)


def _line(text: str, place: float, tone: float) -> Line:
    said, length = words(text), len(text.split())
    all_terms = frozenset(terms(text))
    in_order = list(chain.from_iterable(map(_content_terms, text.lower().split())))
    content, points = frozenset(in_order), frozenset(pairwise(in_order))
    well_formed = (
        _SHORTEST <= length <= _LONGEST
        and bool(_SHAPE.fullmatch(text))
        and not _LEANING.search(text)
        and sum(map(str.isupper, text)) < 0.2 * len(text)
        and (not _AUXILIARIES.isdisjoint(said) or any(map(_is_verb, re.findall(r"[a-z']+", text.lower()))))
        and sum(word not in bundled_vectors().index for word in said) <= 1
    )
    nouns, personal = frozenset(filter(_is_noun, said)), not _FIRST_PERSON.isdisjoint(said)
    return Line(text, said, all_terms, content, points, nouns, length, place, tone, personal, well_formed)


@lru_cache(maxsize=1 << 15)
def _content_terms(token: str) -> list[str]:
    return [term for word in spell(token) if word.key for term in terms(word.text)]


@lru_cache(maxsize=1 << 15)
def _is_verb(word: str) -> bool:
    entry = look_up(word)
    return word.endswith(("'s", "'re")) or bool(entry and _VERBS.intersection(entry.kinds[:1]))


@lru_cache(maxsize=1 << 15)
def _is_noun(word: str) -> bool:
    entry = look_up(word)
    return bool(entry and entry.kinds[:1] in (("noun",), ("nouns",)) and _content_terms(word))
