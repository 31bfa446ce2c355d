"""Turns groups of settings into a command's flags."""

from collections.abc import Callable
from functools import wraps
from inspect import get_annotations
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import click
from pydantic.fields import FieldInfo

from streamer.settings import PREFIX, Group, Settings

Command = Callable[..., None]


def with_settings(*groups: type[Group]) -> Callable[[Command], Command]:
    """The command gets the loaded `Settings` as its first argument."""
    # A group's own settings come before those that it inherits. A secret has no description, and no flag.
    declared = ((group, name) for group in groups for base in group.__mro__ for name in get_annotations(base))
    fields = {name: field for group, name in declared if (field := group.model_fields.get(name)) and field.description}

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
    flag = "--" + name.replace("_", "-")
    kinds = (field.annotation, *get_args(field.annotation))
    if bool in kinds:
        return click.option(f"{flag}/--no-{flag[2:]}", default=None, help=field.description)
    default = "" if field.default in (None, (), {}) else f" [default: {field.default}]"
    choices = [choice for kind in kinds if get_origin(kind) is Literal for choice in get_args(kind)]
    metavar = "|".join(choices) or name.rpartition("_")[2].upper()
    repeats = get_origin(field.annotation) in (tuple, dict)
    return click.option(flag, metavar=metavar, multiple=repeats, help=f"{field.description}{default}")
