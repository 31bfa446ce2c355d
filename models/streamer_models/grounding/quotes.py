"""Whole sentences to quote, when a few short reviews leave too little that can be said in the summary's own voice."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from streamer_models.grounding import grammar
from streamer_models.grounding.editor import describes_a_person
from streamer_models.grounding.words import Word, keys_of, leaning_of, symbols_of
from streamer_models.text.lexicon import word_set

_PLAIN = re.compile(r"[A-Z](?:[a-z0-9$%,' -]|(?<= )[A-Z](?=[a-z])){25,120}[a-z][.!]{1,3}")
_QUOTABLE = word_set(
    "other others another same else than even now again probably may might should must anymore point reason"
)
_SLIP = re.compile(r"\b(?:[Ii]ts (?:a|very|not)|to (?:small|big|much|many|pricey)|so so|itself|this one)\b")
_LEADING = re.compile(r"(?:But|And|So|Also|Plus|However|Overall|Well),? ")


class Quote(NamedTuple):
    """`text` is verbatim, less its stop. It is about the entity when its subject is a pronoun."""

    text: str
    keys: tuple[str, ...]
    pronoun: bool
    tone: float = 0.0


def quote_of(sentence: str, said: Sequence[Word]) -> Quote | None:
    """A sentence with a subject and a verb, in dictionary words, with no first person and no run-on clause."""
    if (
        sentence.count(",") > 2
        or not _PLAIN.fullmatch(sentence)
        or _SLIP.search(sentence)
        or not all(word.listed and (word.kinds or word.text in _QUOTABLE) for word in said)
    ):
        return None
    symbols = symbols_of(said)
    if (
        not (opening := grammar.QUOTABLE.match(symbols))
        or grammar.UNQUOTABLE.search(symbols)
        or describes_a_person(said)
        or not leaning_of(said)
    ):
        return None
    text = sentence[lead.end() :] if (lead := _LEADING.match(sentence)) else sentence
    return Quote(text[0].upper() + text[1:].rstrip(".!"), keys_of(said), bool(opening["pronoun"]))
