"""`streamer evaluate`."""

import click

from streamer.commands.evaluate_features import evaluate_features
from streamer.commands.evaluate_summaries import evaluate_summaries


@click.group()
def evaluate() -> None:
    """Score the models against labelled data."""


evaluate.add_command(evaluate_features)
evaluate.add_command(evaluate_summaries)
