"""How likely a good summary is to use each word, going by Coop's best drafts and by the reviews' agreement."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

import numpy as np

from streamer_models.grounding.evidence import Evidence
from streamer_models.grounding.reading import pairs_of
from streamer_models.rouge import stem, terms, words_of
from streamer_models.text.lexicon import look_up

_MOST_USES = 8
_STEPS = 200  # rates are rounded to so many steps a use, so that their chances can be remembered
_DRAFTS, _REVIEWS, _CORPUS = 3.0, 1.0, 90.0  # the corpus stands in for the usage that a few reviews do not show


class Salience:
    """It also keeps what the summary has said so far, since a word is worth less each time."""

    def __init__(self, evidence: Evidence, drafts: Sequence[str]) -> None:
        self._evidence, self._drafts = evidence, len(drafts)
        said = [terms(draft) for draft in drafts]
        self._drafted = Counter(chain.from_iterable(said))
        self._drafted_pairs = Counter(chain.from_iterable(set(pairs_of(own)) for own in said))
        self._pairs = np.sort(np.concatenate([voice.reading.pairs for voice in evidence.voices])).tolist()
        self._chances: dict[str, list[float]] = {}
        self.said: Counter[str] = Counter()
        self.said_pairs: set[int] = set()

    def note(self, summary: str) -> None:
        said = terms(summary)
        self.said, self.said_pairs = Counter(said), set(pairs_of(said))

    def chances(self, word: str) -> list[float]:
        """The chance that a summary has the word at least once, twice and so on, were its uses a Poisson process."""
        if word not in self._chances:
            term, (frequency, impersonal, again) = stem(word), _prior(word)
            rate = _DRAFTS * self._drafted[term] / self._drafts + _REVIEWS * self._shared(self._evidence.spread[term])
            rate = (rate + _CORPUS * frequency * self._evidence.is_small) * impersonal
            self._chances[word] = _at_least(round(rate * _STEPS), again)
        return self._chances[word]

    def of_pair(self, pair: int) -> float:
        voices = bisect_right(self._pairs, pair) - bisect_left(self._pairs, pair)
        return 2.5 * self._shared(voices) + 0.5 * self._drafted_pairs.get(pair, 0) / self._drafts

    def of_topic(self, topic: str) -> float:
        """From 0 to 1: how often the best drafts speak of it."""
        return min(1.0, self._drafted[stem(topic)] / self._drafts)

    def _shared(self, voices: int) -> float:
        """The share of voices, discounted so that one voice alone counts for little."""
        return max(voices - 0.6, 0) / len(self._evidence.voices)


class Gain:
    """What one sentence would add to the summary's overlap with a good summary."""

    def __init__(self, sentence: str, salience: Salience) -> None:
        uses, pairs = uses_and_pairs(sentence)
        self._salience = salience
        self._uses = [(term, before, salience.chances(word)) for word, term, before in uses]
        self._pairs = [(pair, weight) for pair in pairs if (weight := salience.of_pair(pair))]

    def expected(self) -> float:
        said, pairs = self._salience.said, self._salience.said_pairs
        gain = sum(
            [chances[uses] for term, before, chances in self._uses if (uses := said.get(term, 0) + before) < _MOST_USES]
        )
        return gain + sum([weight for pair, weight in self._pairs if pair not in pairs])


@lru_cache(maxsize=1 << 13)
def _at_least(steps: int, again: float) -> list[float]:
    rate, chances = steps / _STEPS, []
    exactly, left = math.exp(-rate), 1.0
    for uses in range(1, _MOST_USES + 1):
        left -= exactly
        exactly *= rate / uses
        chances.append(left * again ** (uses - 1))
    return chances


@lru_cache(maxsize=1 << 12)
def uses_and_pairs(sentence: str) -> tuple[list[tuple[str, str, int]], list[int]]:
    """Each word with its term and the number of that term's earlier uses, and the distinct pairs of terms."""
    words = words_of(sentence)
    said = list(map(stem, words))
    uses = [(words[place], term, said[:place].count(term)) for place, term in enumerate(said)]
    return uses, list(dict.fromkeys(pairs_of(said)))


@lru_cache(maxsize=1 << 15)
def _prior(word: str) -> tuple[float, float, float]:
    """Its frequency in the corpus, how much likelier it is with no first person, and how well it bears repeating."""
    entry = look_up(word)
    if entry is None:
        return 0.0, 1.0, 1.0
    return entry.frequency, 2 * (1 - entry.personal), 0.4 if entry.kinds[:1] in (("adj",), ("adv",)) else 1.0
