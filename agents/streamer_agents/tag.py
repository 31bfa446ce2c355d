"""Step 1: give each review its features, alerts and latent. Keeps no state."""

from collections.abc import Sequence
from functools import partial

from streamer_agents.models import Models, isolating
from streamer_agents.records import Record
from streamer_models.contract import Tags


def tag(models: Models, records: Sequence[Record]) -> list[Record]:
    """A review that the models cannot read still counts, without tags or a latent."""
    worded = [record for record in records if record.words]
    results = iter(isolating(partial(_analyse, models), worded))
    tagged = []
    for record in records:
        tags, latent = (next(results) if record.words else None) or (Tags(), b"")
        found = {"analysis": models.analysis, "mentions": tags.mentions, "alerts": tags.alerts, "latent": latent}
        tagged.append(record if record.deleted else record.model_copy(update=found))
    return tagged


def _analyse(models: Models, records: Sequence[Record]) -> list[tuple[Tags, bytes]]:
    texts = [record.words for record in records]
    tags = models.tagger.tag(texts, [record.domain for record in records])
    return list(zip(tags, models.composer.encode(texts), strict=True))
