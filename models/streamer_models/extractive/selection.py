"""From a method's ranking to a summary: within the budget, without repeats, and fair to the smaller side."""

from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np

from streamer_models.contract import Sentence, Source, Window
from streamer_models.extractive.candidates import Candidate, Pool, gather
from streamer_models.extractive.lines import Line, Page, read_lines

_OVER = 5  # words by which the last sentence may pass the budget
_REPEAT = 0.6
_COPY = 0.85
_HEARD = 0.2
"""A side that holds this share of the reviewers gets at least half its share of the words."""
_BLAME = -0.5  # a tone this low is a real complaint


class Ranker(Protocol):
    def rank(self, pool: Pool, words: int) -> Sequence[int]:
        """Positions in `pool.candidates`, best first."""


def copy_summary(window: Window, ranker: Ranker, length: Callable[[int], int]) -> list[Sentence]:
    """Sentences in source order, each citing its review. `length` turns a count of reviews into one of words."""
    sources = _distinct(window.sources)
    pool, words = gather([source.text for source, _ in sources]), length(len(sources))
    if not pool.candidates:
        return []
    ranked = [pool.candidates[at] for at in ranker.rank(pool, words)]
    chosen = choose(ranked, [_blame(source.rating, page) for source, page in sources], words, window.vetoes)
    chosen.sort(key=lambda candidate: (candidate.review, candidate.line.place))
    return [Sentence(candidate.line.text, (sources[candidate.review][0].review_id,)) for candidate in chosen]


def _distinct(sources: Sequence[Source]) -> list[tuple[Source, Page]]:
    """A text that is pasted into many reviews, with or without small changes, counts once."""
    kept: list[tuple[Source, Page]] = []
    for source in sources:
        if (page := read_lines(source.text)) and not any(_copies(page.terms, other.terms) for _, other in kept):
            kept.append((source, page))
    return kept


def _copies(one: frozenset[str], other: frozenset[str]) -> bool:
    least = _COPY * max(len(one), len(other))
    return min(len(one), len(other)) >= least and len(one & other) >= least


def _blame(rating: float | None, page: Page) -> float:
    if rating is not None:
        return float(np.interp(rating, (2, 4), (1, 0)))
    tone = sum(line.tone for line in page.lines) / (len(page.lines) + 1)
    return float(np.interp(tone, (-0.8, 0.2), (1, 0)))


def choose(
    ranked: Sequence[Candidate], blame: Sequence[float], words: int, vetoes: Callable[[str], bool]
) -> list[Candidate]:
    """`blame` is each review's, from 0 for a happy reviewer to 1."""
    chosen: list[Candidate] = []

    def take(candidates: Sequence[Candidate], quota: float) -> None:
        for candidate in candidates:
            if quota <= 0:
                return
            line, room = candidate.line, words + _OVER - sum(each.line.length for each in chosen)
            if line.length <= room and not any(_repeats(line, each.line) for each in chosen) and not vetoes(line.text):
                chosen.append(candidate)
                quota -= line.length

    # Praise in an angry review is often irony, so the reviewer must be on the side too.
    blaming = [each for each in ranked if each.line.tone < _BLAME and blame[each.review] >= 0.5]
    praising = [each for each in ranked if each.line.tone > 0 and blame[each.review] <= 0.5]
    unhappy = sum(blame) / len(blame)
    for share, side in sorted([(unhappy, blaming), (1 - unhappy, praising)], key=lambda pair: -pair[0]):
        if share >= _HEARD:
            take(side, share * words / 2)
    take(ranked, words - _OVER - sum(each.line.length for each in chosen))
    return chosen


def _repeats(line: Line, other: Line) -> bool:
    """They share most of their words or one point, or take one side on the same things."""
    shared = len(line.content & other.content) > _REPEAT * min(len(line.content), len(other.content))
    nested = line.nouns <= other.nouns or (other.nouns <= line.nouns and len(line.nouns) <= 2)
    alike = line.nouns and other.nouns and nested and line.tone * other.tone > 0
    return shared or bool(alike) or line.terms == other.terms or not line.points.isdisjoint(other.points)
