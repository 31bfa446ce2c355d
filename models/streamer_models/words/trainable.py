"""The float form of `ClauseNetwork`, for training."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from streamer_models.words.layout import PAD, REACH
from streamer_models.words.network import TAPS
from streamer_models.words.stored import Arrays

_CEILING = 6.0  # of an activation, so that one byte holds it


class Network(nn.Module):
    """`start` is the embedding to start from. A `width` of up to 160 keeps the whole-number sums exact."""

    def __init__(self, start: Tensor, width: int, outputs: int = 1) -> None:
        super().__init__()
        self.embedding = nn.Embedding.from_pretrained(start, freeze=False, padding_idx=PAD)
        inputs = {"first": start.shape[1], "second": width}
        self.layers = nn.ModuleDict({name: nn.Linear(len(taps) * inputs[name], width) for name, taps in TAPS.items()})
        self.output = nn.Linear(width, outputs, bias=False)

    def forward(self, ids: Tensor, clause_of: Tensor) -> Tensor:
        hidden = self.embedding(ids)
        for name, layer in self.layers.items():
            padded = functional.pad(hidden, (0, 0, REACH, REACH))
            hidden = layer(torch.cat([padded[REACH + tap :][: len(ids)] for tap in TAPS[name]], dim=1))
            hidden = functional.relu6(hidden) * (ids != PAD)[:, None]
        pooled = torch.segment_reduce(hidden, "max", lengths=torch.bincount(clause_of))
        scores: Tensor = self.output(pooled).squeeze(1)
        return scores

    @torch.no_grad()
    def in_whole_numbers(self) -> Arrays:
        def quantise(name: str, weight: Tensor) -> float:
            step = float(weight.abs().max()) / 127
            arrays[name] = (weight / step).round().to(torch.int8).numpy()
            return step

        arrays: Arrays = {}
        unit = quantise("embedding", self.embedding.weight)
        for name in self.layers:
            unit *= quantise(name, self.get_parameter(f"layers.{name}.weight").T)
            arrays[f"{name}_bias"] = (self.get_parameter(f"layers.{name}.bias") / unit).round().to(torch.int32).numpy()
            arrays[f"{name}_scale"] = np.array([unit * 255 / _CEILING], np.float32)
            unit = _CEILING / 255
        unit *= quantise("output", self.output.weight.T.squeeze(1))
        return arrays | {"output_scale": np.array([unit], np.float32)}
