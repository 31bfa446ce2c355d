import os
import pty
import re
import sys

import pytest

from streamer.output import emit, messages
from streamer_agents.events import Removal
from tests.streamer.samples import summary

HOSTILE = "\x1b]52;c;eA==\x07\x9b2J\u202e[red]x[/red]"


@pytest.fixture
def shown(monkeypatch):
    """What a terminal receives, less our own colours and the clearing of a progress bar."""

    def show(result):
        screen, terminal = pty.openpty()
        with os.fdopen(terminal, "w", encoding="utf-8") as stream, os.fdopen(screen, "rb", 0) as seen:
            with monkeypatch.context() as patch:
                patch.setattr(sys, "stdout", stream)
                patch.setenv("COLUMNS", "100")
                emit(result)
            print("END", file=stream, flush=True)
            text = b""
            while b"END" not in text:
                text += seen.read(2**16)
        return re.sub(r"\x1b\[[\d;]*[mK]", "", text.decode())

    return show


def test_a_terminal_shows_what_the_page_does(shown):
    text = shown(summary())
    for part in "luigis", "★ 3.8", "4 reviews", "The pasta is fresh. (machine-generated)", "food safety", "+3  -1", "█":
        assert part in text
    assert "removed" in shown(Removal(entity_id="luigis", revision=2))


@pytest.mark.parametrize("result", [summary(HOSTILE, text=HOSTILE, quote=HOSTILE), {"text": HOSTILE}])
def test_users_text_cannot_drive_the_terminal(shown, result):
    text = shown(result)
    assert "[red]x[/red]" in text
    assert not set(text) & set("\x1b\x07\x9b\u202e")


def test_nor_can_a_column_name_in_a_message(capsys):
    messages.print(f"no column among {HOSTILE}")
    assert not set(capsys.readouterr().err) & set("\x1b\x07\x9b\u202e")
