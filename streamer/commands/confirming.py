"""A destructive command says what it will do, and asks first."""

import click

from streamer.output import messages

yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask first")


def confirm(consequence: str, yes: bool) -> None:
    messages.print(consequence)
    if not yes:
        click.confirm("Go on?", abort=True, err=True)
