"""`streamer dead-letters`."""

from collections.abc import Iterator

import click

from streamer.commands.confirming import confirm, yes_option
from streamer.commands.options import with_settings
from streamer.kafka import letters
from streamer.output import emit, messages
from streamer.settings import KafkaSettings, Settings
from streamer_agents.events import DeadLetter
from streamer_models.errors import StreamerError

_cause = click.option("--cause", default="", help="Only letters whose cause holds this text")


@click.group("dead-letters")
def dead_letters() -> None:
    """Look at the events that were refused, and send them in again. A letter's name is PARTITION:OFFSET."""


def _chosen(settings: Settings, names: tuple[str, ...], cause: str = "") -> Iterator[DeadLetter]:
    missing = set(names)
    for letter in letters.standing(settings):
        missing.discard(letter.name)
        if cause in letter.cause and (not names or letter.name in names):
            yield letter
    if missing:
        raise StreamerError(f"there is no dead letter {min(missing)}: `streamer dead-letters list` gives the names")


@dead_letters.command("list")
@_cause
@with_settings(KafkaSettings)
def list_letters(settings: Settings, cause: str) -> None:
    """Each letter's name, cause and source."""
    for letter in _chosen(settings, (), cause):
        emit({"name": letter.name} | letter.model_dump(include={"cause", "topic", "partition", "offset"}))


@dead_letters.command()
@click.argument("names", nargs=-1, required=True)
@with_settings(KafkaSettings)
def show(settings: Settings, names: tuple[str, ...]) -> None:
    """Whole letters, with the key and value as text."""
    for letter in _chosen(settings, names):
        emit(
            {
                name: value.decode(errors="backslashreplace") if isinstance(value, bytes) else value
                for name, value in letter
            }
        )


@dead_letters.command()
@click.argument("names", nargs=-1)
@_cause
@yes_option
@with_settings(KafkaSettings)
def redrive(settings: Settings, names: tuple[str, ...], cause: str, yes: bool) -> None:
    """Publish letters (all by default) to the reviews topic again, as after mending the field mapping."""
    whole = {letter.name: not letter.truncated for letter in _chosen(settings, names, cause)}
    if cut := len(whole) - sum(whole.values()):
        messages.print(f"{cut:,} letters were too large to keep whole, and cannot be redriven.")
    confirm(f"This publishes {sum(whole.values()):,} dead letters to {settings.reviews_topic}.", yes)
    count = letters.redrive(settings, (letter for letter in letters.standing(settings) if whole.get(letter.name)))
    messages.print(f"Redrove {count:,}. One that is refused again becomes a new letter.")
