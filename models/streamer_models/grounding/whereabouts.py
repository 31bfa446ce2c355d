"""Where reviewers place the entity, and what kind of place they call it."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from streamer_models.grounding import meanings
from streamer_models.grounding.word_classes import NEGATIONS
from streamer_models.grounding.words import Word

_LEADS = frozenset(["close", "near", "next", "walk", "distance", "blocks"])
_SORTS = meanings.CUISINES | meanings.TRADES
_NEAR = re.compile(r"(?:(?:close|next) to|near|(?P<walk>(?:distance|walk|blocks) (?:to|of|from)))(?P<the> the)? ")


class Landmark(NamedTuple):
    """`name` has its article, if it takes one."""

    name: str
    on_foot: bool


def landmarks_of(clause: Sequence[Word]) -> Iterator[Landmark]:
    """As in "a short walk to Union Square" or "close to the beach"."""
    said = [word.text for word in clause]
    if _LEADS.isdisjoint(said) or not NEGATIONS.isdisjoint(said) or not meanings.AFAR.isdisjoint(said):
        return
    text = " ".join(said)
    for match in _NEAR.finditer(text):
        rest = clause[text.count(" ", 0, match.end()) :]
        proper = [word.written for word in takewhile(lambda word: word.written.istitle(), rest)]
        after = rest[len(proper) : len(proper) + 1]
        cut_short = any(word.text == "of" or word.kinds & {"noun", "nouns"} for word in after)  # "the House of Blues"
        whole = proper and not cut_short and len(proper[-1]) > 2 and proper[-1] != "Saint"
        if whole or rest[0].text in meanings.LANDMARKS:
            yield Landmark("the " * bool(match["the"]) + (" ".join(proper) or rest[0].text), bool(match["walk"]))


def sorts_of(clause: Sequence[Word]) -> Iterator[tuple[str, str]]:
    """As in "Mexican food" or "nail salon"."""
    if _SORTS.isdisjoint([word.key for word in clause]):
        return
    for first, second in pairwise(clause):
        if first.text in NEGATIONS or first.text in ("than", "like"):
            return
        if (first.key in meanings.CUISINES and second.key in ("food", "restaurant", "place", "cuisine")) or (
            first.key in meanings.TRADES and second.key in meanings.VENUES
        ):
            yield first.text.lower(), second.key
