"""A file's bytes, decompressed."""

import bz2
import gzip
import lzma
import shutil
import sys
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from streamer_agents.events import BadEventError
from streamer_models.errors import StreamerError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

Item = tuple[str, Any]
"""A row's place in its file, and the row, or the `BadEventError` that says why it cannot be read."""

ZIP, PARQUET = b"PK\x03\x04", b"PAR1"
_CODECS: dict[bytes | tuple[bytes, ...], Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    tuple(b"BZh%d1AY" % level for level in range(1, 10)): bz2.open,
    b"\xfd7zXZ": lzma.open,
    b"\x28\xb5\x2f\xfd": zstd.open,
}


class FileError(StreamerError):
    """A whole file cannot be used."""


def too_large(limit: int) -> BadEventError:
    return BadEventError(f"larger than {limit // 1024} KiB")


def is_binary(head: bytes) -> bool:
    return any(head.startswith(magic) for magic in (*_CODECS, ZIP, PARQUET))


@dataclass(frozen=True)
class Source:
    """Can be opened any number of times. `name` is what the user called it."""

    name: str
    path: Path

    @property
    def suffixes(self) -> set[str]:
        return {suffix.lower() for suffix in Path(self.name).suffixes[-2:]}

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with ExitStack() as stack:
            file: IO[bytes] = stack.enter_context(self.path.open("rb"))
            head = file.read(8)
            file.seek(0)
            for magic, codec in _CODECS.items():
                if head.startswith(magic):
                    file = stack.enter_context(codec(file))
            if head.startswith(ZIP):
                archive = stack.enter_context(zipfile.ZipFile(file))
                if "xl/workbook.xml" not in archive.namelist():
                    file = stack.enter_context(archive.open(self._only_member(archive)))
                file.seek(0)
            yield file

    def _only_member(self, archive: zipfile.ZipFile) -> str:
        names = [name for name in archive.namelist() if not name.endswith("/") and not name.startswith("__MACOSX/")]
        if len(names) != 1:
            raise FileError(f"{self.name} is an archive of {len(names)} files: unpack it and name those to read")
        return names[0]


@contextmanager
def spooled(name: str, stream: IO[bytes], head: bytes = b"") -> Iterator[Source]:
    """A private copy of what can be read only once."""
    with TemporaryDirectory(prefix="streamer-") as directory:
        path = Path(directory, "input")
        with path.open("wb") as copy:
            copy.write(head)
            shutil.copyfileobj(stream, copy)
        yield Source(name, path)
