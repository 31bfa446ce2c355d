"""Results go to standard output, as JSON Lines unless that is a terminal. Everything else goes to standard error."""

import sys
from collections.abc import Mapping

from pydantic import BaseModel
from pydantic_core import to_json
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn

from streamer_agents.events import Removal, Summary

# Markup is off, so that users' text stays text.
messages = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def progress() -> Progress:
    columns = *Progress.get_default_columns()[:2], MofNCompleteColumn(), TimeElapsedColumn()
    return Progress(*columns, console=messages, transient=True, redirect_stdout=False, disable=not messages.is_terminal)


def emit(result: BaseModel | Mapping[str, object]) -> None:
    """Flushed when this returns."""
    if sys.stdout.isatty() and isinstance(result, Summary | Removal):
        text = "(removed)" if isinstance(result, Removal) else result.text or f"({result.status})"
        print(f"{result.entity_id}\n  {text}\n", flush=True)
    else:
        sys.stdout.buffer.write(to_json(result, indent=2 if sys.stdout.isatty() else None) + b"\n")
        sys.stdout.buffer.flush()
