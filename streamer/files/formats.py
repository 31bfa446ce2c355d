"""Tells a file's format from its content, and reads its rows."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any

from streamer.files.documents import document_rows
from streamer.files.lines import LINE, json_lines, kafka_record, starts_document
from streamer.files.source import PARQUET, ZIP, FileError, Item, Source, is_binary, spooled
from streamer.files.tables import delimited_rows, sheet_rows
from streamer.mapping import Row
from streamer.mapping.columns import choose
from streamer.settings import InputSettings
from streamer.wire.debezium import unwrap
from streamer.wire.inputs import record_row
from streamer.wire.payloads import Payloads
from streamer_agents.events import BadEventError
from streamer_models.errors import StreamerError

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_JSON_NAMES, _TABLE_NAMES = {".json", ".jsonl", ".ndjson"}, {".csv", ".tsv"}


@dataclass(frozen=True)
class Opened:
    """`rows` starts from the top each time that it is called, unless the input is `live`."""

    name: str
    format: str
    items: Callable[[], Iterator[Item]]
    payloads: Payloads
    live: bool = False

    def rows(self) -> Iterator[tuple[str, Row | BadEventError]]:
        with _explained(self.name, self.format):
            for place, item in self.items():
                try:
                    row = item if isinstance(item, BadEventError) else self._row(item)
                except BadEventError as error:
                    row = error
                if row is not None:
                    yield f"{self.name}:{place}", row

    def _row(self, item: Any) -> Row | None:
        if not self.format.startswith("JSON"):
            return Row(item, foreign=True)
        record = kafka_record(item)
        return record_row(self.payloads, *record) if record else unwrap(item)


@contextmanager
def opened(path: Path, settings: InputSettings, *, nested: bool = True) -> Iterator[Opened]:
    """`-` is standard input. Without `nested`, a line of JSON Lines is one row whatever it holds."""
    name, payloads = "stdin" if str(path) == "-" else str(path), Payloads(settings)
    if str(path) != "-" and path.is_file():
        yield _file(Source(name, path), settings, payloads, nested)
        return
    with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as stream:
        number, head = _first_line(stream)
        if _format(head, set(), settings, nested) == "JSON Lines":
            yield Opened(name, "JSON Lines", partial(json_lines, stream, head, number), payloads, live=True)
        else:
            with spooled(name, stream, b"\n" * (number - 1) + head) as source:
                yield _file(source, settings, payloads, nested)


def _file(source: Source, settings: InputSettings, payloads: Payloads, nested: bool) -> Opened:
    with _explained(source.name, "compressed data"), source.open() as file:
        head = _first_line(file)[1]
    if head.startswith(_OLD_EXCEL):
        raise FileError(f"{source.name} is an old or encrypted Excel workbook: save it as xlsx or CSV")
    if ".json" in source.suffixes and head.startswith((b"//", b"/*", b"```")):
        raise FileError(f"{source.name} starts with a comment or a code fence, which JSON does not allow: remove it")
    readers: dict[str, Callable[[], Iterator[Item]]] = {
        "JSON Lines": partial(_file_lines, source),
        "JSON": partial(document_rows, source, settings.rows),
        "CSV": partial(delimited_rows, source, settings),
        "xlsx": partial(sheet_rows, source, settings),
        "Parquet": partial(_parquet_rows, source),
    }
    kind = _format(head, source.suffixes, settings, nested)
    if kind not in readers:
        raise FileError(f"{source.name} is compressed twice: unpack it first")
    return Opened(source.name, kind, readers[kind], payloads)


def _first_line(stream: IO[bytes]) -> tuple[int, bytes]:
    number = 1
    while (line := stream.readline(LINE)).isspace():
        number += 1
    return number, line


def _format(head: bytes, suffixes: set[str], settings: InputSettings, nested: bool) -> str:
    if is_binary(head):
        return "xlsx" if head.startswith(ZIP) else "Parquet" if head.startswith(PARQUET) else "compressed"
    line = head.removeprefix(b"\xef\xbb\xbf").strip()
    if suffixes & _TABLE_NAMES:
        return "CSV"
    if line.startswith((b"{", b"[")):
        whole = line.startswith(b"{") and line.endswith(b"}")
        return "JSON" if (nested or not whole) and starts_document(line, settings.rows) else "JSON Lines"
    # A stream of events may start with a bad one, and must not then wait for its end as a table does.
    cells = [(cell,) for cell in re.split("[,\t;|]", line[:4096].decode(errors="replace"))]
    tabular = suffixes or len(cells) > 2 or choose(cells, settings.map)
    return "CSV" if tabular and not suffixes & _JSON_NAMES else "JSON Lines"


def _file_lines(source: Source) -> Iterator[Item]:
    with source.open() as file:
        yield from json_lines(file)


def _parquet_rows(source: Source) -> Iterator[Item]:
    import pyarrow as pa
    from pyarrow import parquet

    number = 0
    with source.open() as file:
        for batch in parquet.ParquetFile(file, buffer_size=2**20, pre_buffer=False).iter_batches(512):
            # Python's datetime holds no nanoseconds, and pyarrow refuses to drop them unasked.
            types = [
                f.with_type(pa.timestamp("us", "UTC")) if pa.types.is_timestamp(f.type) else f for f in batch.schema
            ]
            for row in batch.cast(pa.schema(types), safe=False).to_pylist():
                number += 1
                yield f"row {number}", row


@contextmanager
def _explained(name: str, kind: str) -> Iterator[None]:
    try:
        yield
    except (StreamerError, PermissionError):
        raise
    except Exception as error:  # each library has many errors of its own for a damaged file
        reason = str(error).partition("\n")[0][:200] or type(error).__name__
        raise FileError(f"cannot read {name} as {kind} ({reason}): export it again") from error
