"""Step 3: train the bundled judge on the labels and on the teacher's. Needs `transformers`.

python models/recipes/judge/distil.py clauses.tsv taught.tsv
"""

import math
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import torch
from labels import TARGETS, TEACHER, is_held_out, read_clauses, report
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits
from transformers import AutoModel, AutoTokenizer

from streamer_models.grounding import judge
from streamer_models.text.lexicon import Entry, _lines, look_up
from streamer_models.words.layout import PAD, choose_vocabulary, lay_out
from streamer_models.words.stored import write_arrays
from streamer_models.words.trainable import Network

VOCABULARY, COMMON, EMBEDDING, WIDTH, EPOCHS, BATCH = 20_000, 2000, 64, 128, 6, 256
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
VENUES = {"restaurant", "hotel", "employer"}


def main_axes(rows, count):
    rows = rows - rows.mean(0)
    rows = rows @ torch.linalg.svd(rows, full_matrices=False).Vh[:count].T
    return rows / rows.std()


@torch.no_grad()
def traits_of(vocabulary):
    """What is known of each word beforehand: from the teacher, from a sentence encoder, and from the lexicon."""
    pieces = AutoTokenizer.from_pretrained(TEACHER)([f" {word}" for word in vocabulary], add_special_tokens=False)
    table = AutoModel.from_pretrained(TEACHER).get_input_embeddings().weight
    spelt = torch.stack([table[ids].mean(0) for ids in pieces["input_ids"]])
    tokenizer, encoder = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER)
    batches = (
        tokenizer(vocabulary[at : at + 256], padding=True, return_tensors="pt") for at in range(0, len(spelt), 256)
    )
    meant = torch.cat([encoder(**batch).last_hidden_state[:, 0] for batch in batches])
    entries = [look_up(word) or Entry((), "", False, 0, 0.5, 0.5, 0, 0) for word in vocabulary]
    kinds = sorted({kind for entry in entries for kind in entry.kinds})
    counted = torch.tensor(
        [
            [
                *((kind in entry.kinds) + (kind in entry.kinds[:1]) for kind in kinds),
                *(entry.listed, math.log(entry.frequency + 1e-7), entry.personal, entry.praise),
                *(entry.predicate**0.5, entry.final**0.5),
            ]
            for entry in entries
        ]
    )
    return torch.cat([main_axes(spelt, 192), main_axes(meant, 96), 2 * (counted - counted.mean(0)) / counted.std(0)], 1)


class Words(nn.Module):
    """An embedding that is mostly a function of each word's traits, so that a rare word is read like its kin."""

    def __init__(self, traits):
        super().__init__()
        self.traits, self.own = traits, nn.Embedding.from_pretrained(torch.zeros(COMMON, EMBEDDING), False, PAD)
        self.mix = nn.Sequential(nn.Dropout(0.1), nn.Linear(traits.shape[1], 256), nn.GELU(), nn.Linear(256, EMBEDDING))

    def forward(self, ids):
        words, places = ids.unique(return_inverse=True)
        return ((self.mix(self.traits[words]) + self.own(words * (words < COMMON))) * (words != PAD)[:, None])[places]

    @property
    def weight(self):
        return self(torch.arange(len(self.traits))).clamp(-8, 8)


clauses = read_clauses(sys.argv[1])
examples = [(domain, wording, TARGETS[label]) for domain, _, wording, label in clauses if label]
examples = [example for example in examples if not is_held_out(example[1])]
for domain, wording, doubt, *sides in (line.split("\t") for line in Path(sys.argv[2]).read_text().splitlines()):
    examples.append((domain, wording, (float(doubt), *(float(side) * (1 - float(doubt)) for side in sides))))
uses = {(domain, wording): count for domain, count, wording, _ in clauses}
examples = [example for example in examples for _ in range(min(round(uses[example[:2]] ** 0.5), 8))]
counts = Counter(word for _, wording, _ in examples for word in wording.lower().replace(",", " ,").split())
listed = {word for word in _lines() if word.isalpha() and look_up(word).listed and look_up(word).kinds != ("name",)}
known = {word for word, count in counts.items() if count >= 8}
known.update(sorted(listed - known, key=lambda word: (-look_up(word).frequency, word))[: VOCABULARY - len(known)])
texts = [judge.tokens_of(wording, known) for _, wording, _ in examples]
vocabulary = choose_vocabulary(texts, VOCABULARY)
vocabulary += sorted(known.difference(vocabulary))
index = {word: at for at, word in enumerate(vocabulary)}
rows = [np.array(lay_out([text], index)[0]) for text in texts]
is_venue = torch.tensor([domain in VENUES for domain, _, _ in examples]).long()
refused, praise, blame, neither = torch.tensor([targets for _, _, targets in examples]).T
# In the order of `Ruling`. A side counts only as far as the clause has one.
weights = torch.stack([torch.ones(len(rows)), 0.5 * (praise + blame + neither), 0.2 * (praise + neither)], 1)
targets = torch.stack([refused, blame / (praise + blame + neither + 1e-6), praise / (praise + neither + 1e-6)], 1)

torch.manual_seed(0)
network = Network(torch.zeros(1, EMBEDDING), WIDTH, outputs=6)
network.embedding = Words(traits_of(vocabulary))
steps = [batch for _ in range(EPOCHS) for batch in torch.randperm(len(rows)).split(BATCH)]
optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 3e-3, total_steps=len(steps), pct_start=0.05)
for batch in steps:
    own = [rows[at] for at in batch.tolist()]
    clause_of = np.repeat(np.arange(len(own)), list(map(len, own)))
    scores = network(torch.from_numpy(np.concatenate(own)), torch.from_numpy(clause_of))
    scores = scores.view(-1, 2, 3)[torch.arange(len(own)), is_venue[batch]]
    binary_cross_entropy_with_logits(scores, targets[batch], weights[batch]).backward()
    optimizer.step()
    optimizer.zero_grad()
    schedule.step()
write_arrays(judge.PATH, judge.FORMAT, vocabulary, network.eval().in_whole_numbers())

held = [row for row in clauses if row[3] and is_held_out(row[2])]
rulings = [both[row[0] in VENUES] for row, both in zip(held, judge.judge([row[2] for row in held]), strict=True)]
sides = [1 if ruling.blame > 0 else 0 if ruling.praise > 0 else 2 for ruling in rulings]
report("judge", [ruling.doubt for ruling in rulings], sides, [row[3] for row in held])
