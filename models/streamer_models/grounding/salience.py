"""How likely a good summary is to use each word, going by Coop's best drafts and by the reviews' agreement."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain

from streamer_models.grounding.evidence import Evidence
from streamer_models.grounding.reading import Reading, pairs_of
from streamer_models.grounding.tuning import T
from streamer_models.rouge import terms
from streamer_models.text.lexicon import look_up

MOST_USES = 8


class Salience:
    def __init__(self, evidence: Evidence, drafts: Sequence[str], readings: Sequence[Reading]) -> None:
        self._evidence = evidence
        drafted = [terms(draft) for draft in drafts[: int(T["top"])]]
        self._drafts = len(drafted)
        self._drafted = Counter(chain.from_iterable(drafted))
        self._drafted_pairs = Counter(pair for draft in drafted for pair in set(pairs_of(draft)))
        self._pairs = Counter(chain.from_iterable(voice.reading.pairs for voice in evidence.voices))
        self._topics = Counter(topic for reading in readings for topic in {evidence.topic_key(each.topic) for each in (*reading.opinions, *reading.statements)})
        self._chances: dict[str, list[float]] = {}

    def chances(self, word: str, term: str) -> list[float]:
        """The chance that a summary has the term at least once, twice and so on, were its uses a Poisson process."""
        if word not in self._chances:
            rate = T["df"] * self._shared(self._evidence.spread[term]) + T["draft"] * self._drafted[term] / self._drafts
            if entry := look_up(word):
                rate = (rate + T["prior"] * 60 * entry.frequency) * (2 * (1 - entry.personal)) ** T["imp"]
            exactly, left, self._chances[word] = math.exp(-rate), 1.0, []
            for uses in range(1, MOST_USES + 1):
                left -= exactly
                exactly *= rate / uses
                self._chances[word].append(left)
        return self._chances[word]

    def of_topic(self, topic: str) -> float:
        """The share of the best drafts that speak of it."""
        return self._topics[topic] / self._drafts

    def of_pair(self, pair: str) -> float:
        return self._shared(self._pairs[pair]) + T["bdraft"] * self._drafted_pairs[pair] / self._drafts

    def _shared(self, voices: int) -> float:
        return max(voices - T["delta"], 0) / len(self._evidence.voices)
