"""From a platform's own rows to our events. Files and the worker share it."""

from streamer.mapping.mapper import Mapper, Row

__all__ = ["Mapper", "Row"]
