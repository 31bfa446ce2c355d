"""The dead letters that still stand. A record without a value says that the letter of its key was redriven."""

from collections.abc import Iterable, Iterator

from streamer.kafka.publishing import sending
from streamer.kafka.reading import records
from streamer.settings import Settings
from streamer_agents.events import DeadLetter


def standing(settings: Settings) -> Iterator[DeadLetter]:
    """Each once, though a crash or a replay may have written it again."""
    passed = {record.key for record in records(settings, settings.dead_letters_topic) if record.value is None}
    for record in records(settings, settings.dead_letters_topic):
        if record.value is not None and record.key not in passed:
            passed.add(record.key)
            yield DeadLetter.model_validate_json(record.value)


def redrive(settings: Settings, letters: Iterable[DeadLetter]) -> int:
    """Each keeps its first time, so it cannot outrank an edit or a deletion that came after it."""
    names = []
    with sending(settings) as sender:
        for letter in letters:
            # kafka-python refuses a record with neither, and an empty key is refused for the same cause.
            key = b"" if letter.key is None and letter.value is None else letter.key
            sender.send_input(settings.reviews_topic, key, letter.value, letter.timestamp)
            names.append(letter.name)
        sender.confirm()
        for name in names:
            sender.send(settings.dead_letters_topic, name.encode(), None)
    return len(names)
