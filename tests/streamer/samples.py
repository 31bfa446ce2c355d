"""A model-written summary, for tests of what carries and shows one."""

from streamer_agents.events import Summary


def summary(entity_id="luigis", revision=1, text="The pasta is fresh.", quote="Such fresh pasta!", **changes):
    feature = {"name": "food", "mentions": 4, "implicit": 1, "positive": 3, "negative": 1}
    fields = {
        "entity_id": entity_id,
        "status": "ready",
        "revision": revision,
        "text": text,
        "sentences": [{"text": text, "review_ids": ["r1", "r2"]}],
        "features": [feature | {"quotes": [{"review_id": "r1", "text": quote, "sentiment": "positive"}]}],
        "alerts": [{"name": "food safety", "mentions": 2, "review_ids": ["r3", "r4"]}],
        "review_count": 4,
        "rating": {"mean": 3.75, "counts": {"1": 1, "2": 0, "3": 0, "4": 1, "5": 2}},
        "as_of": "2026-01-02T18:00:00.000123Z",
        "fingerprint": "f",
        "method": "coop",
        "model": "m",
    }
    return Summary(**fields | changes)
