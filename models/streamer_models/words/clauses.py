"""A raw review as clauses of words."""

from typing import NamedTuple

from streamer_models.text.cleaning import clean
from streamer_models.text.language import is_english
from streamer_models.text.sentences import split_clauses, split_sentences
from streamer_models.words.tokens import words


class Clause(NamedTuple):
    text: str
    words: list[str]
    sentence: str
    english: bool


def read_clauses(raw: str) -> list[Clause]:
    text = clean(raw)
    english = is_english(text)
    return [
        Clause(clause, found, sentence, english)
        for sentence in split_sentences(text)
        for clause in split_clauses(sentence)
        if (found := words(clause))
    ]
