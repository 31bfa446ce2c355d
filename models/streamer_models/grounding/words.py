"""A sentence as words, and as a string of one symbol per word that the grammar's patterns run over."""

import math
import re
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from streamer_models.grounding import vocabulary
from streamer_models.text.lexicon import Entry, look_up

# The parts of speech that one spelling can share. "adjer" and "adjest" compare; "done" and "doing" are participles.
_FAMILIES = [
    frozenset(family.split())
    for family in ("noun adj adv verb", "nouns verbs", "past done adj verb noun", "doing noun adj", "adjer", "adjest", "name")
]
_TOKEN = re.compile(r"\$?\d+(?:[.,:/]\d+)*%?(?![\w'-])|\w+(?:['-]\w+)*|\.+|-+|[^\w\s]")
_MEANING = {word: meaning for meaning, words in vocabulary.SYNONYMS.items() for word in words.split()}
_CLOSED: dict[str, frozenset[str]] = {}
for _kind, _words in vocabulary.CLOSED.items():
    for _word in _words.split():
        _CLOSED[_word] = _CLOSED.get(_word, frozenset()) | {_kind}


class Word(NamedTuple):
    """`text` is in lower case but for names. `key` is the word's meaning, or empty for a function word."""

    text: str
    written: str
    kinds: frozenset[str]
    symbol: str
    key: str
    tone: float
    entry: Entry | None


def _open_kinds(word: str, entry: Entry | None) -> frozenset[str]:
    if entry is None or not entry.kinds:
        head = look_up(word.rpartition("-")[2]) if "-" in word else None
        guess = "adj" if head else "nouns" if word.endswith("s") else "noun"
        return frozenset([guess] if word.replace("-", "").isalnum() else [])
    kinds = set(entry.kinds)
    if entry.predicate >= 0.08 and kinds & {"done", "doing", "past"}:
        kinds.add("adj")
    return max((family & kinds for family in _FAMILIES), key=lambda shared: (entry.kinds[0] in shared, len(shared)))


def _closed_kinds(word: str) -> frozenset[str]:
    return _CLOSED[word] | (_open_kinds(word, look_up(word)) if word in vocabulary.ALSO_OPEN else set())


_CLASSES = {frozenset(kinds) for family in _FAMILIES for size in range(6) for kinds in combinations(family, size)}
_CLASSES.update(map(_closed_kinds, _CLOSED))
_SYMBOLS = {kinds: chr(0x5F + number) for number, kinds in enumerate(sorted(_CLASSES, key=sorted))}


def pattern(source: str) -> re.Pattern[str]:
    """Compile a regular expression over symbols, in which <noun|adj> stands for a word that can be either."""

    def symbols(match: re.Match[str]) -> str:
        wanted = set(match[1].split("|"))
        return f"[{re.escape(''.join(symbol for kinds, symbol in _SYMBOLS.items() if kinds & wanted))}]"

    return re.compile(re.sub(r"(?<!\?P)<([a-z|]+)>", symbols, source), re.VERBOSE)


def split_words(sentence: str) -> list[Word]:
    """Contractions are spelt out and fillers dropped. The last word is always a stop."""
    first, *others = _TOKEN.findall(sentence.rstrip(".! ")) or ["."]
    words = [*_read(first, True)]
    for token in others:
        words += _read(token, False)
    return [*words, *_read(".", False)]


def spell(text: str) -> list[Word]:
    return split_words(text)[:-1]


@lru_cache(maxsize=1 << 16)
def _read(token: str, opens: bool) -> tuple[Word, ...]:
    lower = "." if token[0] in ".!" else "-" if token[0] == "-" else token.lower()
    if lower in vocabulary.FILLER:
        return ()
    if lower in vocabulary.CONTRACTIONS:
        return tuple(_word(part, part) for part in vocabulary.CONTRACTIONS[lower].split())
    return (_word(lower, token if token.istitle() and not opens else lower),)


def _word(lower: str, written: str) -> Word:
    entry, text, key = look_up(lower), lower, ""
    if lower in _CLOSED:
        kinds, written = _closed_kinds(lower), lower
    elif lower.lstrip("$").rstrip("%").replace(".", "", 1).isdecimal():
        kinds, key = frozenset(["number"]), lower
    elif lower in vocabulary.OUT_OF_CONTEXT or not lower.isascii() or len(lower) < 2 or len(lower) > 24:
        kinds = frozenset()
    elif entry and "person" in entry.kinds and (entry.kinds == ("person",) or written != lower):
        kinds = frozenset()
    elif entry and entry.kinds == ("name",):
        kinds, text, written = frozenset(["name"]), entry.lemma, entry.lemma
    else:
        kinds = _open_kinds(lower, entry) if entry or written == lower else frozenset()
    if not key and (lower not in _CLOSED or lower in vocabulary.ALSO_OPEN or lower == "worth") and lower[0].isalnum():
        lemma = lower if entry is None or "adj" in kinds else entry.lemma.lower()
        key = _MEANING.get(lemma, lemma)
    tone = math.log((entry.praise + 0.01) / (1.01 - entry.praise)) if entry and key else 0.0
    return Word(text, written, kinds, _SYMBOLS[kinds], key, tone, entry)
