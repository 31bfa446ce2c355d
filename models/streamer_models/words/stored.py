"""Arrays with a vocabulary in one safetensors file, marked with what they are and a format version."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load, save

from streamer_models.errors import ModelError

Arrays = dict[str, NDArray[Any]]


def write_arrays(path: Path, form: str, vocabulary: Sequence[str], arrays: Mapping[str, NDArray[Any]]) -> None:
    header = np.frombuffer("\n".join([form, *vocabulary]).encode(), np.uint8)
    content = save({"header": header, **{name: np.ascontiguousarray(array) for name, array in arrays.items()}})
    try:
        path.write_bytes(content)
    except OSError as error:
        raise ModelError(f"Cannot write {path}: {error.strerror}. Choose another path.") from error


def read_arrays(path: Path, form: str, remedy: str) -> tuple[list[str], Arrays]:
    try:
        arrays = load(path.read_bytes())
        found, *vocabulary = arrays.pop("header").tobytes().decode().split("\n")
    except OSError as error:
        raise ModelError(f"Cannot read {path}: {error.strerror}. {remedy}") from error
    except (SafetensorError, KeyError, UnicodeDecodeError) as error:
        raise ModelError(f"{path} is not in the format '{form}'. {remedy}") from error
    if found != form:
        raise ModelError(f"{path} is in the format '{found[:40]}', and this release reads '{form}'. {remedy}")
    return vocabulary, arrays
