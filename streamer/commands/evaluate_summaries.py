"""`streamer evaluate summaries`."""

from pathlib import Path
from statistics import fmean
from typing import get_args

import click
from pydantic import BaseModel, Field, ValidationError

from streamer.output import emit, progress
from streamer_models.contract import WINDOW, Method, Source, Window
from streamer_models.errors import StreamerError
from streamer_models.rouge import rouge


class _Review(BaseModel):
    text: str
    rating: float | None = None


class _Entity(BaseModel):
    entity_id: str | int
    reviews: list[_Review]
    summaries: list[str] = Field(min_length=1)


@click.command("summaries")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--method", "methods", multiple=True, type=click.Choice(get_args(Method)), help="[default: all]")
@click.option("--model", help="A folder or Hugging Face id [default: the bundled model]")
@click.option("--words", type=click.IntRange(10), help="[default: 60 to 75]")
@click.option("--device", default="cpu", show_default=True, help="cpu or cuda")
@click.option("--examples", default=2, show_default=True, type=click.IntRange(0), help="Summaries to show per method")
@click.option("--predictions", is_flag=True, help="Print each entity's text in place of the scores")
def evaluate_summaries(
    file: Path,
    methods: tuple[Method, ...],
    model: str | None,
    words: int | None,
    device: str,
    examples: int,
    predictions: bool,
) -> None:
    """ROUGE F1 of each method on FILE, whose lines hold `entity_id`, `reviews` and reference `summaries`."""
    entities = _read(file)
    from streamer_models.composer import Composer

    windows: list[Window] = []
    for method in methods or get_args(Method):
        composer = Composer(model, method, words, device)
        windows = windows or [
            _window(entity, composer.encode([review.text for review in entity.reviews[-WINDOW:]]))
            for entity in entities
        ]
        with progress() as bars:
            summaries = [composer.compose([window])[0] for window in bars.track(windows, description=method)]
        texts = [" ".join(sentence.text for sentence in summary) for summary in summaries]
        if predictions:
            for entity, text in zip(entities, texts, strict=True):
                emit({"entity_id": entity.entity_id, "method": method, "text": text})
        else:
            emit({"method": method, **_scores(entities, texts, examples)})


def _read(file: Path) -> list[_Entity]:
    entities = []
    for number, line in enumerate(file.read_bytes().splitlines(), 1):
        try:
            if line.strip():
                entities.append(_Entity.model_validate_json(line))
        except ValidationError as error:
            fault = error.errors()[0]
            cause = " ".join([*map(str, fault["loc"]), fault["msg"]])
            raise StreamerError(
                f"{file}:{number}: {cause}; each line needs entity_id, reviews and summaries"
            ) from error
    if not entities:
        raise StreamerError(f"{file} is empty: give JSON Lines with entity_id, reviews and summaries")
    return entities


def _window(entity: _Entity, latents: list[bytes]) -> Window:
    pairs = enumerate(zip(entity.reviews[-WINDOW:], latents, strict=True))
    return Window([Source(str(number), review.text, review.rating, latent) for number, (review, latent) in pairs])


def _scores(entities: list[_Entity], texts: list[str], examples: int) -> dict[str, object]:
    scores = [rouge(text, entity.summaries) for entity, text in zip(entities, texts, strict=True)]
    means = (round(100 * fmean(column), 2) for column in zip(*scores, strict=True))
    return {
        "entities": len(entities),
        **dict(zip(("rouge_1", "rouge_2", "rouge_l"), means, strict=True)),
        "words": round(fmean(len(text.split()) for text in texts), 1),
        "examples": [
            {"entity_id": entity.entity_id, "text": text, "reference": entity.summaries[0]}
            for entity, text in zip(entities[:examples], texts, strict=False)
        ],
    }
