"""`streamer tag`."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any

import click

from streamer.commands.learning import features_option, fit_option, sentiment_option
from streamer.commands.summarize import FILE
from streamer.files import read_rows
from streamer.output import emit, messages
from streamer_agents.events import MAX_TEXT
from streamer_models.contract import Tags
from streamer_models.errors import StreamerError

_BATCH = 256


@click.command()
@click.argument("file", type=FILE)
@features_option
@fit_option
@sentiment_option
def tag(file: Path, source: str, fit: bool, sentiment: Path | None) -> None:
    """Print the features, sentiment, quotes and alerts of each row's text, one line per row and in order."""
    from streamer_models.features.tagger import pack_tagger

    rows: Iterable[dict[str, Any]] = list(read_rows(file)) if fit else read_rows(file)
    tagger = pack_tagger(source, sentiment, map(_text, rows) if fit else None)
    total, blank, remaining = 0, 0, iter(rows)
    while batch := list(islice(remaining, _BATCH)):
        texts = list(map(_text, batch))
        total, blank = total + len(texts), blank + texts.count("")
        for row, tags in zip(batch, tagger.tag(texts), strict=True):
            emit({name: row[name] for name in ("entity_id", "review_id", "text") if name in row} | _fields(tags))
    if blank and blank == total:
        raise StreamerError(f"no row of {file} has a text: name that column `text`")
    if blank:
        messages.print(f"{blank:,} of {total:,} rows have no text, and so no tags.")


def _text(row: dict[str, Any]) -> str:
    return text[:MAX_TEXT] if isinstance(text := row.get("text"), str) else ""


def _fields(tags: Tags) -> dict[str, object]:
    return {
        "features": [mention.feature for mention in tags.mentions],
        "implicit": [mention.feature for mention in tags.mentions if mention.implicit],
        "polarity": {mention.feature: mention.sentiment for mention in tags.mentions},
        "quotes": {mention.feature: mention.quote for mention in tags.mentions if mention.quote},
        "alerts": tags.alerts,
    }
