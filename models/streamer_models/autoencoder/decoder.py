"""The fast decoder: greedy, in int8, over each entity's own shortlist of pieces, many entities to a batch."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from streamer_models.autoencoder.folder import Model
from streamer_models.autoencoder.integer import (
    BLOCK,
    LIMIT,
    Linear,
    Recurrent,
    advance,
    for_tanh,
    product,
    quantise_rows,
)

_ROWS = 128  # past this, a larger batch is no faster


@dataclass(frozen=True, slots=True)
class Request:
    """Latents [rows, latent] to decode with the same `pieces`, each with a bonus and a cost per use, in logits."""

    latents: Tensor
    pieces: list[int]
    bonus: list[float]
    repeat_cost: list[float]


class Decoder:
    def __init__(self, model: Model) -> None:
        network = model.network
        self._start = model.tokenizer.summary_start
        self._embedding = network.embedding.weight.detach()
        writer = {name: for_tanh(weight) for name, weight in network.writer.named_parameters()}
        from_piece, from_latent = writer["weight_ih_l0"].tensor_split([self._embedding.shape[1]], dim=1)
        self._from_piece, self._from_latent = Linear(from_piece), Linear(from_latent)
        self._gate_bias = writer["bias_ih_l0"] + writer["bias_hh_l0"]
        self._recurrent = Recurrent(writer["weight_hh_l0"])
        self._to_state, self._state_bias = Linear(network.to_state.weight), network.to_state.bias.detach()
        # Folding the projection into the tied embedding leaves one small product per step for the logits.
        projection = torch.cat([network.to_embedding.weight, network.to_embedding.bias[:, None]], dim=1)
        blocks = map(Linear(projection.T), self._embedding.split(BLOCK))
        parts = ((*quantise_rows(folded[:, :-1]), folded[:, -1].clone()) for folded in blocks)
        self._output, scale, bias = map(torch.cat, zip(*parts, strict=True))
        self._output_scale, self._output_bias = scale / LIMIT, bias + network.token_bias.detach()

    @torch.inference_mode()
    def decode(self, requests: Sequence[Request], steps: int) -> list[list[list[int]]]:
        """For each request and each of its latents, `steps` pieces."""
        decoded: list[list[list[int]]] = []
        batch: list[Request] = []
        for request in requests:
            if batch and sum(len(other.latents) for other in batch) + len(request.latents) > _ROWS:
                decoded += self._decode(batch, steps)
                batch = []
            batch.append(request)
        return decoded + self._decode(batch, steps) if batch else decoded

    def _decode(self, requests: list[Request], steps: int) -> list[list[list[int]]]:
        device, sizes = self._embedding.device, [len(request.latents) for request in requests]
        latents = torch.cat([request.latents for request in requests]).to(device)
        hidden, cell = self._to_state(latents).add_(self._state_bias).tanh_().chunk(2, dim=1)
        hidden, cell = (hidden * LIMIT).round_().to(torch.int8), cell.contiguous()
        constant = self._from_latent(latents).add_(self._gate_bias)
        wanted = torch.tensor(
            [self._start, *(piece for request in requests for piece in request.pieces)], device=device
        )
        pieces, positions = wanted.unique(return_inverse=True)
        table = self._from_piece(self._embedding[pieces])
        shortlists = [
            _Shortlist(request, own, self._output, self._output_scale, self._output_bias)
            for request, own in zip(requests, positions[1:].split([len(r.pieces) for r in requests]), strict=True)
        ]
        given, written = positions[:1].expand(len(latents)), []
        for _ in range(steps):
            gates = self._recurrent.add_to(table.index_select(0, given).add_(constant), hidden)
            hidden = advance(gates, cell).to(torch.int8)
            given = torch.cat([own.choose(rows) for own, rows in zip(shortlists, hidden.split(sizes), strict=True)])
            written.append(given)
        return [rows.tolist() for rows in pieces[torch.stack(written, dim=1)].split(sizes)]


class _Shortlist:
    """One request's rows of the output layer, and what each of its latents has already said."""

    def __init__(self, request: Request, positions: Tensor, output: Tensor, scale: Tensor, bias: Tensor) -> None:
        pieces = torch.tensor(request.pieces, device=output.device)
        self._positions = positions
        self._columns, self._scale = output.index_select(0, pieces).T, scale[pieces]
        self._bias = (bias[pieces] + bias.new_tensor(request.bonus)).repeat(len(request.latents), 1)
        self._change = -bias.new_tensor(request.repeat_cost)

    def choose(self, hidden: Tensor) -> Tensor:
        best = product(hidden, self._columns).mul_(self._scale).add_(self._bias).max(1, keepdim=True).indices
        self._bias.scatter_add_(1, best, self._change.take(best))
        return self._positions.take(best)[:, 0]
