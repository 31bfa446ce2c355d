"""Coop as the paper's program runs it: float32, every subset, four beams, the whole vocabulary.

The product does not use this. It is the oracle that the fast forms are tested against, and the benchmark's baseline.
"""

from collections.abc import Sequence

import torch
from torch import Tensor

from streamer_models.autoencoder.folder import Model
from streamer_models.coop.search import by_overlap
from streamer_models.coop.subsets import every_subset


@torch.inference_mode()
def reference_summary(model: Model, reviews: Sequence[str]) -> str:
    latents, _ = model.network.posterior([model.tokenizer.row(review) for review in reviews])
    means = torch.stack([latents[list(subset)].mean(0) for subset in every_subset(len(reviews))])
    rows = beam_search(model, means, model.tokenizer.start, model.tokenizer.first_person)
    return by_overlap([model.tokenizer.join(row) for row in rows], reviews)[0]


@torch.inference_mode()
def beam_search(
    model: Model, latents: Tensor, start: int, blocked: list[int], beams: int = 4, steps: int = 256
) -> list[list[int]]:
    """The likeliest pieces for each latent. It stops when every beam has ended."""
    network, end, count = model.network, model.tokenizer.end, len(latents)
    latents = latents.repeat_interleave(beams, dim=0)
    state = network.first_state(latents)
    written = torch.full((count * beams, 1), start)
    scores = torch.tensor([0.0] + [-torch.inf] * (beams - 1)).repeat(count)
    for _ in range(steps):
        if (ended := written[:, -1] == end).all():
            break
        predicted, (hidden, cell) = network.write(written[:, -1:], latents, state)
        chances = network.logits(predicted[:, 0]).log_softmax(-1)  # [count * beams, vocabulary]
        chances[:, blocked] = -torch.inf
        best, pieces = chances.topk(beams)
        best[ended], pieces[ended] = -torch.inf, end
        best[ended, 0] = 0.0
        scores, kept = (scores[:, None] + best).view(count, -1).topk(beams)
        parents = (kept // beams + beams * torch.arange(count)[:, None]).flatten()
        written = torch.cat([written[parents], pieces.view(count, -1).gather(1, kept).view(-1, 1)], dim=1)
        scores, state = scores.flatten(), (hidden[:, parents], cell[:, parents])
    return [[piece for piece in row if piece != end] for row in written[::beams, 1:].tolist()]
