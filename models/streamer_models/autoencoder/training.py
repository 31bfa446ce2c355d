"""Train an autoencoder on a platform's reviews, from scratch or from another model, and resume where it stopped."""

import hashlib
import pickle
from collections.abc import Generator, Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import nn

from streamer_models.autoencoder.examples import GROUP, Examples, train_tokenizer, usable_texts
from streamer_models.autoencoder.folder import Model, load_model, network_of, save_model, usable_device
from streamer_models.autoencoder.network import Network
from streamer_models.autoencoder.objective import loss, perplexity
from streamer_models.errors import ModelError

CHECKPOINT = "checkpoint.pt"
_FORMAT, _FEWEST_REVIEWS, _SAVE_EVERY, _IMPERSONAL_EVERY = 1, 2 * GROUP, 200, 4


@dataclass(frozen=True)
class Plan:
    """`start` names the model to fine-tune, with None for the bundled one. `pieces` and `width` size a new one."""

    steps: int
    batch: int = 64
    rate: float = 1e-3
    start: str | None = None
    scratch: bool = False
    pieces: int = 16_000
    width: int = 512
    seed: int = 0


class Training:
    """`reviews` are (entity, raw text) pairs. A checkpoint in `folder` is taken up, and must be of the same run."""

    def __init__(self, reviews: Iterable[tuple[str, str]], folder: Path, plan: Plan, device: str = "cpu") -> None:
        self._folder, self._plan, self.step = folder, plan, 0
        place = usable_device(device)
        if folder.exists() and not (folder / CHECKPOINT).exists() and (folder.is_file() or any(folder.iterdir())):
            raise ModelError(f"{folder} already holds something other than an unfinished run: choose a new folder")
        texts = usable_texts(reviews)
        self.reviews = len(texts)
        if len(texts) < _FEWEST_REVIEWS:
            raise ModelError(
                f"only {len(texts)} distinct English reviews are long enough: give {_FEWEST_REVIEWS} or more"
            )
        self._run = hashlib.sha256("\0".join([repr(plan), *texts]).encode()).hexdigest()
        held_out = {text: texts.pop(text) for text in list(texts)[:: max(GROUP, len(texts) // 256)]}
        torch.manual_seed(plan.seed)
        self._model = _new_model(list(texts), plan) if plan.scratch else load_model(plan.start)
        network, tokenizer = self._model.network.to(place).train(), self._model.tokenizer
        self._examples = Examples(texts, tokenizer)
        self._impersonal = Examples(
            texts if tokenizer.summary_start != tokenizer.start else {}, tokenizer, impersonal=True
        )
        tests = Examples(held_out, tokenizer)
        self._held_out = [tests.draw(2 * GROUP, np.random.default_rng(seed)) for seed in range(min(16, len(tests)))]
        counts = torch.from_numpy(self._examples.piece_counts(len(tokenizer.pieces))) + 5.0
        self._prior = (counts / counts.sum()).to(place)
        if plan.scratch:
            network.token_bias.data = self._prior.log() + 9
        self._optimizer = _optimizer(network)
        if (folder / CHECKPOINT).exists():
            self._resume()

    def perplexity(self) -> float:
        """On reviews that are kept out of training."""
        return perplexity(self._model.network, self._held_out)

    def run(self) -> Generator[float, None, None]:
        """Yields each step's loss. Closing it early saves a checkpoint, and reaching the end removes it."""
        self._save()
        try:
            while self.step < self._plan.steps:
                value = self._learn()
                self.step += 1
                if self.step % _SAVE_EVERY == 0:
                    self._save()
                yield value
        except (GeneratorExit, KeyboardInterrupt):
            self._save()
            raise
        save_model(self._model, self._folder)
        (self._folder / CHECKPOINT).unlink()

    def _learn(self) -> float:
        plan, network, done = self._plan, self._model.network, self.step / self._plan.steps
        # Seeding each step makes a resumed run the same as an unbroken one.
        random = np.random.default_rng([plan.seed, self.step])
        torch.manual_seed(int(random.integers(1 << 62)))
        impersonal = len(self._impersonal) >= GROUP and self.step % _IMPERSONAL_EVERY == _IMPERSONAL_EVERY - 1
        batch = (self._impersonal if impersonal else self._examples).draw(plan.batch, random)
        warm_up = (self.step + 1) / min(200, plan.steps / 10)
        self._optimizer.param_groups[0]["lr"] = plan.rate * min(warm_up, 1, 2 * (1 - done))
        kl_weight = min(1.0, max(0.01, (done - 0.08) / 0.17)) if plan.scratch else 1.0
        value = loss(network, batch, self._prior, kl_weight)
        if not value.isfinite():
            raise ModelError(f"training diverged at step {self.step}: start again in a new folder with a lower --rate")
        self._optimizer.zero_grad()
        value.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        self._optimizer.step()
        return value.item()

    def _save(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        state = {"network": self._model.network.state_dict(), "optimizer": self._optimizer.state_dict()}
        partial = self._folder / f"{CHECKPOINT}.partial"
        torch.save({"format": _FORMAT, "run": self._run, "step": self.step, **state}, partial)
        partial.replace(self._folder / CHECKPOINT)
        save_model(self._model, self._folder)

    def _resume(self) -> None:
        path = self._folder / CHECKPOINT
        try:
            saved = torch.load(path, map_location="cpu", weights_only=True)
        except (pickle.UnpicklingError, RuntimeError, EOFError) as error:
            raise ModelError(f"{path} is damaged: train into a new folder, with --from {self._folder}") from error
        if saved.get("format") != _FORMAT or saved["run"] != self._run:
            raise ModelError(
                f"{path} is from other reviews, settings or code: repeat its command, or choose a new folder"
            )
        # Its own shape, which need not be the one that a new run would start from.
        self._model = Model(network_of(saved["network"]).to(self._prior.device).train(), self._model.tokenizer)
        self._optimizer = _optimizer(self._model.network)
        self._optimizer.load_state_dict(saved["optimizer"])
        self.step = saved["step"]


def _optimizer(network: Network) -> torch.optim.AdamW:
    return torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), weight_decay=0.02, fused=True)


def _new_model(texts: list[str], plan: Plan) -> Model:
    tokenizer = train_tokenizer(texts, plan.pieces)
    half = plan.width // 2
    # The encoder is half as wide as the paper's, since it runs on every review that arrives.
    network = Network(len(tokenizer.pieces), half, half // 2, 2 * half, 2 * half)
    nn.init.normal_(network.embedding.weight, std=0.15)
    nn.init.constant_(network.to_posterior.bias[2 * half :], -4.0)  # little noise at first, so the latent gets used
    return Model(network, tokenizer)
