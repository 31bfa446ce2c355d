"""Arithmetic whose result for a row does not depend on the other rows, the batch size or the thread count.

A float matrix product rounds differently with its shape, which would make a summary depend on what shared its batch.
Here every sum is a sum of integers, and everything else is one correctly rounded operation per element. The exception
is tanh, for which torch runs one vector routine on every element; sigmoid has a separate scalar tail, and is not used.
"""

import torch
from torch import Tensor

LIMIT = 127
_EXACT_TERMS = 1024  # so many products of int8 values still sum exactly in float32


def quantise_rows(values: Tensor) -> tuple[Tensor, Tensor]:
    """int8 [rows, n] and a scale [rows] whose product is close to `values`."""
    scale = values.abs().amax(-1).clamp(min=1e-12) / LIMIT
    return (values / scale[..., None]).round().to(torch.int8), scale


def product(left: Tensor, right: Tensor) -> Tensor:
    """The exact product of two int8 matrices, as float32."""
    if left.is_cpu and has_int8_kernel():
        return torch._int_mm(left, right).float()
    if left.shape[1] > _EXACT_TERMS:
        return (left.double() @ right.double()).float()
    return left.float() @ right.float()


def has_int8_kernel() -> bool:
    """Without VNNI, torch's int8 product is a slow loop, and the same integers go faster as floats."""
    return _VNNI


_VNNI = bool(torch.cpu._is_vnni_supported()) and torch.backends.mkldnn.is_available()


class Linear:
    """An int8 layer. It takes int8 inputs that stand for `input * unit`."""

    def __init__(self, weight: Tensor, unit: float = 1.0) -> None:
        rows, scale = quantise_rows(weight.detach())
        self._columns = rows.T.contiguous() if rows.is_cpu and has_int8_kernel() else rows.T.float()
        self._scale = scale * unit

    def __call__(self, inputs: Tensor) -> Tensor:
        return product(inputs, self._columns).mul_(self._scale)

    def of_floats(self, inputs: Tensor) -> Tensor:
        integers, scale = quantise_rows(inputs)
        return self(integers).mul_(scale[:, None])


def for_tanh(gates: Tensor) -> Tensor:
    """Reorder an LSTM's gate rows to input, forget, output, cell, and halve the first three.

    One tanh then serves all four gates, since sigmoid(x) = (1 + tanh(x / 2)) / 2.
    """
    enter, forget, cell, leave = gates.detach().chunk(4)
    return torch.cat([enter / 2, forget / 2, leave / 2, cell])


_ONE, _HALF, _HALF_LIMIT = torch.tensor(1.0), torch.tensor(0.5), torch.tensor(LIMIT / 2)


def advance(gates: Tensor, cell: Tensor) -> Tensor:
    """One LSTM step. Updates `cell`, overwrites `gates`, and returns the hidden state times LIMIT, rounded."""
    enter, forget, leave, candidate = gates.tanh_().chunk(4, dim=-1)
    gates[..., : 3 * cell.shape[-1]].add_(_ONE)
    cell.mul_(forget).add_(candidate.mul_(enter)).mul_(_HALF)
    return cell.tanh().mul_(leave).mul_(_HALF_LIMIT).round_()
