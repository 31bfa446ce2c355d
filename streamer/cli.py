"""The command line."""

import gc
import os
import sys
from importlib import import_module

import click
from click.exceptions import NoArgsIsHelpError

from streamer import __version__
from streamer.output import messages
from streamer_models.errors import StreamerError

_COMMANDS = "demo summarize run tag broker worker publish watch status replay dead-letters erase train evaluate schema"


class _Commands(click.Group):
    """Imports a command's module, `streamer.commands.NAME`, only when it is called for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return _COMMANDS.split()

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        name = cmd_name.replace("-", "_")
        command: click.Command = getattr(import_module(f"streamer.commands.{name}"), name)
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120})
@click.version_option(__version__, prog_name="streamer")
def streamer() -> None:
    """Review summaries that refresh as reviews stream in."""


def main() -> None:
    # numpy's BLAS threads spin between the small products that tagging makes, and starve everything else.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # At the default of 700, collections walk the cached readings so often that they take a tenth of a worker's time.
    gc.set_threshold(50_000)
    try:
        sys.exit(streamer(standalone_mode=False))
    except NoArgsIsHelpError as error:
        error.show()
        sys.exit(error.exit_code)
    except click.ClickException as error:
        messages.print(f"streamer: {' '.join(error.format_message().split())}")
        sys.exit(error.exit_code)
    except click.Abort:
        sys.exit("Aborted.")
    except (StreamerError, OSError) as error:
        messages.print(f"streamer: {error}")
        sys.stdout.flush()
        # A thread that is blocked on standard input or on a broker must not keep the process alive.
        os._exit(1)
