"""A generation is one consumer group with its own state. A replay builds the next; one of them is live.

The control topic records them, and which is live.
"""

from dataclasses import dataclass, field
from functools import reduce

from kafka.consumer.fetcher import ConsumerRecord

from streamer.kafka import clients
from streamer.kafka.reading import records
from streamer.settings import Settings
from streamer_agents.records import Versioned
from streamer_models.errors import StreamerError


class GenerationError(StreamerError):
    """The generation asked for does not exist, or cannot be used so."""


class Generation(Versioned):
    number: int
    setup: str
    partitions: int
    changelog_id: str
    seeded: bool = True


class Live(Versioned):
    """The epoch rises with each cut-over, and revisions with it."""

    generation: int = 0
    epoch: int = 0
    previous: int | None = None


@dataclass(frozen=True)
class Names:
    settings: Settings
    number: int

    @property
    def group(self) -> str:
        return f"{self.settings.app}-{self.number}"

    @property
    def tagged(self) -> str:
        return f"{self.group}-tagged"

    @property
    def changelog(self) -> str:
        return f"{self.group}-changelog"

    @property
    def shadow(self) -> str:
        return f"{self.group}-shadow"


def control_topic(settings: Settings) -> str:
    return f"{settings.app}-control"


@dataclass(frozen=True)
class Control:
    live: Live = field(default_factory=Live)
    generations: dict[int, Generation] = field(default_factory=dict)
    offset: int = 0

    def after(self, record: ConsumerRecord) -> "Control":
        live, generations = self.live, dict(self.generations)
        if record.key == b"live":
            live = Live.parse(record.value)
        elif record.value is None:
            generations.pop(int(record.key), None)
        else:
            generations[int(record.key)] = Generation.parse(record.value)
        return Control(live, generations, record.offset + 1)

    @property
    def next_number(self) -> int:
        return max(*self.generations, self.live.previous or 0) + 1

    def get(self, number: int) -> Generation:
        found = self.generations.get(number)
        if not (found and found.seeded):
            raise GenerationError(f"there is no complete generation {number}: `streamer status` lists those there are")
        return found

    def serving(self, setup: str) -> int:
        """The generation for a worker: the one that was built with its models and settings, else the live one."""
        fitting = [each.number for each in self.generations.values() if each.setup == setup and each.seeded]
        return max(fitting) if fitting and self.live.generation not in fitting else self.live.generation


def read_control(settings: Settings) -> Control:
    with clients.admin(settings) as admin:
        if control_topic(settings) not in admin.list_topics():
            raise GenerationError(f"no worker of {settings.app} has run on {settings.broker}: start `streamer worker`")
    return reduce(Control.after, records(settings, control_topic(settings)), Control())


def write_control(settings: Settings, entry: Live | Generation | int) -> None:
    """A bare number forgets that generation."""
    key = "live" if isinstance(entry, Live) else entry if isinstance(entry, int) else entry.number
    value = None if isinstance(entry, int) else entry.model_dump_json().encode()
    with clients.producer(settings) as producer:
        producer.send(control_topic(settings), value, str(key).encode()).get()
