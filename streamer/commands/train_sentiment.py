"""`streamer train sentiment`."""

from pathlib import Path

import click

from streamer.commands.learning import out_option, reviews_with_text, training_bar
from streamer.commands.summarize import FILE
from streamer.output import messages


@click.command("sentiment")
@click.argument("files", nargs=-1, required=True, type=FILE)
@out_option
@click.option("--epochs", type=click.IntRange(1), default=3, show_default=True, help="Passes over the reviews")
def train_sentiment(files: tuple[Path, ...], out: Path, epochs: int) -> None:
    """Learn the sentiment of clauses from the star ratings of the reviews in FILES."""
    from streamer_models.sentiment import training

    rated = ((review.text or "", review.rating) for review in reviews_with_text(files) if review.rating)
    with training_bar() as report:
        training.train_sentiment(rated, epochs, report).save(out)
    messages.print(f"Wrote {out}. Use it with --sentiment {out}.")
