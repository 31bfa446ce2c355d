"""From settings to loaded models. This is where torch is first imported."""

from hashlib import file_digest
from pathlib import Path

from streamer import __version__
from streamer.settings import SummarySettings
from streamer_agents.models import Models
from streamer_agents.records import digest


def load_models(settings: SummarySettings) -> Models:
    import torch

    from streamer_models.composer import Composer
    from streamer_models.features import Tagger

    torch.set_num_threads(settings.threads)
    composer = Composer(
        settings.model, settings.method, settings.words, settings.device, settings.vectors, settings.refresh_weights
    )
    style = digest(__version__, settings.words, _content(settings.vectors), _content(settings.refresh_weights))
    return Models(Tagger(settings.pack, settings.sentiment), composer, settings.method, settings.min_reviews, style)


def _content(path: Path | None) -> str | None:
    if path is None:
        return None
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()
