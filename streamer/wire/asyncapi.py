"""The public topics in AsyncAPI 3, as a worker with default settings uses them."""

from typing import Any

from streamer.settings import KafkaSettings
from streamer.wire.schemas import components, reference
from streamer_agents.events import DeadLetter, Review, Summary

_NULL = {"type": "null"}


def _keyed(description: str) -> dict[str, Any]:
    return {"bindings": {"kafka": {"key": {"type": "string", "description": description}}}}


def asyncapi() -> dict[str, Any]:
    defaults = KafkaSettings()
    revision = {"revision": {"type": "string", "description": "The entity's revision, in decimal digits"}}
    messages: dict[str, dict[str, Any]] = {
        "reviews": {
            "review": {"summary": "A new review, an edit or a deletion, under any key", "payload": reference(Review)},
            "tombstone": {"summary": "Deletes a review", "payload": _NULL}
            | _keyed("The review's id, or JSON with review_id and optionally entity_id"),
        },
        "summaries": {
            "summary": {"summary": "Replaces the entity's summary", "payload": reference(Summary)}
            | _keyed("The entity's id"),
            "tombstone": {
                "summary": "The entity's last review is gone",
                "headers": {"type": "object", "properties": revision},
                "payload": _NULL,
            }
            | _keyed("The entity's id"),
        },
        "deadLetters": {"deadLetter": {"summary": "A refused record and why", "payload": reference(DeadLetter)}},
    }
    topics = defaults.reviews_topic, defaults.summaries_topic, defaults.dead_letters_topic
    return {
        "asyncapi": "3.0.0",
        "info": {"title": "Streamer", "version": "1", "description": "Read with isolation.level=read_committed."},
        "defaultContentType": "application/json",
        "servers": {"local": {"host": defaults.broker, "protocol": "kafka"}},
        "channels": {
            name: {"address": topic, "messages": messages[name]} for name, topic in zip(messages, topics, strict=True)
        },
        "operations": {
            name: {"action": "receive" if name == "reviews" else "send", "channel": {"$ref": f"#/channels/{name}"}}
            for name in messages
        },
        "components": {"schemas": components(Review, Summary, DeadLetter)},
    }
