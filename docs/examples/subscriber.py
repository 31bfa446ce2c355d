"""Print each summary as it changes: python subscriber.py [HOST:PORT [TOPIC]]"""

import json
import sys

from kafka import KafkaConsumer

broker = sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1:9092"
topic = sys.argv[2] if len(sys.argv) > 2 else "summaries"

# Workers write in transactions. Without read_committed you would also see what a failed one never committed.
consumer = KafkaConsumer(
    topic, bootstrap_servers=broker, auto_offset_reset="earliest", isolation_level="read_committed"
)
seen = {}
for record in consumer:
    entity_id = record.key.decode()
    summary = None if record.value is None else json.loads(record.value)
    revision = summary["revision"] if summary else int(dict(record.headers)["revision"])
    if revision > seen.get(entity_id, -1):  # delivery is at least once
        seen[entity_id] = revision
        shown = "(its last review is gone)" if summary is None else summary["text"] or f"({summary['status']})"
        print(f"{entity_id}: {shown}", flush=True)
