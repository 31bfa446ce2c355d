"""Results go to standard output, as JSON Lines unless that is a terminal. Everything else goes to standard error."""

import sys
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_json
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn
from rich.text import Text

from streamer.terminal import inert, rendered
from streamer_agents.events import Removal, Summary


class _Messages(Console):
    def render_str(self, text: str, **options: Any) -> Text:
        return super().render_str(inert(text), **options)


# A message may name a file's columns or an entity. With markup off and codes replaced, users' text stays text.
messages = _Messages(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def progress() -> Progress:
    columns = *Progress.get_default_columns()[:2], MofNCompleteColumn(), TimeElapsedColumn()
    return Progress(*columns, console=messages, transient=True, redirect_stdout=False, disable=not messages.is_terminal)


def emit(result: BaseModel | Mapping[str, object]) -> None:
    """Flushed when this returns."""
    if not sys.stdout.isatty():
        sys.stdout.buffer.write(to_json(result) + b"\n")
    elif isinstance(result, Summary | Removal):
        console = Console()
        with console.capture() as captured:
            console.print(rendered(result))
        _show(captured.get())
    else:
        _show(inert(to_json(result, indent=2).decode()) + "\n")
    sys.stdout.buffer.flush()


def _show(text: str) -> None:
    clear = "" if messages.is_dumb_terminal else "\r\x1b[K"  # a progress bar may be on the line
    sys.stdout.buffer.write((clear + text).encode(sys.stdout.encoding, "replace"))
