"""The read-only HTTP API, its page, and the health probes."""
