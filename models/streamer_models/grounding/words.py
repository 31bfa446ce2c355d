"""A sentence as words, and as a string of one symbol per word that the grammar's patterns run over."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from itertools import combinations
from typing import NamedTuple

from streamer_models.grounding import meanings, word_classes
from streamer_models.rouge import terms
from streamer_models.text.lexicon import Entry, look_up, word_set
from streamer_models.text.per_token import PerToken

# The parts of speech that one spelling can share. "adjer" and "adjest" compare; "done" and "doing" are participles.
_FAMILIES = [
    *map(word_set, ["noun adj adv verb", "nouns verbs", "past done adj verb noun", "doing noun adj"]),
    *map(word_set, ["adjer", "adjest", "name"]),
]

COMMON = 2e-5
"""Few misspellings are as frequent as this, and those are listed."""

_ENDINGS = {"adv": ("ly",), "doing": ("ing",), "done": ("ed",), "adj": ("less", "ous", "ful", "ble"), "nouns": ("s",)}
_TOKEN = re.compile(r"\$?\d+(?:[.,:/]\d+)*%?(?![\w'-])|\w+(?:['-]\w+)*|\.+|-+|[^\w\s]")
_IDIOM = re.compile(
    r"\b(?:(?P<its>its(?= (?:an?|the|not|very|so|really|pretty|too|just|easy|worth|great|good)\b))"
    r"|(?<!a )(?<!this )(?<!the )(?<!any )(?<!some )(?<!what )(?<!that )(?:kind|sort) of"
    r"|on the (?P<side>[a-z]+) side(?! of)|^highly recommended"
    r"|(?:(?<= is )|(?<= are )|(?<= was )|(?<= way ))(?P<too>to)(?= (?:small|big|short|long|tight|large|thin)\b)"
    rf"|{'|'.join(word_classes.IDIOMS)})\b",
    re.IGNORECASE,
)
# Most sentences have no idiom, and looking for these is much faster than that pattern.
_CUES = (
    "its ",
    "kind of",
    "sort of",
    " side",
    "recommended",
    "is to ",
    "are to ",
    "as to ",
    "y to ",
    *word_classes.IDIOMS,
)
_MEANING = {word: meaning for meaning, words in meanings.SYNONYMS.items() for word in words.split()}
_MEMBERS = {kind: word_set(words) for kind, words in word_classes.CLOSED.items()}
_CLOSED = {
    word: frozenset(kind for kind, members in _MEMBERS.items() if word in members)
    for words in _MEMBERS.values()
    for word in words
}


class Word(NamedTuple):
    """`text` is in lower case but for names, and `written` keeps a capital in mid-sentence.

    `key` is its meaning, or empty for a function word. With no `kinds`, it matches no pattern and is never printed.
    """

    text: str
    written: str
    kinds: frozenset[str]
    symbol: str
    key: str
    entry: Entry | None
    listed: bool


def _open_kinds(word: str, entry: Entry | None) -> frozenset[str]:
    if entry is None or not entry.kinds:
        head = look_up(word.rpartition("-")[2]) if "-" in word else None
        guess = "adj" if head else next((kind for kind, ending in _ENDINGS.items() if word.endswith(ending)), "noun")
        return frozenset([guess] if word.replace("-", "").isalnum() else [])
    kinds = {*entry.kinds, *(kind for kind, words in word_classes.ALSO.items() if word in words)}
    if (
        entry.kinds[0] == "noun"
        and "adj" not in kinds
        and word.endswith("s")
        and not word.endswith(("ss", "us", "is", "ics"))
        and (one := look_up(word[:-1]))
        and "noun" in one.kinds
    ):
        return frozenset(["nouns"])
    if entry.predicate >= 0.08 and kinds & {"done", "doing", "past"}:
        kinds.add("adj")
    return max((family & kinds for family in _FAMILIES), key=lambda shared: (entry.kinds[0] in shared, len(shared)))


def _closed_kinds(word: str) -> frozenset[str]:
    return _CLOSED[word] | (_open_kinds(word, look_up(word)) if word in word_classes.ALSO_OPEN else set())


_CLASSES = {frozenset(kinds) for family in _FAMILIES for size in range(6) for kinds in combinations(family, size)}
_CLASSES.update(map(_closed_kinds, _CLOSED))
_SYMBOLS = {kinds: chr(0x5F + number) for number, kinds in enumerate(sorted(_CLASSES, key=sorted))}


def pattern(source: str) -> re.Pattern[str]:
    """Compile a regular expression over symbols, in which <noun|adj> stands for a word that can be either."""

    def symbols(match: re.Match[str]) -> str:
        wanted = set(match[1].replace("|", " ").split())
        return f"[{re.escape(''.join(symbol for kinds, symbol in _SYMBOLS.items() if kinds & wanted))}]"

    return re.compile(re.sub(r"(?<!\?P)<([a-z|\s]+)>", symbols, source), re.VERBOSE)


def split_words(sentence: str) -> list[Word]:
    """Contractions are spelt out and fillers dropped. The last word is always a stop."""
    plain = sentence.rstrip(".! ")
    if any(map(plain.lower().__contains__, _CUES)):
        plain = _IDIOM.sub(_plainly, plain)
    first, *others = _TOKEN.findall(plain) or ["."]
    return [*_read(first, True), *_read_later(f"{' '.join(others)} .")]


def _plainly(idiom: re.Match[str]) -> str:
    said = idiom[0].lower()
    if idiom["side"]:
        return f"a bit {idiom['side']}" if idiom["side"] in meanings.MATTERS_OF_TASTE else said
    if idiom.lastgroup:
        return "it is" if idiom["its"] else "too"
    return "recommend" if "recommend" in said else word_classes.IDIOMS.get(said, "a bit")


def keys_of(words: Sequence[Word]) -> tuple[str, ...]:
    """The content words' keys, each marked with "!" if a negation reaches it."""
    keys, mark = [], ""
    for word in words:
        if word.text in word_classes.NEGATIONS:
            mark = "!"
        elif word.key or word.text == "too":
            keys.append(mark + (word.key or word.text))
        elif word.text == "but":
            mark = ""
    return tuple(keys)


def unlisted_terms(words: Iterable[Word]) -> list[str]:
    """Only a noun can be a product's own jargon. Any other such word gives a term that no review has."""
    return [
        term
        for word in words
        if not word.listed
        for term in (terms(word.text) if word.kinds & {"noun", "nouns", "name"} and "adj" not in word.kinds else ["?"])
    ]


def symbols_of(words: Sequence[Word]) -> str:
    return "".join([word.symbol for word in words])


@lru_cache(maxsize=1 << 12)
def spell(text: str) -> list[Word]:
    return split_words(text)[:-1]


@lru_cache(maxsize=1 << 14)
def _read(token: str, opens: bool) -> tuple[Word, ...]:
    lower = "." if token[0] in ".!" else "-" if token[0] == "-" else token.lower()
    if lower in word_classes.FILLERS:
        return ()
    if lower in word_classes.CONTRACTIONS:
        return tuple(_word(part, part) for part in word_classes.CONTRACTIONS[lower].split())
    return (_word(lower, token if token.istitle() and not opens else lower),)


_read_later = PerToken(partial(_read.__wrapped__, opens=False)).of


def _word(lower: str, written: str) -> Word:
    entry, text, key = look_up(lower), lower, ""
    is_person = entry is not None and "person" in entry.kinds and (entry.kinds == ("person",) or written != lower)
    if lower in _CLOSED:
        kinds, written = _closed_kinds(lower), lower
    elif lower.lstrip("$").rstrip("%").replace(".", "", 1).isdecimal():
        kinds, key = frozenset(["number"]), lower
    elif (
        lower in word_classes.OUT_OF_CONTEXT
        or is_person
        or not (lower.isascii() and (2 < len(lower) <= 24 or lower in ("tv", "pc", "ac", "hd")))
    ):
        kinds = frozenset()
    elif entry and entry.kinds == ("name",):
        kinds, text, written = frozenset(["name"]), entry.lemma, entry.lemma
    else:
        kinds = _open_kinds(lower, entry) if (entry and entry.kinds) or written == lower else frozenset()
    if not key and (lower not in _CLOSED or lower in word_classes.ALSO_OPEN) and lower[0].isalnum():
        lemma = lower if entry is None or "adj" in kinds else entry.lemma.lower()
        if "nouns" in kinds and lemma == lower and (look_up(lower[:-1]) or not (entry and entry.listed)):
            lemma = lower.removesuffix("s")
        key = _MEANING.get(lemma) or meanings.SAME_TOPIC.get(lemma, lemma)
    parts = map(look_up, lower.split("-"))
    listed = not key or "number" in kinds or all(part and (part.listed or part.frequency > COMMON) for part in parts)
    return Word(text, written, kinds, _SYMBOLS[kinds], key, entry, listed)
