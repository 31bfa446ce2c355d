"""Reviews to latents, and windows of reviews to summaries. The same input gives the same bytes in any batch."""

import hashlib
from collections.abc import Sequence
from functools import cached_property

import torch

from streamer_models.autoencoder.encoder import ENCODING, Encoder
from streamer_models.autoencoder.folder import load_model
from streamer_models.contract import Method, Sentence, Window
from streamer_models.coop.search import Coop, Search
from streamer_models.coop.subsets import MEMBERS, every_subset, spread_subsets
from streamer_models.errors import ModelError
from streamer_models.grounding.evidence import Evidence
from streamer_models.grounding.summary import ground
from streamer_models.grounding.voices import Voice, voices_of
from streamer_models.text.cleaning import clean


class Composer:
    """`model` is a folder, a Hugging Face id or None for the bundled one. `words` is None for 60 to 75."""

    def __init__(self, model: str | None = None, method: Method = "coop", words: int | None = None, device: str = "cpu") -> None:
        self._method, self._words = method, words
        self._model = load_model(model)
        self.fingerprint = hashlib.sha256(f"{self._model.digest()} {ENCODING}".encode()).hexdigest()[:12]
        self._model.network.to(usable_device(device))

    @cached_property
    def _encoder(self) -> Encoder:
        return Encoder(self._model.network)

    @cached_property
    def _coop(self) -> Coop:
        return Coop(self._model)

    def encode(self, texts: Sequence[str]) -> list[bytes]:
        """One latent for each raw review text."""
        return self._encoder.encode([self._model.tokenizer.row(clean(text)) for text in texts])

    def compose(self, windows: Sequence[Window]) -> list[list[Sentence]]:
        """Each window's summary, which is empty when it has no usable text."""
        usable = {number: Evidence(voices) for number, window in enumerate(windows) if (voices := voices_of(window.sources))}
        drafts = self._coop.drafts([self._search(evidence.voices) for evidence in usable.values()])
        summaries: list[list[Sentence]] = [[] for _ in windows]
        for (number, evidence), own in zip(usable.items(), drafts, strict=True):
            words = self._words or min(75, max(60, 55 + len(evidence.voices) // 2))
            summaries[number] = ground(evidence, own, words, windows[number].vetoes)
        return summaries

    def _search(self, voices: Sequence[Voice]) -> Search:
        if self._method == "average":
            subsets = [tuple(range(len(voices)))]
        else:
            voices = sorted(voices, key=lambda voice: -min(len(voice.reading.opinions), 6))[:MEMBERS]
            subsets = (every_subset if self._method == "coop-exact" else spread_subsets)(len(voices))
        return Search([voice.reading.text for voice in voices], [voice.latent for voice in voices], subsets)


def usable_device(name: str) -> torch.device:
    if name != "cpu" and not (name.partition(":")[0] == "cuda" and torch.cuda.is_available()):
        raise ModelError(f"device {name!r} is not available: use cpu, or cuda on a machine with a GPU")
    return torch.device(name)
