"""The sentences of a window that a method may choose from."""

from collections import Counter
from collections.abc import Sequence, Set
from itertools import chain
from typing import NamedTuple

from streamer_models.extractive.lines import Line, read_lines

MOST_CANDIDATES = 120
_ENOUGH = 6


class Candidate(NamedTuple):
    """`echo` is the mean, over its content words, of the share of the other reviews that use the word."""

    line: Line
    review: int
    echo: float


class Pool(NamedTuple):
    """Candidates in source order; and for each term, how many of the `reviews` use it."""

    candidates: list[Candidate]
    spread: Counter[str]
    reviews: int

    def gain(self, line: Line, covered: Set[str] = frozenset()) -> float:
        """What the line adds to the overlap with the other reviews, per word."""
        return sum(self.spread[term] - 1 for term in line.terms - covered) / line.length / max(self.reviews - 1, 1)


def gather(texts: Sequence[str]) -> Pool:
    """Raw reviews that are not English are passed over. Rough sentences are used only when there are too few others."""
    read = [page for text in texts if (page := read_lines(text))]
    spread = Counter(chain.from_iterable(page.terms for page in read))
    others = max(len(read) - 1, 1)
    found = [
        Candidate(line, review, sum(spread[term] - 1 for term in line.content) / others / (len(line.content) + 1))
        for review, page in enumerate(read)
        for line in page.lines
    ]
    if len(proper := [candidate for candidate in found if candidate.line.well_formed]) >= _ENOUGH:
        found = proper
    return Pool(_most_echoed(found), spread, len(read))


def _most_echoed(found: list[Candidate]) -> list[Candidate]:
    """Bounds the cost. Praise and blame are cut in proportion, since the common view has the louder echo."""
    kept: list[int] = []
    for blames in (False, True):
        side = [at for at, candidate in enumerate(found) if (candidate.line.tone < 0) == blames]
        kept += sorted(side, key=lambda at: -found[at].echo)[: -(-MOST_CANDIDATES * len(side) // max(len(found), 1))]
    return [found[at] for at in sorted(kept)]
