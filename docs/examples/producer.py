"""Publish three model-written reviews: python producer.py [HOST:PORT [TOPIC]]"""

import json
import sys

from kafka import KafkaProducer

broker = sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1:9092"
topic = sys.argv[2] if len(sys.argv) > 2 else "reviews"

REVIEWS = [
    ("r1", 5, "The pasta is fresh and the staff are friendly."),
    ("r2", 4, "Fresh pasta and friendly staff, but we waited an hour for a table."),
    ("r3", 5, "The pasta was delicious. Very friendly staff."),
]

producer = KafkaProducer(bootstrap_servers=broker)
for review_id, rating, text in REVIEWS:
    review = {"review_id": review_id, "entity_id": "luigis", "text": text, "rating": rating, "domain": "restaurant"}
    # The same id again is an edit. The same key with a value of None deletes the review.
    producer.send(topic, key=review_id.encode(), value=json.dumps(review).encode()).get(timeout=30)
producer.close()
