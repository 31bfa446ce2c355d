"""How likely a good summary is to use each word, going by Coop's best drafts and the reviews' agreement."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from streamer_models.grounding.evidence import Evidence
from streamer_models.grounding.tuning import T
from streamer_models.rouge import terms
from streamer_models.text.lexicon import look_up


class Salience:
    def __init__(self, evidence: Evidence, drafts: Sequence[str]) -> None:
        self._evidence = evidence
        drafted = [terms(draft) for draft in drafts[: int(T["top"])]]
        self._drafts = len(drafted)
        self._drafted = Counter(term for draft in drafted for term in draft)
        self._drafted_pairs = Counter(pair for draft in drafted for pair in set(pairwise(draft)))
        self._chances: dict[str, list[float]] = {}

    def chances(self, word: str, term: str) -> list[float]:
        """The chance that a summary has the term at least once, twice and so on, were its uses a Poisson process."""
        if term not in self._chances:
            entry, voices = look_up(word), len(self._evidence.voices)
            rate = T["df"] * max(self._evidence.spread[term] - T["delta"], 0) / voices + T["draft"] * self._drafted[term] / self._drafts
            if entry:
                rate = (rate + T["prior"] * 60 * entry.frequency) * (2 * (1 - entry.personal)) ** T["imp"]
            exactly, left, self._chances[term] = math.exp(-rate), 1.0, []
            for uses in range(1, 9):
                left -= exactly
                exactly *= rate / uses
                self._chances[term].append(left)
        return self._chances[term]

    def of_pair(self, pair: tuple[str, str]) -> float:
        shared = sum(pair in voice.reading.pairs for voice in self._evidence.voices)
        return max(shared - T["delta"], 0) / len(self._evidence.voices) + T["bdraft"] * self._drafted_pairs[pair] / self._drafts
