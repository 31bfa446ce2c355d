"""Review summaries that refresh as reviews stream in. `Summarizer` is the Python API."""

__version__ = "0.3.0"

from streamer.summarizer import Summarizer
from streamer_agents.events import BadEventError, Deletion, Removal, Review, Summary
from streamer_models.errors import StreamerError

__all__ = ["BadEventError", "Deletion", "Removal", "Review", "StreamerError", "Summarizer", "Summary"]
