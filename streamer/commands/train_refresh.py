"""`streamer train refresh`."""

from collections import defaultdict
from pathlib import Path
from typing import Literal

import click
import msgspec

from streamer.commands.learning import out_option, reviews_with_text, training_bar
from streamer.commands.summarize import FILE
from streamer.output import messages
from streamer_models.contract import WINDOW
from streamer_models.errors import StreamerError


class _References(msgspec.Struct):
    entity_id: str | int
    summaries: list[str]


@click.command("refresh")
@click.argument("files", nargs=-1, required=True, type=FILE)
@out_option
@click.option(
    "--summaries",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="JSON Lines of `entity_id` and its reference `summaries`. Without it, held-out reviews stand in",
)
@click.option(
    "--lessons", type=click.IntRange(1), default=6000, show_default=True, help="The most sets of reviews to learn from"
)
@click.option("--epochs", type=click.IntRange(1), default=2, show_default=True, help="Passes over those sets")
@click.option("--objective", type=click.Choice(["reinforce", "cross-entropy"]), default="reinforce", show_default=True)
def train_refresh(
    files: tuple[Path, ...],
    out: Path,
    summaries: Path | None,
    lessons: int,
    epochs: int,
    objective: Literal["reinforce", "cross-entropy"],
) -> None:
    """Train the `refresh` method on the reviews in FILES."""
    from streamer_models.extractive import training

    references = _read_references(summaries) if summaries else None
    entities: defaultdict[str, list[str]] = defaultdict(list)
    for review in reviews_with_text(files):
        if review.entity_id != "-" and len(entities[review.entity_id]) < WINDOW:
            entities[review.entity_id].append(review.text or "")
    if references is None:
        chosen = training.held_out_lessons(entities.values(), lessons)
    else:
        chosen = [training.Lesson(entities[entity], own) for entity, own in references.items() if own][:lessons]
    with training_bar() as report:
        training.train_refresh(chosen, epochs, objective, report).save(out)
    messages.print(f"Wrote {out}. Use it with --method refresh --refresh-weights {out}.")


def _read_references(path: Path) -> dict[str, list[str]]:
    try:
        rows = msgspec.json.Decoder(_References).decode_lines(path.read_bytes())
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise StreamerError(f"{path}: {error}. Each line needs `entity_id` and a list of `summaries`.") from error
    return {str(row.entity_id): row.summaries for row in rows}
