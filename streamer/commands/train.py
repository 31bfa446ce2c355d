"""`streamer train`."""

import click

from streamer.commands.train_autoencoder import train_autoencoder
from streamer.commands.train_features import train_features
from streamer.commands.train_refresh import train_refresh
from streamer.commands.train_sentiment import train_sentiment


@click.group()
def train() -> None:
    """Train a model on your own reviews."""


train.add_command(train_autoencoder)
train.add_command(train_features)
train.add_command(train_refresh)
train.add_command(train_sentiment)
