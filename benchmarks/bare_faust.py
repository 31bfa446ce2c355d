"""The baseline for ingest: a stock Faust agent that makes one 1 KB RocksDB table write per event.

python -m benchmarks.bare_faust BROKER TOPIC PARTITIONS EVENTS DIRECTORY prints the seconds from first event to last.
"""

import asyncio
import os
import sys
import time
from typing import Any

import faust


async def main(broker: str, topic: str, partitions: str, events: str, directory: str) -> None:
    app = faust.App(
        f"{topic}-bare",
        broker=f"kafka://{broker}",
        store="rocksdb://",
        datadir=directory,
        value_serializer="raw",
        web_enabled=False,
        topic_disable_leader=True,
        topic_partitions=int(partitions),
    )
    table = app.Table("table", key_type=bytes, value_type=bytes)
    value, times = os.urandom(1024), []

    async def write(stream: faust.StreamT[Any]) -> None:
        async for event in stream.events():
            table[event.message.key] = value
            times.append(time.perf_counter())
            if len(times) == int(events):
                print(times[-1] - times[0], flush=True)
                os._exit(0)

    app.agent(app.topic(topic))(write)
    await app.start()
    await asyncio.sleep(600)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
