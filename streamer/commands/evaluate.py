"""`streamer evaluate`."""

import click


@click.group()
def evaluate() -> None:
    """Score the models against labelled data."""
