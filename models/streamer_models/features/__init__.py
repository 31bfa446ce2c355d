"""Features, named or implied, with their sentiment and quotes; and alerts."""

from streamer_models.features.tagger import Tagger

__all__ = ["Tagger"]
