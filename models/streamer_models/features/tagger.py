"""Reviews in, tags out. A text's tags do not depend on the rest of its batch."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from hashlib import sha256
from pathlib import Path

import msgspec
import numpy as np

from streamer_models.contract import Tags
from streamer_models.features.alerts import Alerts, Veto
from streamer_models.features.detector import Detector
from streamer_models.features.fit import Fit, fit_features
from streamer_models.features.mentions import Evidence, mention, opinions
from streamer_models.features.pack import BUNDLED, GENERAL, Pack, bundled_pack, read_pack
from streamer_models.features.terms import Terms
from streamer_models.sentiment.model import SentimentModel, load_sentiment
from streamer_models.words.clauses import read_clauses

_REVIEWS_AT_ONCE = 128
_ROOT = Path(__file__).parents[1]


class PackTagger:
    """Tags by one pack. `fit` replaces the one that the pack points to."""

    def __init__(self, pack: Pack, sentiment: SentimentModel, fit: Fit | None = None) -> None:
        self.pack = pack
        self._sentiment = sentiment
        self._fit = fit or (Fit.load(Path(pack.fit)) if pack.fit else None)

    @cached_property
    def alerts(self) -> Alerts:
        return Alerts(self.pack.all_alerts())

    @cached_property
    def _detector(self) -> Detector:
        return Detector(self.pack, self._fit)

    def tag(self, texts: Sequence[str]) -> Iterator[Tags]:
        for start in range(0, len(texts), _REVIEWS_AT_ONCE):
            yield from self._tag(texts[start : start + _REVIEWS_AT_ONCE])

    def _tag(self, texts: Sequence[str]) -> Iterator[Tags]:
        reviews = [read_clauses(text) for text in texts]
        clauses = [clause for review in reviews for clause in review]
        review_of = np.repeat(np.arange(len(reviews)), [len(review) for review in reviews])
        named, strength = self._detector.detect(clauses)
        opinion, mixed = opinions(clauses, review_of, strength.sum(axis=1) > 0, self._sentiment)
        rows, columns = np.nonzero(strength)
        facts = (
            review_of[rows],
            rows,
            columns,
            named[rows, columns],
            strength[rows, columns],
            opinion[rows],
            mixed[rows],
        )
        found: list[dict[int, list[Evidence]]] = [defaultdict(list) for _ in texts]
        for at, row, column, *rest in zip(*(fact.tolist() for fact in facts), strict=True):
            found[at][column].append(Evidence(clauses[row], *rest))
        for review, evidence in zip(reviews, found, strict=True):
            mentions = (mention(self._detector.features[column], evidence[column]) for column in sorted(evidence))
            yield Tags(tuple(mentions), self.alerts.raised(review))


def pack_tagger(source: str, sentiment: Path | None = None, fit_on: Iterable[str] | None = None) -> PackTagger:
    """`source` is whatever `read_pack` takes."""
    pack = read_pack(source)
    return PackTagger(pack, load_sentiment(sentiment), None if fit_on is None else fit_features(Terms(pack), fit_on))


class Tagger:
    """`packs` add to the bundled ones, or replace them by name. `sentiment` replaces the bundled model."""

    def __init__(self, packs: Sequence[Path] = (), sentiment: Path | None = None) -> None:
        model = load_sentiment(sentiment)
        own = {pack.name.strip().lower(): pack for pack in (read_pack(Path(path)) for path in packs)}
        every = {name: bundled_pack(name) for name in BUNDLED} | own
        self._taggers = {name: PackTagger(pack, model) for name, pack in every.items()}
        self.fingerprint = _fingerprint([every[name] for name in sorted(every)], model)

    def tag(self, texts: Sequence[str], domains: Sequence[str | None]) -> list[Tags]:
        """A domain names a pack, in any case. An unknown domain, or none, takes the general pack."""
        places = defaultdict(list)
        for at, (_, domain) in enumerate(zip(texts, domains, strict=True)):
            name = (domain or "").strip().lower()
            places[name if name in self._taggers else GENERAL].append(at)
        tags: dict[int, Tags] = {}
        for name, batch in places.items():
            tags.update(zip(batch, self._taggers[name].tag([texts[at] for at in batch]), strict=True))
        return [tags[at] for at in range(len(texts))]

    def veto(self, alerts: Collection[str]) -> Veto:
        """Against sentences that assert the opposite of one of these raised alerts, in any pack."""
        found = (tagger.alerts.patterns(alert) for alert in alerts for tagger in self._taggers.values())
        return Veto(tuple(dict.fromkeys(filter(None, found))))


def _fingerprint(packs: Sequence[Pack], sentiment: SentimentModel) -> str:
    """Of the content, wherever it lies, and of the code, so that no change to tagging can go unmarked."""
    digest = sha256(sentiment.fingerprint.encode())
    for pack in packs:
        digest.update(msgspec.json.encode(msgspec.structs.replace(pack, fit=None)))
        digest.update(Path(pack.fit).read_bytes() if pack.fit else b"")
    for package in ("features", "sentiment", "text", "words"):
        for path in sorted((_ROOT / package).glob("[!._]*.*")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:12]
