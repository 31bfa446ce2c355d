"""`streamer status`."""

import click

from streamer.commands.options import with_settings
from streamer.kafka import clients
from streamer.kafka.generations import Names, read_control
from streamer.kafka.letters import standing
from streamer.kafka.progress import members, position
from streamer.output import emit
from streamer.settings import KafkaSettings, Settings


@click.command()
@with_settings(KafkaSettings)
def status(settings: Settings) -> None:
    """Show lag, pending refreshes, dead letters, and the workers with their models; likewise for each replay."""
    control = read_control(settings)
    found = {}
    with clients.admin(settings) as admin:
        for number, generation in sorted(control.generations.items()):
            names = Names(settings, number)
            reviews, tagged = (position(admin, names.group, topic) for topic in (settings.reviews_topic, names.tagged))
            found[number] = {
                "generation": number,
                "setup": generation.setup,
                "lag": reviews.lag + tagged.lag,
                "pending_refreshes": tagged.pending,
                "workers": members(admin, names.group),
                "tagged_topic": names.tagged,
            }
    live = found.pop(control.live.generation, {})
    emit({**live, "dead_letters": sum(1 for _ in standing(settings)), "other_generations": list(found.values())})
