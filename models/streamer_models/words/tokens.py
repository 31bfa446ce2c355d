"""Text to the words that the lookup tables are keyed by."""

import re
from functools import lru_cache

NUMBER = "#"
_LONGEST_REMEMBERED = 40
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
    found: list[str] = []
    for token in text.lower().replace("’", "'").replace("n 't", "n't").split():
        found += _remembered(token) if len(token) <= _LONGEST_REMEMBERED else _split(token)
    return found


def _split(token: str) -> tuple[str, ...]:
    return tuple(map(_fold, _WORD.findall(_NEGATED.sub(" not", token))))


_remembered = lru_cache(maxsize=1 << 16)(_split)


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
