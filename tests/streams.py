"""Seeded streams of model-written reviews, and what they should come to, worked out without the product's code."""

import json
import random
import re
from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta
from importlib.resources import files

from streamer_agents.events import Deletion, Review

SAMPLE = [json.loads(line) for line in files("streamer").joinpath("sample.jsonl").read_bytes().splitlines()]
SENTENCES = sorted({part for row in SAMPLE for part in re.split(r"(?<=\.) ", row.get("text", "")) if part})
_START = datetime(2025, 1, 1, tzinfo=UTC)


def review(entity, name, text="The pasta is fresh and the staff are friendly.", **fields):
    return {"entity_id": entity, "review_id": str(name), "text": text, "rating": 5, "domain": "restaurant", **fields}


def churn(seed, size, entities):
    """New reviews, edits, deletions, revivals, tombstones and duplicates, out of order, on skewed entities."""
    rng, events, posted = random.Random(seed), [], []
    while len(events) < size:
        moment, kind = _START + timedelta(seconds=len(events)), rng.random() if posted else 0
        content = {
            "text": " ".join(rng.sample(SENTENCES, rng.randint(1, 3))),
            "rating": rng.choice([None, 1, 2, 3, 4, 5]),
        }
        if kind < 0.65:
            entity = f"e{int(entities * rng.random() ** 3)}"
            domain = rng.choice([None, "hotel", "restaurant"])
            posted.append({"entity_id": entity, "review_id": f"r{len(posted)}", "posted_at": moment, "domain": domain})
            events.append(Review(**posted[-1], **content))
        elif kind < 0.80:
            events.append(Review(**rng.choice(posted), **content, updated_at=moment))
        elif kind < 0.88:
            events.append(Review(**rng.choice(posted), deleted=True, updated_at=moment))
        elif kind < 0.90:
            events.append(Deletion(review_id=rng.choice(posted)["review_id"]))
        else:
            events.append(rng.choice(events))
    order = [number + rng.uniform(0, size / 5) for number in range(size)]
    return [event for _, event in sorted(zip(order, events, strict=True), key=lambda pair: pair[0])]


def expected_counts(events):
    """By entity: the number of reviews, and of each rating. Tombstones are undated, so later than all else."""
    buried = {event.review_id for event in events if isinstance(event, Deletion)}
    dated = sorted((event for event in events if isinstance(event, Review)), key=lambda e: e.updated_at or e.posted_at)
    ratings = defaultdict(list)
    for event in {event.review_id: event for event in dated}.values():
        if not event.deleted and event.review_id not in buried:
            ratings[event.entity_id].append(event.rating)
    return {entity: (len(found), Counter(f"{r:.0f}" for r in found if r)) for entity, found in ratings.items()}


def counts(summaries):
    return {each.entity_id: (each.review_count, +Counter(each.rating.counts)) for each in summaries}


def embedded(models, events):
    from streamer.summarizer import scratch_processor
    from streamer_agents.events import Summary

    with scratch_processor(models) as processor:
        for start in range(0, len(events), 500):
            batch = [Review(**each) if isinstance(each, dict) else each for each in events[start : start + 500]]
            processor.add([processor.stamp(event) for event in batch])
        return [update for update in processor.refresh(everything=True) if isinstance(update, Summary)]


def comparable(summaries):
    return {each.entity_id: each.model_dump(exclude={"revision"}) for each in summaries}
