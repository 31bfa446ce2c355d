"""Rows of cells under a header: CSV, TSV and xlsx."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from io import StringIO, TextIOWrapper
from itertools import chain, islice
from typing import IO, Any

from streamer.files.source import FileError, Item, Source, too_large
from streamer.mapping.columns import choose
from streamer.settings import InputSettings
from streamer_agents.events import MAX_EVENT_BYTES, BadEventError

_HEADER_WITHIN, _SAMPLE = 30, 2**16
_UNDECODED = re.compile("[\udc80-\udcff]")
_TOTAL = re.compile(r"(?:grand )?totals?:?|sum|average", re.IGNORECASE)
_FIGURE = re.compile(r"[\d.,]*|=.*")

Cells = Sequence[Any]


def delimited_rows(source: Source, settings: InputSettings) -> Iterator[Item]:
    with source.open() as file, _text(file, settings) as text:
        sample = text.read(_SAMPLE)
    if _UNDECODED.search(sample.partition("\n")[0]):
        raise FileError(f"{source.name} is not {settings.encoding} text: set --encoding, such as utf-16 or cp1252")
    dialect = _dialect(sample, settings)
    with source.open() as file, _text(file, settings) as text:
        yield from _under_header(_records(text, dialect, settings.encoding), settings, ragged=False)


def sheet_rows(source: Source, settings: InputSettings) -> Iterator[Item]:
    """Of the sheet that `rows` names, else the first with the most recognisable header."""
    import openpyxl

    with source.open() as file, closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as book:
        sheets = {sheet.title: sheet for sheet in book.worksheets}
        if settings.rows and settings.rows not in sheets:
            raise FileError(f"{source.name} has no sheet {settings.rows}: set --rows to one of {', '.join(sheets)}")
        for sheet in sheets.values():
            sheet.reset_dimensions()  # some programs write a wrong size
        fits = {name: _best(islice(sheet.values, _HEADER_WITHIN), settings)[0] for name, sheet in sheets.items()}
        best = [name for name in sheets if fits[name] == max(fits.values())]
        if not settings.rows and len(best) > 1 and fits[best[0]] > 1:
            raise FileError(f"{source.name} has reviews on several sheets ({', '.join(best)}): choose with --rows")
        rows = enumerate(sheets[settings.rows or best[0]].values, 1)
        yield from _under_header(((str(number), cells) for number, cells in rows), settings, ragged=True)


def _text(file: IO[bytes], settings: InputSettings) -> TextIOWrapper:
    return TextIOWrapper(file, settings.encoding, errors="surrogateescape", newline="")


def _dialect(sample: str, settings: InputSettings) -> dict[str, Any]:
    """The separator that shows a header, else the one that splits every row the most."""

    def fit(delimiter: str) -> tuple[int, int]:
        rows: list[Cells] = []
        with suppress(csv.Error):
            reader = csv.reader(StringIO(sample, newline=""), delimiter=delimiter, skipinitialspace=True)
            rows.extend(islice(filter(None, reader), _HEADER_WITHIN))
        widths = sorted(map(len, rows)) or [0]
        return _best(rows, settings)[0] * (not _numbered(settings)), widths[len(widths) // 4]

    dialect: dict[str, Any] = {"delimiter": max(",\t;|", key=fit), "skipinitialspace": True, "strict": True}
    if dialect["delimiter"] == "\t":
        # Spreadsheets quote their TSV and databases do not. Only a quoted one doubles every inner quote.
        try:
            rows = list(csv.reader(StringIO(sample, newline=""), **dialect))
            quoted = not any('"' in cell and '"' + cell.replace('"', '""') not in sample for r in rows for cell in r)
        except csv.Error as error:
            quoted = len(sample) == _SAMPLE and "end of data" in str(error)
        dialect["quoting"] = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    return dialect


def _records(text: IO[str], dialect: dict[str, Any], encoding: str) -> Iterator[Item]:
    last = 0

    def lines() -> Iterator[str]:
        nonlocal last
        previous = "\n"
        while line := text.readline(MAX_EVENT_BYTES):
            last += previous.endswith("\n") or (previous.endswith("\r") and line != "\r\n")  # CR CR LF is one end
            yield (previous := line)

    reader = csv.reader(lines(), **dialect)
    while True:
        first = last + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            cause = too_large(csv.field_size_limit()) if "limit" in str(error) else "a quote is not closed or doubled"
            yield f"{first}-{last}" if last > first else str(last), BadEventError(str(cause))
            continue
        whole = "".join(cells)
        if not whole.isascii() and _UNDECODED.search(whole):
            yield str(first), BadEventError(f"not {encoding} text: set --encoding, such as cp1252")
        else:
            yield str(first), too_large(MAX_EVENT_BYTES) if len(whole) > MAX_EVENT_BYTES else cells


def _numbered(settings: InputSettings) -> bool:
    return any(part.strip().isdigit() for source in settings.map.values() for part in source.split("+"))


def _names(cells: Cells) -> list[str]:
    return ["" if cell is None else str(cell).strip().lstrip("\ufeff") for cell in cells]


def _best(rows: Iterable[Any], settings: InputSettings) -> tuple[int, int]:
    """How many fields the most header-like row names, and its index. The widest wins a tie, as a title is short."""
    given = {} if _numbered(settings) else settings.map
    named = ([name for name in _names(cells) if name] if isinstance(cells, Sequence) else [] for cells in rows)
    fits = [(sum(map(bool, choose([(n,) for n in names], given).values())), len(names)) for names in named]
    best = max(fits, default=(0, 0))
    return best[0], fits.index(best) if best[0] else 0


def _under_header(rows: Iterator[Item], settings: InputSettings, *, ragged: bool) -> Iterator[Item]:
    """Columns that the mapping names by number are keyed by number, and need no header."""
    rows = (row for row in rows if isinstance(row[1], BadEventError) or any(_names(row[1])))
    top = list(islice(rows, _HEADER_WITHIN))
    fit, index = _best((cells for _, cells in top), settings)
    if not top or isinstance(top[index][1], BadEventError):
        yield from top
        return
    header = _names(top[index][1])
    keys = [name if name and name not in header[:at] else str(at + 1) for at, name in enumerate(header[:2000])]
    width = max(at for at, name in enumerate(header, 1) if name)
    if _numbered(settings):
        keys = [str(at) for at in range(1, len(header) + 1)]
        if fit < 2:
            header, index, keys = [], -1, [str(at) for at in range(1, max(len(header), _width(top)) + 1)]
    for place, cells in chain(top[index + 1 :], rows):
        if isinstance(cells, BadEventError):
            yield place, cells
        elif (texts := _names(cells)) == header:
            continue  # files that were joined repeat their header
        elif _TOTAL.fullmatch((filled := [text for text in texts if text])[0]) and all(
            map(_FIGURE.fullmatch, filled[1:])
        ):
            yield place, BadEventError("a row of totals, not a review")
        elif not ragged and (len(cells) < width or any(texts[len(keys) :])):
            yield place, BadEventError(f"{len(cells)} cells, not {len(keys)}: quote a text with a separator in it")
        else:
            yield place, dict(zip(keys, chain(cells, [None] * len(keys)), strict=False))


def _width(rows: list[Item]) -> int:
    widths = sorted(len(cells) for _, cells in rows if not isinstance(cells, BadEventError))
    return widths[len(widths) // 2]
