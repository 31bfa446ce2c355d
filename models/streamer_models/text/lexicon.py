"""The words that reviews use. models/recipes/build_lexicon.py counts them in a corpus of reviews."""

import lzma
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from streamer_models.errors import ModelError

_PATH = Path(__file__).with_name("lexicon.tsv.xz")
_HEADER = "lexicon 1"


class Entry(NamedTuple):
    """`kinds` are parts of speech, commonest first. A name's `lemma` is its usual spelling.

    `listed` means that a dictionary has it. The last four are the shares of the word's uses that fall in a first-person
    sentence, in praise rather than blame, after "is" or "was", and at the end of a sentence.
    """

    kinds: tuple[str, ...]
    lemma: str
    listed: bool
    frequency: float
    personal: float
    praise: float
    predicate: float
    final: float


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


@lru_cache(maxsize=1 << 16)
def look_up(word: str) -> Entry | None:
    """`word` is in lower case."""
    if (line := _lines().get(word)) is None:
        return None
    kinds, lemma, listed, uses, *shares = line.split("\t")
    return Entry(
        tuple(filter(None, kinds.split(","))),
        lemma or word,
        listed == "1",
        int(uses) / 1e7,
        *(int(n) / 100 for n in shares),
    )


@cache
def _lines() -> dict[str, str]:
    header, *lines = lzma.decompress(_PATH.read_bytes()).decode().splitlines()
    if header != _HEADER:
        raise ModelError(f"{_PATH} starts with {header!r}, not {_HEADER!r}: reinstall Streamer")
    return dict(line.split("\t", 1) for line in lines)
