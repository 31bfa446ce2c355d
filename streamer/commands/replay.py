"""`streamer replay`."""

import asyncio
import logging
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from streamer.commands.confirming import confirm, yes_option
from streamer.commands.options import Command, with_settings
from streamer.kafka import clients
from streamer.kafka import replay as replays
from streamer.kafka.comparison import compare
from streamer.kafka.generations import Control, Generation, GenerationError, Names, read_control
from streamer.kafka.progress import members, wait_until_caught_up
from streamer.loading import worker_models
from streamer.logs import log_as_json
from streamer.output import emit, messages, progress
from streamer.settings import InputSettings, KafkaSettings, RetentionSettings, Settings, SummarySettings
from streamer_agents.models import Models

_as_a_worker: Callable[[Command], Command] = with_settings(
    KafkaSettings, SummarySettings, InputSettings, RetentionSettings
)
_number = click.argument("number", type=int, required=False)


class _StartsByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        named = args and (args[0] in ctx.help_option_names or not args[0].startswith("-"))
        return super().parse_args(ctx, args if named else ["start", *args])


@click.group(cls=_StartsByDefault)
def replay() -> None:
    """Work every summary out again beside the live output, compare, and cut over. `start` is the default."""


def _parse_start(value: str) -> replays.Start:
    if value in ("stored", "start"):
        return "stored" if value == "stored" else "start"
    try:
        moment = int(value) if value.isdigit() else datetime.fromisoformat(value)
    except ValueError:
        raise click.BadParameter("must be stored, start, an offset, or a time such as 2027-01-02T18:00Z") from None
    return moment if isinstance(moment, int) or moment.tzinfo else moment.replace(tzinfo=UTC)


@replay.command()
@click.option("--from", "begin", type=_parse_start, default="stored", metavar="stored|start|OFFSET|TIME")
@click.option("--dry-run", is_flag=True, help="Only say what would be read and created")
@click.option("--cut-over", "then_cut_over", is_flag=True, help="Make it live once it has caught up")
@yes_option
@_as_a_worker
def start(settings: Settings, begin: replays.Start, dry_run: bool, then_cut_over: bool, yes: bool) -> None:
    """Build a new generation from the stored reviews, and from the input since --from; list what differs."""
    planned = replays.plan(settings, begin)
    shadow = Names(settings, planned.number).shadow
    if dry_run:
        emit({"generation": planned.number, "shadow": shadow, "stored": planned.stored, "events": planned.events})
        return
    models = _loaded(settings)
    with progress() as bars:
        copying = bars.add_task("Copying stored reviews", total=planned.stored)
        generation = replays.seed(settings, planned, models.setup, lambda count: bars.advance(copying, count))
    _catch_up(settings, generation, models)
    _report(settings, generation)
    if then_cut_over:
        _cut_over(settings, generation, yes, models)
    else:
        messages.print(
            f"Next: `streamer replay cut-over {planned.number}`, or `streamer replay drop {planned.number}`."
        )


@replay.command()
@_number
@_as_a_worker
def report(settings: Settings, number: int | None) -> None:
    """Bring a generation (the newest by default) up to date, and list the summaries that differ from the live ones."""
    generation = _shadowing(read_control(settings), number)
    _catch_up(settings, generation)
    _report(settings, generation)


@replay.command("cut-over")
@_number
@yes_option
@_as_a_worker
def cut_over(settings: Settings, number: int | None, yes: bool) -> None:
    """Make a generation (the newest by default) live, once it has caught up."""
    _cut_over(settings, _shadowing(read_control(settings), number), yes)


@replay.command("roll-back")
@yes_option
@_as_a_worker
def roll_back(settings: Settings, yes: bool) -> None:
    """Undo the last cut-over."""
    control = read_control(settings)
    if control.live.previous is None:
        raise GenerationError("there has been no cut-over to undo")
    _cut_over(settings, control.get(control.live.previous), yes)


@replay.command()
@click.argument("number", type=int)
@yes_option
@with_settings(KafkaSettings)
def drop(settings: Settings, number: int, yes: bool) -> None:
    """Delete a generation that is not live."""
    names = Names(settings, number)
    confirm(f"This deletes {names.tagged}, {names.changelog} and {names.shadow}, and with them the way back.", yes)
    replays.drop(settings, number)
    messages.print(f"Dropped generation {number}.")


def _shadowing(control: Control, number: int | None) -> Generation:
    generation = control.get(max(control.generations) if number is None else number)
    if generation.number == control.live.generation:
        raise GenerationError(f"generation {generation.number} is the live one: name another, or start a replay")
    return generation


def _cut_over(settings: Settings, generation: Generation, yes: bool, models: Models | None = None) -> None:
    replays.check_can_take_over(settings, read_control(settings), generation)
    confirm(f"Generation {generation.number} will publish every summary again to {settings.summaries_topic}.", yes)
    _catch_up(settings, generation, models)
    replays.make_live(settings, generation.number)
    messages.print(f"Generation {generation.number} is live. `streamer replay roll-back` undoes this.")


def _report(settings: Settings, generation: Generation) -> None:
    entities = differing = 0
    for comparison in compare(settings, Names(settings, generation.number).shadow):
        entities, differing = entities + 1, differing + bool(comparison.differs)
        if comparison.differs:
            emit(comparison)
    messages.print(
        f"Generation {generation.number}: {differing:,} of {entities:,} summaries differ from the live ones."
    )


def _loaded(settings: Settings) -> Models:
    return click.get_current_context().with_resource(worker_models(settings))


def _catch_up(settings: Settings, generation: Generation, models: Models | None = None) -> None:
    """If the generation has no workers, this process is one meanwhile."""
    from streamer.serving import Server

    names, epoch = Names(settings, generation.number), read_control(settings).live.epoch

    def wait() -> None:
        with progress() as bars:
            totals: dict[str, int] = {}
            bar = bars.add_task("Starting", total=None)

            def show(stage: str, left: int) -> None:
                totals[stage] = max(left, totals.get(stage, 0))
                bars.update(bar, description=stage, total=totals[stage], completed=totals[stage] - left)

            wait_until_caught_up(names, epoch, show)

    with clients.admin(settings) as admin:
        if not models and members(admin, names.group):
            return wait()
    models = models or _loaded(settings)
    if models.setup != generation.setup:
        raise GenerationError(
            f"generation {generation.number} has no workers, and was built with other models or settings: "
            "give those to this command, or start a worker with them"
        )
    log_as_json(logging.WARNING)
    with TemporaryDirectory(prefix="streamer-") as directory:
        server = Server(settings.model_copy(update={"generation": generation.number}), models, Path(directory))
        if not asyncio.run(server.serve(wait)):
            raise GenerationError(f"interrupted: `streamer replay report {generation.number}` carries on from here")
    return None
