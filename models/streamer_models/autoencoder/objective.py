"""What training minimises: a VAE's loss with free bits, on latents that are often the mean of an entity's reviews."""

import torch
from torch import Tensor
from torch.nn import functional

from streamer_models.autoencoder.examples import GROUP, Batch
from streamer_models.autoencoder.network import Network, padded

_FREE_BITS, _BAG_WEIGHT, _NEGATIVES = 0.25, 0.2, 512
_MIXED_SHARE, _MOST_MIXED = 0.4, 5
_OUTSIDE = -1


def loss(network: Network, batch: Batch, prior: Tensor, kl_weight: float) -> Tensor:
    """Per piece. `prior` is each piece's share of the corpus."""
    mean, log_variance = network.posterior(batch.sources)
    divergence = 0.5 * (mean**2 + log_variance.exp() - 1 - log_variance).mean(0)
    latents = mean + torch.randn_like(mean) * (0.5 * log_variance).exp()
    latents = (_mixing(batch.entities).to(latents) @ latents.view(-1, GROUP, latents.shape[1])).flatten(0, 1)
    predicted, wanted, rows = _predict(network, batch, latents)
    table: Tensor = network.embedding.weight
    bias: Tensor = network.token_bias
    if latents.is_cpu:  # a sampled softmax, corrected by each piece's chance of being drawn
        pieces, places = torch.cat([wanted, prior.multinomial(_NEGATIVES, replacement=True)]).unique(
            return_inverse=True
        )
        chance = -torch.expm1(-prior[pieces] * (len(wanted) + _NEGATIVES))
        table, bias, wanted = table[pieces], bias[pieces] - chance.log(), places[: len(wanted)]
    writing = functional.cross_entropy(functional.linear(predicted, table, bias), wanted)
    # Asking the latent for the bag of words keeps the decoder from learning to ignore it.
    bag = functional.linear(network.to_bag(latents), table, bias).log_softmax(-1)[rows, wanted].mean()
    return writing - _BAG_WEIGHT * bag + kl_weight * divergence.clamp(min=_FREE_BITS).sum() * len(latents) / len(wanted)


@torch.no_grad()
def perplexity(network: Network, batches: list[Batch]) -> float:
    """Of each review given its own latent, over the whole vocabulary."""
    losses = []
    for batch in batches:
        predicted, wanted, _ = _predict(network, batch, network.posterior(batch.sources)[0])
        losses.append(functional.cross_entropy(network.logits(predicted), wanted, reduction="none"))
    return float(torch.cat(losses).mean().exp())


def _predict(network: Network, batch: Batch, latents: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """For every piece but the starts: the predicted embedding, the piece, and its row."""
    targets = padded(batch.targets, _OUTSIDE).to(latents.device)
    predicted, _ = network.write(targets[:, :-1].clamp(min=0), latents, network.first_state(latents))
    inside = targets[:, 1:] != _OUTSIDE
    return predicted[inside], targets[:, 1:][inside], inside.nonzero()[:, 0]


def _mixing(entities: list[int]) -> Tensor:
    """[groups, GROUP, GROUP]: each row averages a review with some others of its entity, or is that review alone."""
    grouped = torch.tensor(entities).view(-1, GROUP, 1)
    strangers = grouped != grouped.transpose(1, 2)
    ranks = (torch.rand(strangers.shape) - torch.eye(GROUP) + 2 * strangers).argsort(-1).argsort(-1)
    members = 1 + (torch.rand(grouped.shape) < _MIXED_SHARE) * torch.randint(1, _MOST_MIXED, grouped.shape)
    chosen = (ranks < members) & ~strangers
    return chosen / chosen.sum(-1, keepdim=True)
