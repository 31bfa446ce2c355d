"""Step 1: list the clauses that reviews offer, as the judge would read them.

python models/recipes/judge/clauses.py CORPUS/DOMAIN.jsonl.xz... > clauses.tsv
"""

import json
import lzma
import re
import sys
import zlib
from collections import Counter
from pathlib import Path

from streamer_models.grounding.reading import wordings
from streamer_models.text.cleaning import clean
from streamer_models.text.language import is_english

SHARES = {"restaurant": 0.25, "hotel": 0.4, "app": 0.6}
GADGET = re.compile(r"phone|tablet|kindle|ipad|laptop|android|screen|\bapps?\b", re.IGNORECASE)
GADGET_SHARE = 0.25  # or they would be most of the products

for path in map(Path, sys.argv[1:]):
    domain, counts = path.name.partition(".")[0], Counter()
    with lzma.open(path, "rt") as lines:
        for text in (json.loads(line)["text"] for line in lines):
            share = GADGET_SHARE if domain == "product" and GADGET.search(text) else SHARES.get(domain, 1)
            if zlib.crc32(text.encode()) < share * 2**32 and is_english(text := clean(text)):
                counts.update(wordings(text))
    for wording, count in counts.items():
        print(domain, count, wording, sep="\t")
