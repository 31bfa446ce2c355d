"""Arithmetic whose result for a row does not depend on the other rows, the batch size or the thread count.

A float matrix product rounds differently with its shape, which would make a summary depend on what shared its batch.
Here every sum is a sum of integers, and everything else is one correctly rounded operation per element. The exception
is tanh, which runs one vector routine on every element; sigmoid has a separate scalar tail, and is not used.
"""

import numpy as np
import torch
from torch import Tensor

LIMIT = 127
BLOCK = 512
"""Tables are built so many rows at a time, since the memory that a larger product takes is not given back."""
_EXACT_TERMS = 1024  # so many products of int8 values still sum exactly in float32

INT8_KERNEL = bool(torch.cpu._is_vnni_supported()) and torch.backends.mkldnn.is_available()
"""Without VNNI, torch's int8 product is a slow loop, and the same integers go faster as floats."""


def quantise_rows(values: Tensor) -> tuple[Tensor, Tensor]:
    """int8 [rows, n] and a scale [rows] whose product is close to `values`."""
    scale = values.abs().amax(-1).clamp(min=1e-12) / LIMIT
    return (values / scale[..., None]).round().to(torch.int8), scale


def product(left: Tensor, right: Tensor) -> Tensor:
    """The exact product of two int8 matrices, as float32."""
    if left.is_cpu and INT8_KERNEL:
        sums = torch._int_mm(left, right)
        return sums.view(torch.float).copy_(sums)  # in place, which keeps a large product in the cache
    if left.shape[1] > _EXACT_TERMS:
        return (left.double() @ right.double()).float()
    return left.float() @ right.float()


def _as_columns(rows: Tensor) -> Tensor:
    return rows.T.contiguous() if rows.is_cpu and INT8_KERNEL else rows.T.float()


class Linear:
    """A layer with int8 weights, which rounds each row of its input to int8 on that row's own scale."""

    def __init__(self, weight: Tensor) -> None:
        rows, self._scale = quantise_rows(weight.detach())
        self._columns = _as_columns(rows)

    def __call__(self, inputs: Tensor) -> Tensor:
        integers, scale = quantise_rows(inputs)
        return product(integers, self._columns).mul_(self._scale).mul_(scale[:, None])


class Recurrent:
    """An LSTM's weights on its hidden state, which lies in [-1, 1] and so comes as int8 on a fixed scale."""

    def __init__(self, weight: Tensor) -> None:
        # With scales that are powers of two the scaling is exact, so fusing it with the addition changes nothing.
        self._scale = (weight.detach().abs().amax(1).clamp(min=1e-12) / LIMIT**2).log2().ceil().exp2()
        self._columns = _as_columns((weight.detach() / LIMIT / self._scale[:, None]).round().to(torch.int8))

    def add_to(self, gates: Tensor, hidden: Tensor) -> Tensor:
        return gates.addcmul_(product(hidden, self._columns), self._scale)


def for_tanh(gates: Tensor) -> Tensor:
    """Reorder an LSTM's gate rows to input, forget, output, cell, and halve the first three.

    One tanh then serves all four gates, since sigmoid(x) = (1 + tanh(x / 2)) / 2.
    """
    enter, forget, cell, leave = gates.detach().chunk(4)
    return torch.cat([enter / 2, forget / 2, leave / 2, cell])


def tanh_(values: Tensor) -> Tensor:
    """In place. torch's own is MKL's, which takes ten times as long as numpy's on AMD processors."""
    if not values.is_cpu:
        return values.tanh_()
    array = values.numpy()
    np.tanh(array, out=array)
    return values


_ONE, _HALF, _HALF_LIMIT = torch.tensor(1.0), torch.tensor(0.5), torch.tensor(LIMIT / 2)


def advance(gates: Tensor, cell: Tensor) -> Tensor:
    """One LSTM step. Updates `cell`, overwrites `gates`, and returns the hidden state times LIMIT, rounded."""
    enter, forget, leave, candidate = tanh_(gates).chunk(4, dim=-1)
    gates[..., : 3 * cell.shape[-1]].add_(_ONE)
    cell.mul_(forget).add_(candidate.mul_(enter)).mul_(_HALF)
    return tanh_(cell.clone()).mul_(leave).mul_(_HALF_LIMIT).round_()
