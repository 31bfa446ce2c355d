"""A destructive command says what it will do, and asks first."""

import sys

import click

from streamer.output import messages

yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask first")


def confirm(consequence: str, yes: bool) -> None:
    messages.print(consequence)
    if not yes:
        # Not click.confirm, which leaves a space among the results on standard output.
        messages.print("Go on? [y/N] ", end="")
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise click.Abort
