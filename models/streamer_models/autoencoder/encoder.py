"""The fast encoder: rows of piece ids to compact latents, the same bytes in any batch."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from streamer_models.autoencoder.integer import LIMIT, Linear, Recurrent, advance, for_tanh
from streamer_models.autoencoder.network import Network

ENCODING = "int8/32, 3"
"""Part of the fingerprint: change it with anything that changes a latent's bytes."""

STEP = 1 / 32
"""A latent is stored as one signed byte per dimension, in steps of this size. The prior is a unit normal."""

_BATCH = 256
_SHAPES = 16  # rows are dropped so many at a time, since each new shape of product costs a new kernel


class Encoder:
    def __init__(self, network: Network) -> None:
        self.size = network.to_state.in_features
        self._forward = _Reader(network.read_forward, network.embedding.weight.detach())
        self._backward = _Reader(network.read_backward, network.embedding.weight.detach())
        self._to_mean = Linear(network.to_posterior.weight[: self.size])
        self._bias = network.to_posterior.bias[: self.size].detach()

    @torch.inference_mode()
    def encode(self, rows: Sequence[Sequence[int]]) -> list[bytes]:
        latents = [b""] * len(rows)
        order = sorted(range(len(rows)), key=lambda index: -len(rows[index]))
        for first in range(0, len(order), _BATCH):
            batch = order[first : first + _BATCH]
            forward = [rows[index] for index in batch]
            pooled = torch.cat([self._forward.read(forward), self._backward.read([row[::-1] for row in forward])], 1)
            steps = self._to_mean(pooled).add_(self._bias).div_(STEP).round_().clamp_(-LIMIT, LIMIT)
            for index, latent in zip(batch, steps.to(torch.int8).cpu().numpy(), strict=True):
                latents[index] = latent.tobytes()
        return latents


class _Reader:
    """One direction of the LSTM, with each piece's share of the gates worked out in advance."""

    def __init__(self, lstm: nn.LSTM, embedding: Tensor) -> None:
        weights = {name: for_tanh(weight) for name, weight in lstm.named_parameters()}
        self._table = Linear(weights["weight_ih_l0"])(embedding)
        self._table.add_(weights["bias_ih_l0"] + weights["bias_hh_l0"])
        self._recurrent = Recurrent(weights["weight_hh_l0"])

    def read(self, rows: list[Sequence[int]]) -> Tensor:
        """The mean hidden state of each row. Rows come longest first, so those that have ended drop off the end."""
        lengths = np.array([len(row) for row in rows])
        pieces = np.zeros((lengths[0], len(rows)), np.int64)
        for column, row in enumerate(rows):
            pieces[: len(row), column] = row
        total = self._table.new_zeros(len(rows), self._table.shape[1] // 4)
        hidden, cell = total.clone(), total.clone()
        alive = (lengths > np.arange(lengths[0])[:, None]).sum(1).tolist()
        for given, count in zip(torch.from_numpy(pieces).to(total.device), alive, strict=True):
            if (kept := -(-count // _SHAPES) * _SHAPES) < len(cell):
                hidden, cell = hidden[:kept], cell[:kept]
            gates = self._recurrent.add_to(self._table.index_select(0, given[: len(cell)]), hidden.to(torch.int8))
            hidden = advance(gates, cell)
            total[:count].add_(hidden[:count])
        return total / torch.from_numpy(lengths * LIMIT).to(total)[:, None]
