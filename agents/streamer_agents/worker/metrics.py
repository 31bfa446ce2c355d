"""Prometheus metrics. No label holds an id or a review's words."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)

TAGGED = Counter("streamer_events", "Input events that were tagged", registry=REGISTRY)
DEAD_LETTERS = Counter("streamer_dead_letters", "Input events that were refused", registry=REGISTRY)
REFRESHES = Counter("streamer_refreshes", "Summaries that were worked out", registry=REGISTRY)
PUBLISHED = Counter("streamer_summaries", "Summaries and tombstones that were published", registry=REGISTRY)
RETRIES = Counter("streamer_retries", "Times that work was redone from the committed offsets", registry=REGISTRY)
STEP_SECONDS = Histogram("streamer_step_seconds", "Time per batch, until durable", ["step"], registry=REGISTRY)
LAG = Gauge("streamer_lag", "Unread records in this worker's input and tagged partitions", registry=REGISTRY)
PENDING = Gauge("streamer_pending_refreshes", "Entities that wait for a refresh", registry=REGISTRY)
READY = Gauge("streamer_ready", "1 once this worker has recovered its partitions", registry=REGISTRY)
LIVE_OUTPUT = Gauge("streamer_live_output", "1 if it publishes to the live topic, 0 if to a shadow", registry=REGISTRY)
