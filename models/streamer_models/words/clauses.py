"""A raw review as sentences, clauses and words."""

import re
from typing import NamedTuple

from streamer_models.text.cleaning import clean
from streamer_models.text.language import is_english
from streamer_models.text.sentences import split_clauses, split_sentences
from streamer_models.words.tokens import words

HEADING = re.compile(r"(?:(pros?)|cons?): *", re.IGNORECASE)


class Clause(NamedTuple):
    """`opens` marks the first clause of its sentence. `heading` is 1 after "Pros:", -1 after "Cons:", or 0."""

    text: str
    words: list[str]
    sentence: str
    opens: bool
    english: bool
    heading: int


def read_clauses(raw: str) -> list[Clause]:
    text = clean(raw)
    english = is_english(text)
    clauses = []
    for line in text.split("\n"):
        heading = 0
        for sentence in split_sentences(line):
            if label := HEADING.match(sentence):
                heading, sentence = 1 if label[1] else -1, sentence[label.end() :]
            opens = True
            for clause in split_clauses(sentence):
                if found := words(clause):
                    clauses.append(Clause(clause, found, sentence, opens, english, heading))
                    opens = False
    return clauses
