"""BiMeanVAE (Iso et al., Findings of EMNLP 2021) in plain float32: the form that is trained and stored."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn


class Network(nn.Module):
    """`reader` is the width of each direction of the encoder."""

    def __init__(self, vocabulary: int, embedding: int, reader: int, hidden: int, latent: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(vocabulary, embedding)
        self.read_forward = nn.LSTM(embedding, reader, batch_first=True)
        self.read_backward = nn.LSTM(embedding, reader, batch_first=True)
        self.to_posterior = nn.Linear(2 * reader, 2 * latent)
        self.to_state = nn.Linear(latent, 2 * hidden)
        self.writer = nn.LSTM(embedding + latent, hidden, batch_first=True)
        self.to_embedding = nn.Linear(hidden, embedding)
        self.token_bias = nn.Parameter(torch.zeros(vocabulary))
        self.to_bag = nn.Linear(latent, embedding)  # for an auxiliary training loss only

    def posterior(self, rows: Sequence[Sequence[int]]) -> tuple[Tensor, Tensor]:
        """Mean and log variance, [rows, latent] each. The mean is a review's latent."""
        device = self.token_bias.device
        lengths = torch.tensor([len(row) for row in rows], device=device)[:, None]
        forward, backward = padded(rows).to(device), padded([row[::-1] for row in rows]).to(device)
        states = torch.cat(
            [self.read_forward(self.embedding(forward))[0], self.read_backward(self.embedding(backward))[0]], dim=-1
        )
        inside = torch.arange(forward.shape[1], device=device) < lengths
        mean, log_variance = self.to_posterior((states * inside[..., None]).sum(1) / lengths).chunk(2, dim=-1)
        return mean, log_variance

    def first_state(self, latents: Tensor) -> tuple[Tensor, Tensor]:
        hidden, cell = self.to_state(latents).tanh()[None].chunk(2, dim=-1)
        return hidden.contiguous(), cell.contiguous()

    def write(
        self, given: Tensor, latents: Tensor, state: tuple[Tensor, Tensor]
    ) -> tuple[Tensor, tuple[Tensor, Tensor]]:
        """Feed pieces [rows, steps]; get the predicted embeddings [rows, steps, embedding] and the next state."""
        inputs = torch.cat([self.embedding(given), latents[:, None].expand(-1, given.shape[1], -1)], dim=-1)
        outputs, state = self.writer(inputs, state)
        return self.to_embedding(outputs), state

    def logits(self, predicted: Tensor) -> Tensor:
        return nn.functional.linear(predicted, self.embedding.weight, self.token_bias)


def padded(rows: Sequence[Sequence[int]], fill: int = 0) -> Tensor:
    table = np.full((len(rows), max(map(len, rows))), fill)
    for own, row in zip(table, rows, strict=True):
        own[: len(row)] = row
    return torch.from_numpy(table)
