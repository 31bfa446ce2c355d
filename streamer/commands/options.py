"""Turns groups of settings into a command's flags."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import click
from pydantic.fields import FieldInfo

from streamer.settings import PREFIX, Group, Settings

Command = Callable[..., None]


def with_settings(*groups: type[Group]) -> Callable[[Command], Command]:
    """The command gets the loaded `Settings` as its first argument."""
    fields = {name: field for group in groups for name, field in group.model_fields.items()}

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(config: Path | None, **arguments: Any) -> None:
            flags = {name: value for name in fields if (value := arguments.pop(name)) not in (None, ())}
            command(Settings.load(config, **flags), **arguments)

        decorated: Command = run
        for name, field in reversed(fields.items()):
            decorated = _option(name, field)(decorated)
        return click.option(
            "--config", type=click.Path(path_type=Path), envvar=f"{PREFIX}CONFIG", help="A TOML file of settings"
        )(decorated)

    return decorate


def _option(name: str, field: FieldInfo) -> Callable[[Command], Command]:
    flag, kind = "--" + name.replace("_", "-"), get_origin(field.annotation)
    if field.annotation is bool:
        return click.option(f"{flag}/--no-{flag[2:]}", default=None, help=field.description)
    default = "" if field.default in (None, ()) else f" [default: {field.default}]"
    metavar = "|".join(get_args(field.annotation)) if kind is Literal else name.rpartition("_")[2].upper()
    return click.option(flag, metavar=metavar, multiple=kind is tuple, help=f"{field.description}{default}")
