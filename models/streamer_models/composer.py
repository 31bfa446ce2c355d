"""Reviews to latents, and windows of reviews to summaries. The same input gives the same result in any batch."""

import hashlib
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from streamer_models.autoencoder.encoder import ENCODING, Encoder
from streamer_models.autoencoder.folder import load_model, usable_device
from streamer_models.contract import Method, Sentence, Window
from streamer_models.coop.representatives import representatives
from streamer_models.coop.search import Coop, Search, bag_of
from streamer_models.coop.subsets import every_subset, spread_subsets
from streamer_models.extractive import copy_summary, load_ranker
from streamer_models.extractive.lines import read_lines
from streamer_models.grounding.evidence import Evidence
from streamer_models.grounding.salience import uses_and_pairs
from streamer_models.grounding.summary import ground
from streamer_models.grounding.voices import Voice, read_review, voices_of
from streamer_models.text.cleaning import clean

_WINDOWS_AT_ONCE = 64  # bounds the memory that a backlog takes


class Composer:
    """`model` is a folder, a Hugging Face id, or None for the bundled one. `words` is None for 60 to 75.

    `vectors` is a GloVe file for `kmeans`, and `refresh_weights` a trained model for `refresh`.
    """

    def __init__(
        self,
        model: str | None = None,
        method: Method = "coop",
        words: int | None = None,
        device: str = "cpu",
        vectors: Path | None = None,
        refresh_weights: Path | None = None,
    ) -> None:
        place = usable_device(device)
        self._method, self._words, self._model = method, words, load_model(model)
        self.fingerprint = hashlib.sha256(f"{self._model.digest()} {ENCODING}".encode()).hexdigest()[:12]
        self._ranker = load_ranker(method, self._model, vectors, refresh_weights)
        self._model.network.to(place)

    @cached_property
    def _encoder(self) -> Encoder:
        return Encoder(self._model.network)

    @cached_property
    def _coop(self) -> Coop:
        return Coop(self._model)

    def encode(self, texts: Sequence[str]) -> list[bytes]:
        """One latent for each raw review text."""
        return self._encoder.encode([self._model.tokenizer.row(clean(text)) for text in texts])

    def read_ahead(self, texts: Sequence[str]) -> None:
        """Does now what these reviews would add to the next `compose`."""
        for text in texts:
            (read_lines if self._ranker else read_review)(text)

    def compose(self, windows: Sequence[Window]) -> list[list[Sentence]]:
        """Each window's summary, which is empty when it has no usable text."""
        if ranker := self._ranker:
            return [copy_summary(window, ranker, self._length) for window in windows]
        starts = range(0, len(windows), _WINDOWS_AT_ONCE)
        return [summary for start in starts for summary in self._compose(windows[start : start + _WINDOWS_AT_ONCE])]

    def forget(self) -> None:
        """Empties the caches of reviews, drafts and claims, so that the next refresh does all of its work."""
        self._coop.remembered.clear()
        for cached in read_review, read_lines, bag_of, uses_and_pairs:
            cached.cache_clear()

    def _compose(self, windows: Sequence[Window]) -> list[list[Sentence]]:
        voices = [voices_of(window.sources) for window in windows]
        drafts = iter(self._coop.drafts([self._search(own) for own in voices if own]))
        return [
            ground(Evidence(own), next(drafts), self._length(len(own)), window.vetoes) if own else []
            for window, own in zip(windows, voices, strict=True)
        ]

    def _length(self, reviews: int) -> int:
        return self._words or min(75, 60 + reviews // 2)

    def _search(self, voices: Sequence[Voice]) -> Search:
        members = representatives(voices)
        texts = [voice.reading.text for voice in members]
        if self._method == "average":
            return Search(texts, [voice.latent for voice in voices], [tuple(range(len(voices)))])
        subsets = every_subset if self._method == "coop-exact" else spread_subsets
        return Search(texts, [voice.latent for voice in members], subsets(len(members)))
