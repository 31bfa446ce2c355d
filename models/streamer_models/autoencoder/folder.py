"""Model folders: our own layout, and that of the published megagonlabs/bimeanvae-* checkpoints."""

import hashlib
import json
import pickle
import re
from dataclasses import dataclass
from pathlib import Path

import safetensors.torch
import torch
from torch import Tensor

from streamer_models.autoencoder.network import Network
from streamer_models.autoencoder.tokenizer import Tokenizer
from streamer_models.errors import ModelError

BUNDLED = Path(__file__).parents[1] / "bundled"
FORMAT = 1
_CONFIG, _WEIGHTS, _TOKENIZER = "config.json", "weights.safetensors", "tokenizer.model"
_PUBLISHED_WEIGHTS, _PUBLISHED_TOKENIZER = "pytorch_model.bin", "spm.model"
_PUBLISHED_NAMES = {
    r"embed\.weight": "embedding.weight",
    r"encoder\.(\w+_l0)": r"read_forward.\1",
    r"encoder\.(\w+_l0)_reverse": r"read_backward.\1",
    r"proj_z\.(\w+)": r"to_posterior.\1",
    r"proj_dec\.0\.(\w+)": r"to_state.\1",
    r"decoder\.(\w+)": r"writer.\1_l0",
    r"output_layer\.0\.(\w+)": r"to_embedding.\1",
    r"output_layer\.1\.bias": "token_bias",
}


@dataclass(frozen=True)
class Model:
    network: Network
    tokenizer: Tokenizer

    def digest(self) -> str:
        """Names the weights and the tokenizer, whichever layout they came from."""
        digest = hashlib.sha256(self.tokenizer.model)
        for name, weight in sorted(self.network.state_dict().items()):
            if not name.startswith("to_bag"):
                digest.update(weight.cpu().contiguous().numpy().data)
        return digest.hexdigest()


def load_model(name: str | None = None) -> Model:
    """`name` is a folder, a Hugging Face id, or None for the bundled model."""
    folder = BUNDLED if name is None else _locate(name)
    try:
        if (folder / _PUBLISHED_WEIGHTS).exists():
            weights, tokenizer = _published_weights(folder / _PUBLISHED_WEIGHTS), folder / _PUBLISHED_TOKENIZER
        else:
            if (found := json.loads((folder / _CONFIG).read_bytes())["format"]) != FORMAT:
                raise ModelError(
                    f"{folder} has model format {found}, and this Streamer reads {FORMAT}: upgrade Streamer"
                )
            weights, tokenizer = safetensors.torch.load_file(folder / _WEIGHTS), folder / _TOKENIZER
        model = Model(network_of(weights), Tokenizer(tokenizer.read_bytes()))
    except (OSError, ValueError, LookupError, TypeError, RuntimeError, safetensors.SafetensorError) as error:
        cause = f"{type(error).__name__}: {' '.join(str(error).split())[:160]}"
        raise ModelError(
            f"{folder} is not a usable model ({cause}): give a folder written by `streamer train autoencoder`, "
            "or a BiMeanVAE checkpoint"
        ) from error
    pieces, rows = len(model.tokenizer.pieces), len(model.network.token_bias)
    if pieces != rows:
        raise ModelError(f"{folder} has {pieces} pieces but weights for {rows}: use the tokenizer it was trained with")
    return model


def save_model(model: Model, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    weights = {name: weight.detach().to("cpu", torch.float16) for name, weight in model.network.state_dict().items()}
    partial = folder / f"{_WEIGHTS}.partial"
    partial.write_bytes(safetensors.torch.save(weights))
    partial.replace(folder / _WEIGHTS)
    (folder / _TOKENIZER).write_bytes(model.tokenizer.model)
    (folder / _CONFIG).write_text(json.dumps({"format": FORMAT}) + "\n")


def _locate(name: str) -> Path:
    if Path(name).is_dir():
        return Path(name)
    if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", name) or Path(name).parent.is_dir():
        raise ModelError(f"there is no model folder {name}: give a folder, or a Hugging Face id such as owner/name")
    import huggingface_hub  # slow to import, and seldom needed

    files = [_CONFIG, _WEIGHTS, _TOKENIZER, _PUBLISHED_WEIGHTS, _PUBLISHED_TOKENIZER]
    try:
        return Path(huggingface_hub.snapshot_download(name, allow_patterns=files))
    except (OSError, ValueError) as error:
        raise ModelError(
            f"{name} is not a folder, and Hugging Face did not serve it ({type(error).__name__}): check the name"
        ) from error


def _published_weights(path: Path) -> dict[str, Tensor]:
    try:
        theirs = torch.load(path, map_location="cpu", weights_only=True)
    except (pickle.UnpicklingError, EOFError) as error:
        raise ModelError(
            f"{path} is not a plain set of weights, so it was not loaded: export its state_dict"
        ) from error
    if "encoder.weight_ih_l1" in theirs:
        raise ModelError(f"{path} has an encoder of several layers: only one-layer BiMeanVAE checkpoints are read")
    weights = {
        match.expand(ours): theirs[name]
        for name in theirs
        for pattern, ours in _PUBLISHED_NAMES.items()
        if (match := re.fullmatch(pattern, name))
    }
    embedding, latent = weights["embedding.weight"].shape[1], weights["to_state.weight"].shape[1]
    return weights | {"to_bag.weight": torch.zeros(embedding, latent), "to_bag.bias": torch.zeros(embedding)}


def network_of(weights: dict[str, Tensor]) -> Network:
    vocabulary, embedding = weights["embedding.weight"].shape
    state, latent = weights["to_state.weight"].shape
    if not all(weight.isfinite().all() for weight in weights.values()):
        raise ValueError("some weights are not finite")
    network = Network(vocabulary, embedding, weights["to_posterior.weight"].shape[1] // 2, state // 2, latent)
    network.load_state_dict(weights)
    return network.eval()


def usable_device(name: str) -> torch.device:
    gpus = [f"cuda:{number}" for number in range(torch.cuda.device_count())] if name != "cpu" else []
    if name != "cpu" and (name if ":" in name else f"{name}:0") not in gpus:
        raise ModelError(f"device {name!r} is not available: use cpu, or cuda on a machine with a GPU")
    return torch.device(name)
