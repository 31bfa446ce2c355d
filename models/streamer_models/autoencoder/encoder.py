"""The fast encoder: rows of piece ids to compact latents, the same bytes in any batch."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from streamer_models.autoencoder.integer import BLOCK, LIMIT, Linear, Recurrent, advance, for_tanh
from streamer_models.autoencoder.network import Network

ENCODING = "int8/32, 4"
"""Part of the fingerprint: change it with anything that changes a latent's bytes."""

STEP = 1 / 32
"""A latent is stored as one signed byte per dimension, in steps of this size. The prior is a unit normal."""

_BATCH = 128
_SHAPES = 16  # rows are dropped so many at a time, since each new shape of product costs a new kernel


class Encoder:
    def __init__(self, network: Network) -> None:
        self.size = network.to_state.in_features
        self._reader = _Reader(network)
        self._to_mean = Linear(network.to_posterior.weight[: self.size])
        self._bias = network.to_posterior.bias[: self.size].detach()

    @torch.inference_mode()
    def encode(self, rows: Sequence[Sequence[int]]) -> list[bytes]:
        latents = [b""] * len(rows)
        order = sorted(range(len(rows)), key=lambda index: -len(rows[index]))
        for first in range(0, len(order), _BATCH):
            batch = order[first : first + _BATCH]
            pooled = self._reader.read([rows[index] for index in batch])
            steps = self._to_mean(pooled).add_(self._bias).div_(STEP).round_().clamp_(-LIMIT, LIMIT)
            for index, latent in zip(batch, steps.to(torch.int8).cpu().numpy(), strict=True):
                latents[index] = latent.tobytes()
        return latents


class _Reader:
    """Both directions of the LSTM in step, with each piece's share of the gates worked out in advance."""

    def __init__(self, network: Network) -> None:
        embedding = network.embedding.weight.detach()
        self._table = embedding.new_empty(2 * len(embedding), 4 * network.read_forward.hidden_size, dtype=torch.half)
        self._recurrent = []
        for lstm, table in zip((network.read_forward, network.read_backward), self._table.chunk(2), strict=True):
            weights = {name: for_tanh(weight) for name, weight in lstm.named_parameters()}
            from_piece, bias = Linear(weights["weight_ih_l0"]), weights["bias_ih_l0"] + weights["bias_hh_l0"]
            for rows, gates in zip(embedding.split(BLOCK), table.split(BLOCK), strict=True):
                gates.copy_(from_piece(rows) + bias)
            self._recurrent.append(Recurrent(weights["weight_hh_l0"]))

    def read(self, rows: list[Sequence[int]]) -> Tensor:
        """The mean hidden states of each row. Rows come longest first, so those that have ended drop off the end."""
        lengths = np.array([len(row) for row in rows])
        pieces = np.zeros((lengths[0], 2, len(rows)), np.int64)
        for column, row in enumerate(rows):
            pieces[: len(row), 0, column] = row
            pieces[: len(row), 1, column] = pieces[: len(row), 0, column][::-1] + len(self._table) // 2
        total = self._table.new_zeros(2, len(rows), self._table.shape[1] // 4, dtype=torch.float)
        hidden, cell = total.clone(), total.clone()
        alive = (lengths > np.arange(lengths[0])[:, None]).sum(1).tolist()
        for given, count in zip(torch.from_numpy(pieces).to(total.device), alive, strict=True):
            if (kept := -(-count // _SHAPES) * _SHAPES) < len(rows):
                hidden, cell, given = hidden[:, :kept], cell[:, :kept], given[:, :kept]
            gates = torch.embedding(self._table, given).float()
            for recurrent, own, state in zip(
                self._recurrent, gates.unbind(), hidden.to(torch.int8).unbind(), strict=True
            ):
                recurrent.add_to(own, state)
            hidden = advance(gates, cell)
            total[:, :count].add_(hidden[:, :count])
        return torch.cat(total.unbind(), 1) / torch.from_numpy(lengths * LIMIT).to(total)[:, None]
