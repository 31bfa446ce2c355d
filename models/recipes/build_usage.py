"""Build grounding/usage.safetensors. Run it again after a change to what a review is read to say.

python models/recipes/build_usage.py CORPUS.jsonl.xz...
"""

import json
import lzma
import sys
from collections import Counter, defaultdict

from streamer_models.grounding import usage
from streamer_models.grounding.voices import read_review

MOST_REVIEWS = 100  # a larger entity counts as several, or a domain with few entities would have no say

counts: Counter[int] = Counter()
for path in sys.argv[1:]:
    seen: Counter[str] = Counter()
    entities = defaultdict(set)
    with lzma.open(path, "rt") as lines:
        for review in map(json.loads, lines):
            if reading := read_review(review["text"]):
                seen[entity := review["entity_id"]] += 1
                entities[entity, seen[entity] // MOST_REVIEWS].update(map(usage.hash_of, usage.phrases(reading)))
    for hashes in entities.values():
        counts.update(hashes)
usage.save(counts)
