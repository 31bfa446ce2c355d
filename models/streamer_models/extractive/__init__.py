"""Summaries made only of sentences that reviewers wrote: k-means and REFRESH.

lines (what may be printed) -> candidates -> a method's ranking -> selection (budget, repeats, fairness).
"""

from pathlib import Path

from streamer_models.autoencoder.folder import Model
from streamer_models.contract import Method
from streamer_models.extractive.embeddings import glove_embeddings, model_embeddings
from streamer_models.extractive.kmeans import KMeans
from streamer_models.extractive.refresh import BUNDLED, Refresh
from streamer_models.extractive.selection import Ranker, copy_summary

__all__ = ["Ranker", "copy_summary", "load_ranker"]


def load_ranker(
    method: Method, model: Model, vectors: Path | None = None, refresh_weights: Path | None = None
) -> Ranker | None:
    """None for a method that is not extractive."""
    if method == "kmeans":
        return KMeans(glove_embeddings(vectors) if vectors else model_embeddings(model))
    return Refresh.load(refresh_weights or BUNDLED) if method == "refresh" else None
