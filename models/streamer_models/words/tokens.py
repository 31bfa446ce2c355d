"""Text to the words that the lookup tables are keyed by."""

import re
import sys
from collections.abc import Iterator

from streamer_models.text.per_token import PerToken

NUMBER = "#"
_WORD = re.compile(r"[^\W_]{1,40}(?:'[^\W_]{1,40})?|[$€£]")
_NEGATED = re.compile(
    r"n't\b|(?<=\bcan)not\b|nt\b(?:(?<=\b(?:ca|do|is|wo)nt)|(?<=\b(?:are|did|had|has|was)nt)"
    r"|(?<=\b(?:does|have|were)nt)|(?<=\b(?:could|would)nt))"
)
_WHOLE = frozenset(
    "always besides christmas does goes lens news perhaps series sometimes species texas towards vegas whereas".split()  # noqa: SIM905
)
_IRREGULAR = {"ca": "can", "wo": "will", "€": "$", "£": "$", "lenses": "lens", "buses": "bus", "menus": "menu"} | {
    f"{word}s": word for word in ("brownie", "calorie", "cookie", "freebie", "movie", "smoothie", "veggie", "headache")
}


def words(text: str) -> list[str]:
    """Lower-case singular words, with "n't" spelt "not", every number as "#" and every currency sign as "$"."""
    return _words_of(text.lower().replace("’", "'").replace("n 't", "n't"))


def _words_in(token: str) -> Iterator[str]:
    return (sys.intern(_fold(word)) for word in _WORD.findall(_NEGATED.sub(" not", token)))


_words_of = PerToken(_words_in).of


def _fold(word: str) -> str:
    word = word.partition("'")[0]
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if word.isdigit():
        return NUMBER
    if len(word) <= 3 or not word.endswith("s") or word.endswith(("ss", "us", "is")) or word in _WHOLE:
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "shes", "ches", "xes", "toes")) else word[:-1]
