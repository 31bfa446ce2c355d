"""`streamer train autoencoder`."""

from contextlib import closing
from pathlib import Path

import click

from streamer.commands.options import with_settings
from streamer.files import read_reviews
from streamer.output import emit, messages, progress
from streamer.settings import InputSettings, Settings


@click.command("autoencoder")
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--out", required=True, type=click.Path(path_type=Path), help="The model folder to write")
@click.option("--from", "start", help="A folder or Hugging Face id to fine-tune [default: the bundled model]")
@click.option("--scratch", is_flag=True, help="Start from random weights and a new tokenizer")
@click.option("--steps", default=2000, show_default=True, type=click.IntRange(1))
@click.option("--batch", default=64, show_default=True, type=click.IntRange(8), help="Reviews per step")
@click.option("--rate", type=click.FloatRange(0, 1, min_open=True), help="[default: 0.0005; 0.0025 from scratch]")
@click.option("--pieces", default=16_000, show_default=True, type=click.IntRange(400), help="With --scratch")
@click.option("--width", default=512, show_default=True, type=click.IntRange(16, 1024), help="With --scratch")
@click.option("--seed", default=0, show_default=True, type=click.IntRange(0, 2**32))
@click.option("--device", default="cpu", show_default=True, help="cpu or cuda")
@with_settings(InputSettings)
def train_autoencoder(
    settings: Settings,
    files: tuple[Path, ...],
    out: Path,
    start: str | None,
    scratch: bool,
    steps: int,
    batch: int,
    rate: float | None,
    pieces: int,
    width: int,
    seed: int,
    device: str,
) -> None:
    """Train the summaries' model on the reviews in FILES. Repeat the command to resume an interrupted run."""
    if scratch and start:
        raise click.UsageError("--scratch and --from exclude each other")
    from streamer_models.autoencoder.training import Plan, Training

    plan = Plan(steps, batch, rate or (2.5e-3 if scratch else 5e-4), start, scratch, pieces, width, seed)
    reviews = ((review.entity_id, review.text) for review in read_reviews(files, settings) if review.text)
    training = Training(reviews, out, plan, device)
    before = training.perplexity()
    messages.print(f"{training.reviews} reviews; step {training.step} of {steps}; held-out perplexity {before:.1f}")
    with progress() as bars, closing(training.run()) as losses:
        bar = bars.add_task("Training", total=steps, completed=training.step)
        for loss in losses:
            bars.update(bar, advance=1, description=f"Training, loss {loss:.2f}")
            if not messages.is_terminal and training.step % max(1, steps // 20) == 0:
                messages.print(f"step {training.step} of {steps}; loss {loss:.2f}")
    perplexities = {"perplexity_before": round(before, 2), "perplexity_after": round(training.perplexity(), 2)}
    emit({"model": str(out), "reviews": training.reviews, "steps": steps, **perplexities})
