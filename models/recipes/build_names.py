"""Build grounding/names.txt: the nouns that name a product, and not a part or a trait of one.

python models/recipes/build_names.py CORPUS/product.jsonl.xz > models/streamer_models/grounding/names.txt
"""

import json
import lzma
import re
import sys
import textwrap
from collections import Counter

from streamer_models.grounding.words import spell

SUBJECT = re.compile(r"\b(this|these|the) ([a-z]+) (?:is|are|was|were|has|have)\b")
FEWEST, LEAST_RATIO = 5, 0.15  # of "this shoe is" to "the shoe is"

pointed, plain = Counter(), Counter()
with lzma.open(sys.argv[1], "rt") as lines:
    for line in lines:
        for article, noun in set(SUBJECT.findall(json.loads(line)["text"].lower())):
            for word in spell(noun):
                (plain if article == "the" else pointed)[word.key] += bool(word.kinds & {"noun", "nouns"})
names = (key for key, count in pointed.items() if key and count >= max(FEWEST, LEAST_RATIO * plain[key]))
print(textwrap.fill(" ".join(sorted(names)), 120))
