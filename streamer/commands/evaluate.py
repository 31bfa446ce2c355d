"""`streamer evaluate`."""

import click

from streamer.commands.evaluate_features import evaluate_features


@click.group()
def evaluate() -> None:
    """Score the models against labelled data."""


evaluate.add_command(evaluate_features)
