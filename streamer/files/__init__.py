"""Reviews from files and standard input: CSV, TSV, JSON, JSON Lines, Parquet and xlsx, compressed or not."""

from streamer.files.events import Reject, read_events, read_reviews, read_rows, report
from streamer.files.source import FileError

__all__ = ["FileError", "Reject", "read_events", "read_reviews", "read_rows", "report"]
