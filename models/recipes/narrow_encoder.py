"""Give a model an encoder of half the width, which learns to give the same latents. The decoder is unchanged.

python models/recipes/narrow_encoder.py MODEL OUT CORPUS/*.jsonl.xz
"""

import json
import lzma
import random
import sys
from pathlib import Path

import torch

from streamer_models.autoencoder.folder import Model, load_model, save_model
from streamer_models.autoencoder.network import Network
from streamer_models.text.cleaning import clean

STEPS, BATCH, RATE = 5000, 64, 2e-3

model, rng = load_model(sys.argv[1]), random.Random(0)
wide, weights = model.network, model.network.state_dict()
texts = [
    json.loads(line)["text"] for path in sys.argv[3:] for line in lzma.decompress(Path(path).read_bytes()).splitlines()
]
texts = sorted(rng.sample(texts, STEPS * BATCH + 256), key=len)
rows = [model.tokenizer.row(clean(text)) for text in texts]
held = [rows.pop(at) for at in sorted(rng.sample(range(len(rows)), 256), reverse=True)]

# It starts from the units that the latent leans on most.
width, columns = wide.read_forward.hidden_size, []
for number, name in enumerate(("read_forward", "read_backward")):
    kept = weights["to_posterior.weight"][:, number * width :][:, :width].norm(dim=0).topk(width // 2).indices
    gates = torch.cat([kept + gate * width for gate in range(4)])
    weights |= {key: weight[gates] for key, weight in weights.items() if key.startswith(name)}
    weights[f"{name}.weight_hh_l0"] = weights[f"{name}.weight_hh_l0"][:, kept]
    columns.append(kept + number * width)
weights["to_posterior.weight"] = weights["to_posterior.weight"][:, torch.cat(columns)]
narrow = Network(*wide.embedding.weight.shape, width // 2, wide.writer.hidden_size, wide.to_state.in_features)
narrow.load_state_dict(weights)
narrow.embedding.requires_grad_(False)


def error(batch):
    with torch.no_grad():
        mean, log_variance = wide.posterior(batch)
    ours = narrow.posterior(batch)
    return (ours[0] - mean).square().mean(), (ours[1] - log_variance).square().mean(), mean.var(0).mean()


optimizer = torch.optim.AdamW(narrow.parameters(), weight_decay=0, fused=True)
schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, RATE, total_steps=STEPS, pct_start=0.05)
for step, first in enumerate(rng.sample(range(0, len(rows), BATCH), STEPS)):
    of_mean, of_variance, _ = error(rows[first : first + BATCH])
    (of_mean + 0.05 * of_variance).backward()
    optimizer.step()
    optimizer.zero_grad()
    schedule.step()
    if step % 500 == 499:
        of_mean, _, variance = error(held)
        print(f"{step + 1} of {STEPS}: {1 - of_mean.item() / variance:.1%} of held-out latents' variance", flush=True)
save_model(Model(narrow, model.tokenizer), Path(sys.argv[2]))
