"""Step 3: `draft` copies what a summary needs, `write` runs the models on it, and `settle` decides what to send."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import chain, islice, zip_longest

from streamer_agents.events import Alert, Feature, Quote, Removal, Summary, SupportedSentence, Update
from streamer_agents.models import Models, isolating
from streamer_agents.records import Mark, Record, digest
from streamer_agents.state import Changes, State, mark_key
from streamer_agents.tally import Tally
from streamer_models.contract import WINDOW, Sentence, Source, Window

QUOTES = 3
ALERT_REVIEWS = 10

# A revision is the epoch, then the offset, then room for summaries that change with the settings. It fits 53 bits,
# which JavaScript reads exactly, for 512 cut-overs.
_PER_EPOCH, _PER_OFFSET = 2**44, 16


@dataclass(frozen=True)
class Edition:
    """What, besides the reviews, decides a published event. When it changes, every entity is refreshed."""

    setup: str
    epoch: int = 0

    @property
    def name(self) -> str:
        return f"{self.setup}/{self.epoch}"


@dataclass(frozen=True)
class Draft:
    entity_id: str
    changed: int
    tally: Tally
    window: list[Record]
    alerts: list[Alert]
    as_of: datetime | None


def draft(state: State, entity_id: str) -> Draft:
    tally = state.tally(entity_id)
    alerts = [
        Alert(name=name, mentions=mentions, review_ids=state.raising(entity_id, name, ALERT_REVIEWS))
        for name, mentions in tally.of("alert").items()
    ]
    window = state.newest(entity_id, WINDOW)
    return Draft(entity_id, state.mark(entity_id).changed, tally, window, alerts, state.as_of(entity_id))


def write(models: Models, drafts: Sequence[Draft]) -> list[Update]:
    """Revisions are left at 0 for `settle`."""
    enough = [each for each in drafts if each.tally.reviews >= models.min_reviews]
    composed = isolating(models.composer.compose, [_window(models, each) for each in enough])
    sentences = {each.entity_id: found or [] for each, found in zip(enough, composed, strict=True)}
    return [
        _summary(models, each, sentences.get(each.entity_id))
        if each.tally.reviews
        else Removal(entity_id=each.entity_id, revision=0)
        for each in drafts
    ]


def settle(state: State, edition: Edition, drafted: Draft, update: Update) -> tuple[Update | None, Changes]:
    """The event to publish, if any, and the mark to store with it.

    When a review that the draft drew on was deleted or edited meanwhile, both are empty and the entity stays pending.
    """
    mark = state.mark(drafted.entity_id)
    if mark.changed != drafted.changed and not _still_holds(state, drafted):
        return None, {}
    published = digest(edition.epoch, update)
    is_new = published != mark.published
    revision = max(mark.revision + 1, edition.epoch * _PER_EPOCH + drafted.changed * _PER_OFFSET)
    settled = Mark(
        changed=mark.changed,
        refreshed=drafted.changed,
        edition=edition.name,
        revision=revision if is_new else mark.revision,
        published=published,
    )
    event = update.model_copy(update={"revision": revision}) if is_new else None
    return event, {mark_key(drafted.entity_id): settled.model_dump_json().encode()}


def _still_holds(state: State, drafted: Draft) -> bool:
    def words(review_id: str | None) -> str | None:
        record = state.record(drafted.entity_id, review_id)
        return record.words if record else None

    return all(words(record.review_id) == record.words for record in drafted.window) and all(
        words(review_id) for alert in drafted.alerts for review_id in alert.review_ids
    )


def _window(models: Models, drafted: Draft) -> Window:
    sources = [
        Source(record.review_id or "", record.words, record.rating, record.latent)
        for record in reversed(drafted.window)
        if record.latent
    ]
    alerts = [alert.name for alert in drafted.alerts]
    return Window(sources, models.tagger.veto(alerts)) if alerts else Window(sources)


def _summary(models: Models, drafted: Draft, sentences: list[Sentence] | None) -> Summary:
    return Summary(
        entity_id=drafted.entity_id,
        status="too_few_reviews" if sentences is None else "ready" if sentences else "no_usable_text",
        revision=0,
        text=" ".join(sentence.text for sentence in sentences) if sentences else None,
        sentences=[SupportedSentence(text=each.text, review_ids=list(each.review_ids)) for each in sentences or ()],
        features=_features(drafted),
        alerts=drafted.alerts,
        review_count=drafted.tally.reviews,
        rating=drafted.tally.rating,
        as_of=drafted.as_of,
        fingerprint=drafted.tally.fingerprint,
        method=models.method,
        model=models.analysis,
    )


def _features(drafted: Draft) -> list[Feature]:
    quoted: dict[tuple[str, str], dict[str, Quote]] = {}
    for record in drafted.window:
        for mention in record.mentions:
            side = quoted.setdefault((mention.feature, mention.sentiment), {})
            if mention.quote and len(side) < QUOTES:
                quote = Quote(review_id=record.review_id or "", text=mention.quote, sentiment=mention.sentiment)
                side.setdefault(mention.quote.casefold(), quote)
    implicit, positive, negative = map(drafted.tally.of, ("implicit", "positive", "negative"))
    features = []
    for name, mentions in drafted.tally.of("mentions").items():
        # The sides take turns, the larger first, so that a minority is heard but does not lead.
        sides = ("positive", "negative") if positive[name] >= negative[name] else ("negative", "positive")
        turns = zip_longest(*(quoted.get((name, side), {}).values() for side in sides))
        quotes = chain(filter(None, chain.from_iterable(turns)), quoted.get((name, "neutral"), {}).values())
        features.append(
            Feature(
                name=name,
                mentions=mentions,
                implicit=implicit[name],
                positive=positive[name],
                negative=negative[name],
                quotes=list(islice(quotes, QUOTES)),
            )
        )
    return features
