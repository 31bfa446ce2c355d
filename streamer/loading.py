"""From settings to loaded models. This is where torch is first imported."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from hashlib import file_digest
from pathlib import Path
from typing import TYPE_CHECKING

from streamer import __version__
from streamer.settings import SummarySettings
from streamer_agents.models import Models
from streamer_agents.records import digest

if TYPE_CHECKING:
    from streamer_models.composer import Composer
    from streamer_models.features import Tagger


def load_models(settings: SummarySettings) -> Models:
    return _models(settings, _tagger(settings), _composer(settings))


@contextmanager
def worker_models(settings: SummarySettings) -> Iterator[Models]:
    from streamer.model_process import in_own_process

    with (
        in_own_process("composer", partial(_composer, settings)) as composer,
        in_own_process("tagger", partial(_tagger, settings)) as tagger,
    ):
        models = _models(settings, tagger, composer)
        _ = models.analysis  # waits for both, and raises here if either cannot be loaded
        yield models


def _tagger(settings: SummarySettings) -> "Tagger":
    from streamer_models.features import Tagger

    return Tagger(settings.pack, settings.sentiment)


def _composer(settings: SummarySettings) -> "Composer":
    import torch

    from streamer_models.composer import Composer

    torch.set_num_threads(settings.threads)
    return Composer(
        settings.model, settings.method, settings.words, settings.device, settings.vectors, settings.refresh_weights
    )


def _models(settings: SummarySettings, tagger: "Tagger", composer: "Composer") -> Models:
    style = digest(__version__, settings.words, _content(settings.vectors), _content(settings.refresh_weights))
    return Models(tagger, composer, settings.method, settings.min_reviews, style)


def _content(path: Path | None) -> str | None:
    if path is None:
        return None
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()
