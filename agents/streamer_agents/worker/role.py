"""What a worker is told."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path

from faust.types.auth import CredentialsT

from streamer_agents.events import Decode, Summary


@dataclass(frozen=True)
class Role:
    """The generation that a worker serves, and where its summaries go. A cut-over gives it a new role."""

    group: str
    reviews: str
    tagged: str
    changelog: str
    summaries: str
    dead_letters: str
    partitions: int
    summary_partitions: int
    epoch: int
    writers: tuple[str, ...]
    """Prefixes of transactional ids. It fences whoever holds any of them, and writes under the last."""
    directory: Path


@dataclass(frozen=True)
class Options:
    brokers: list[str]
    credentials: CredentialsT | None
    client_id: str
    decode: Decode
    encode: Callable[[Summary], bytes]
    role_holds: Callable[[], Awaitable[bool]]
    debounce: float
    max_wait: float
    standbys: int
    session_timeout: float
    erasure_days: float
