"""Reviews in, tags out. A text's tags do not depend on the rest of its batch."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from hashlib import sha256
from pathlib import Path

import msgspec
import numpy as np

from streamer_models.contract import Tags
from streamer_models.features.alerts import Alerts
from streamer_models.features.detector import THRESHOLD, Detector
from streamer_models.features.mentions import Evidence, mention
from streamer_models.features.pack import BUNDLED, GENERAL, Pack, bundled_pack, read_pack
from streamer_models.sentiment.model import SentimentModel, bundled_sentiment
from streamer_models.words.clauses import read_clauses

RULES = 1
"""Raise this with any change of code that alters tags: it is part of the fingerprint."""
_REVIEWS_AT_ONCE = 128


class Tagger:
    """`packs` add to the bundled ones, or replace them by name. `sentiment` replaces the bundled model."""

    def __init__(self, packs: Sequence[Path | Pack] = (), sentiment: Path | None = None) -> None:
        own = [pack if isinstance(pack, Pack) else read_pack(Path(pack)) for pack in packs]
        self._packs = {name: bundled_pack(name) for name in BUNDLED} | {pack.name.lower(): pack for pack in own}
        self._sentiment = bundled_sentiment() if sentiment is None else SentimentModel.load(sentiment)
        self._detectors: dict[str, Detector] = {}
        self._alerts: dict[str, Alerts] = {}
        content = msgspec.json.encode([RULES, self._sentiment.fingerprint, sorted(self._packs.items())])
        self.fingerprint = sha256(content).hexdigest()[:12]

    def tag(self, texts: Sequence[str], domains: Sequence[str | None]) -> list[Tags]:
        """A domain names a pack, in any case. An unknown domain, or none, takes the general pack."""
        places = defaultdict(list)
        for at, (_, domain) in enumerate(zip(texts, domains, strict=True)):
            name = (domain or "").strip().lower()
            places[name if name in self._packs else GENERAL].append(at)
        tags: dict[int, Tags] = {}
        for name, all_places in places.items():
            for start in range(0, len(all_places), _REVIEWS_AT_ONCE):
                batch = all_places[start : start + _REVIEWS_AT_ONCE]
                tags.update(zip(batch, self._tag([texts[at] for at in batch], name), strict=True))
        return [tags[at] for at in range(len(texts))]

    def denies(self, sentence: str, alerts: Collection[str]) -> bool:
        """Whether a summary's sentence asserts the opposite of one of these raised alerts."""
        return bool(alerts) and any(
            self._alerts_of(name).denied(alert, clause.words)
            for clause in read_clauses(sentence)
            for name in self._packs
            for alert in alerts
        )

    def _tag(self, texts: Sequence[str], name: str) -> Iterator[Tags]:
        if name not in self._detectors:
            self._detectors[name] = Detector(self._packs[name])
        detector = self._detectors[name]
        reviews = [read_clauses(text) for text in texts]
        clauses = [clause for review in reviews for clause in review]
        review_of = [at for at, review in enumerate(reviews) for _ in review]
        english = np.array([clause.english for clause in clauses], bool)
        named, strength = detector.detect([clause.words for clause in clauses])
        # In another language a keyword still counts, but English hints and sentiment would only mislead.
        rows, columns = np.nonzero(named | (strength > THRESHOLD) & english[:, None])
        opinion = np.zeros(len(clauses))
        judged = np.unique(rows[english[rows]])
        opinion[judged] = self._sentiment.score_words([clauses[row].words for row in judged])

        found: list[dict[int, list[Evidence]]] = [defaultdict(list) for _ in texts]
        facts = (rows, columns, named[rows, columns], strength[rows, columns], opinion[rows])
        for row, column, *rest in zip(*(fact.tolist() for fact in facts), strict=True):
            found[review_of[row]][column].append(Evidence(clauses[row], *rest))
        for review, evidence in zip(reviews, found, strict=True):
            mentions = tuple(mention(detector.features[column], evidence[column]) for column in sorted(evidence))
            yield Tags(mentions, self._alerts_of(name).raised(review))

    def _alerts_of(self, name: str) -> Alerts:
        if name not in self._alerts:
            self._alerts[name] = Alerts(self._packs[name].all_alerts())
        return self._alerts[name]
