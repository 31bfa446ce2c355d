"""Step 2: fine-tune roberta-base on the labels, and have it label many more clauses. Needs `transformers`.

python models/recipes/judge/teach.py clauses.tsv taught.tsv
"""

import random
import sys
from pathlib import Path

import torch
from labels import TARGETS, TEACHER, is_held_out, loss_of, read_clauses, report
from transformers import AutoModelForSequenceClassification, AutoTokenizer

FROZEN_LAYERS, TAUGHT = 4, 218_000

rng = random.Random(0)
torch.manual_seed(0)
tokenizer = AutoTokenizer.from_pretrained(TEACHER)
model = AutoModelForSequenceClassification.from_pretrained(
    TEACHER, num_labels=4, hidden_dropout_prob=0, attention_probs_dropout_prob=0
)


def batches(rows, size):
    """Of clauses of one length, so that none is padded."""
    by_length = {}
    for row, ids in zip(rows, tokenizer([f"{row[0]} {row[2]}" for row in rows])["input_ids"], strict=True):
        by_length.setdefault(len(ids), []).append((row, ids))
    found = [own[start : start + size] for own in by_length.values() for start in range(0, len(own), size)]
    rng.shuffle(found)
    return [([row for row, _ in batch], torch.tensor([ids for _, ids in batch])) for batch in found]


@torch.inference_mode()
def predict(rows):
    for batch, ids in batches(rows, 128):
        logits = model(ids).logits.float()
        yield from zip(batch, torch.cat([logits[:, :1].sigmoid(), logits[:, 1:].softmax(1)], 1).tolist(), strict=True)


clauses = read_clauses(sys.argv[1])
rng.shuffle(clauses)
steps = batches([row for row in clauses if row[3] and not is_held_out(row[2])], 48)
for part in model.roberta.embeddings, model.roberta.encoder.layer[:FROZEN_LAYERS]:
    part.requires_grad_(False)
optimizer = torch.optim.AdamW([each for each in model.parameters() if each.requires_grad], fused=True)
schedule = torch.optim.lr_scheduler.OneCycleLR(
    optimizer, 6e-5, total_steps=len(steps), pct_start=0.06, anneal_strategy="linear", cycle_momentum=False
)
for step, (batch, ids) in enumerate(steps):
    with torch.autocast("cpu", torch.bfloat16):
        logits = model(ids).logits
    loss = loss_of(logits.float(), torch.tensor([TARGETS[row[3]] for row in batch])).sum() / 48
    loss.backward()
    optimizer.step()
    optimizer.zero_grad()
    schedule.step()
    if step % 100 == 0:
        print(f"{step} of {len(steps)}: {loss.item():.3f}", flush=True)

model.bfloat16().eval()
held = list(predict([row for row in clauses if row[3] and is_held_out(row[2])]))
report(
    "teacher",
    [own[0] for _, own in held],
    [own.index(max(own[1:]), 1) - 1 for _, own in held],
    [row[3] for row, _ in held],
)
# Most of what reviewers say of themselves is plainly refused, and would teach little.
wanted = [row for row in clauses if not (row[3] or is_held_out(row[2]))]
wanted = [row for row in wanted if not row[2].startswith("one customer") or rng.random() < 0.35]
wanted.sort(key=lambda row: row[1] == 1)  # first, all that more than one review has
with Path(sys.argv[2]).open("w") as taught:
    for (domain, _, wording, _), chances in predict(wanted[:TAUGHT]):
        print(domain, wording, *(f"{chance:.3f}" for chance in chances), sep="\t", file=taught)
