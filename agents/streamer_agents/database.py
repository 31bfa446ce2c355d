"""RocksDB through rocksdict, with bounded memory and a way to drop overwritten values from disk."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import rocksdict

from streamer_models.errors import StreamerError

_FORMAT, _SCRUBBED = b"!format", b"!scrubbed"


class StateError(StreamerError):
    """Stored state cannot be read or written."""


@cache
def _block_cache() -> rocksdict.Cache:
    return rocksdict.Cache(32 * 2**20)


def _options() -> rocksdict.Options:
    blocks = rocksdict.BlockBasedOptions()
    blocks.set_block_cache(_block_cache())
    blocks.set_bloom_filter(10, False)
    blocks.set_cache_index_and_filter_blocks(True)
    options = rocksdict.Options(raw_mode=True)
    options.create_if_missing(True)
    options.set_block_based_table_factory(blocks)
    options.set_compression_type(rocksdict.DBCompressionType.lz4())
    options.set_write_buffer_size(8 * 2**20)
    options.set_max_open_files(128)
    options.set_keep_log_file_num(2)
    return options


class Database:
    """Keys that start with `!` are its own."""

    def __init__(self, path: Path, version: int) -> None:
        self.path = path
        with self._explained():
            path.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._db = rocksdict.Rdict(str(path), _options())
        found = self.get(_FORMAT)
        if found is None:
            self.write({_FORMAT: b"%d" % version, _SCRUBBED: b"%d" % time.time()})
        elif int(found) != version:
            self.close()
            raise StateError(
                f"{path} has state format {int(found)}, but this release reads {version}: upgrade Streamer"
            )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # rocksdict raises plain Exception
            if "/LOCK" in str(error):
                raise StateError(f"{self.path} is in use by another process: give each its own --state") from error
            raise StateError(
                f"cannot write state in {self.path} ({error}): free space or choose another --state"
            ) from error

    def get(self, key: bytes) -> bytes | None:
        value: bytes | None = self._db.get(key)
        return value

    def write(self, changes: Mapping[bytes, bytes | None], *, sync: bool = False) -> None:
        """All or nothing. None deletes."""
        batch, options = rocksdict.WriteBatch(raw_mode=True), rocksdict.WriteOptions()
        options.sync = sync
        for key, value in changes.items():
            if value is None:
                batch.delete(key)
            else:
                batch.put(key, value)
        with self._explained():
            self._db.write(batch, options)

    def page(self, prefix: bytes, limit: int, start: bytes = b"") -> list[tuple[bytes, bytes]]:
        found: list[tuple[bytes, bytes]] = []
        cursor = self._db.iter()
        cursor.seek(start or prefix)
        while len(found) < limit and cursor.valid() and (key := cursor.key()).startswith(prefix):
            found.append((key, cursor.value()))
            cursor.next()
        cursor.status()
        return found

    def scan(self, prefix: bytes) -> Iterator[tuple[bytes, bytes]]:
        """Holds no RocksDB iterator between items: a live one pins files and the directory's lock."""
        start = prefix
        while found := self.page(prefix, 256, start):
            yield from found
            start = found[-1][0] + b"\0"

    def scrub_due(self, erasure_days: float) -> bool:
        """Four times within the deadline."""
        return time.time() - int(self.get(_SCRUBBED) or 0) >= erasure_days * 86_400 / 4

    def scrub(self) -> None:
        """Rewrite the files, so that no overwritten or deleted value stays in them."""
        self.write({_SCRUBBED: b"%d" % time.time()})
        options = rocksdict.CompactOptions()
        options.set_bottommost_level_compaction(rocksdict.BottommostLevelCompaction.force())
        with self._explained():
            self._db.flush(True)
            self._db.compact_range(None, None, options)

    def close(self) -> None:
        with self._explained():
            self._db.close()
