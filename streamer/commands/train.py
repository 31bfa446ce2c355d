"""`streamer train`."""

import click


@click.group()
def train() -> None:
    """Train a model on your own reviews."""
