"""From a method's ranking to a summary: within the budget, without repeats, and fair to the smaller side."""

from collections.abc import Callable, Sequence
from typing import Protocol

from streamer_models.contract import Sentence, Window
from streamer_models.extractive.candidates import Candidate, Line, Pool, gather
from streamer_models.grounding.voices import Voice

_OVER = 5  # words by which the last sentence may pass the budget
_REPEAT = 0.6
_HEARD = 0.2
"""A side that holds this share of the reviewers gets at least half its share of the words."""
_CLEAR_TONE = 0.5


class Ranker(Protocol):
    def rank(self, pool: Pool, words: int) -> Sequence[int]:
        """Positions in `pool.candidates`, best first."""


def extract(window: Window, voices: Sequence[Voice], ranker: Ranker, words: int) -> list[Sentence]:
    """About `words` words, oldest review first. Each sentence cites the review that it is copied from."""
    by_id = {voice.review_id: voice for voice in voices}
    sources = [source for source in window.sources if source.review_id in by_id]
    pool = gather([source.text for source in sources])
    if not pool.candidates:
        return []
    ranked = [pool.candidates[at] for at in ranker.rank(pool, words)]
    chosen = choose(ranked, [by_id[source.review_id].blame for source in sources], words, window.vetoes)
    chosen.sort(key=lambda candidate: (candidate.review, candidate.line.place))
    return [Sentence(candidate.line.text, (sources[candidate.review].review_id,)) for candidate in chosen]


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

    unhappy = sum(blame) / len(blame)
    for share, sign in sorted([(unhappy, -1), (1 - unhappy, 1)], reverse=True):
        if share >= _HEARD:
            # Praise in an angry review is often irony, so the reviewer must be on the side too.
            side = [c for c in ranked if sign * c.line.tone > _CLEAR_TONE and sign * (0.5 - blame[c.review]) >= 0]
            take(side, share * words / 2)
    take(ranked, words - _OVER - sum(each.line.length for each in chosen))
    return chosen


def _repeats(line: Line, other: Line) -> bool:
    return (
        len(line.content & other.content) > _REPEAT * min(len(line.content), len(other.content))
        or line.terms == other.terms
    )
