"""REFRESH (Narayan, Cohen and Lapata, NAACL 2018): rank sentences with a network trained on a ROUGE reward."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from streamer_models.errors import ModelError
from streamer_models.extractive.candidates import Pool
from streamer_models.words.layout import PAD, lay_out
from streamer_models.words.stored import read_arrays, write_arrays

EMBEDDING = 32
BUNDLED = Path(__file__).with_name("refresh.safetensors")
_WIDTHS, _CHANNELS, _STATE, _CUES = (1, 3, 5), 24, 48, 8
_GAIN, _PERSONAL = 10.0, 0.7
_FORM = "REFRESH weights 1"
_REMEDY = "Write them with `streamer train refresh`."


class Document(NamedTuple):
    ids: Tensor  # [words], laid out end to end
    lengths: Tensor  # [sentences], with padding
    cues: Tensor  # [sentences, _CUES]


def as_document(pool: Pool, index: Mapping[str, int]) -> Document:
    """News puts what matters first; reviews repeat it. The cues tell the network what the other reviews repeat."""
    ids, starts = lay_out([candidate.line.words for candidate in pool.candidates], index)
    others = max(pool.reviews - 1, 1)
    cues = []
    for line, _, echo in pool.candidates:
        shares = [(pool.spread[term] - 1) / others for term in sorted(line.terms)] or [0]
        content = [(pool.spread[term] - 1) / others for term in sorted(line.content)] or [0]
        unique = sum(share < 0.1 for share in shares) / len(shares)
        cues.append(
            [
                4 * echo,
                max(content),
                sum(content),
                3 * sum(shares) / line.length,
                2 * unique,
                line.length / 15,
                line.place,
                line.tone / 3,
            ]
        )
    return Document(torch.tensor(ids), torch.from_numpy(np.diff([*starts, len(ids)])), torch.tensor(cues) - 0.5)


class Network(nn.Module):
    def __init__(self, vocabulary: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(vocabulary, EMBEDDING, padding_idx=PAD)
        self.filters = nn.ModuleList(nn.Conv1d(EMBEDDING, _CHANNELS, width, padding="same") for width in _WIDTHS)
        sentence = len(_WIDTHS) * _CHANNELS + _CUES
        self.document = nn.LSTM(sentence, _STATE)
        self.extractor = nn.LSTM(sentence, _STATE)
        self.score = nn.Linear(_STATE + _CUES, 1)

    def forward(self, documents: Sequence[Document]) -> Tensor:
        """The log-odds that each sentence belongs in its document's summary, end to end."""
        ids, lengths, cues = (torch.cat(part) for part in zip(*documents, strict=True))
        embedded = self.embedding(ids).T
        found = torch.cat([each(embedded) for each in self.filters]).T.relu() * (ids != PAD)[:, None]
        cues = cues.to(found.dtype)
        sizes = [len(document.lengths) for document in documents]
        sentences = torch.cat([torch.segment_reduce(found, "max", lengths=lengths), cues], dim=1).split(sizes)
        # Padding first and then reversing leaves every document ending on its own first sentence.
        _, state = self.document(pad_sequence(list(sentences)).flip(0))
        read, _ = self.extractor(pad_sequence(list(sentences)), state)
        read = torch.cat([read[:size, at] for at, size in enumerate(sizes)])
        scores: Tensor = self.score(torch.cat([read, cues], dim=1))[:, 0]
        return scores


class Refresh:
    def __init__(self, vocabulary: Sequence[str], network: Network) -> None:
        self._vocabulary, self._network = vocabulary, network.double().eval()
        self._index = {word: at for at, word in enumerate(vocabulary)}

    @staticmethod
    def load(path: Path) -> "Refresh":
        vocabulary, arrays = read_arrays(path, _FORM, _REMEDY)
        network = Network(len(vocabulary))
        try:
            network.load_state_dict({name: torch.tensor(array) for name, array in arrays.items()})
        except RuntimeError as error:
            raise ModelError(f"The REFRESH weights {path} are damaged. {_REMEDY}") from error
        return Refresh(vocabulary, network)

    def save(self, path: Path) -> None:
        weights = {name: weight.half().numpy() for name, weight in self._network.state_dict().items()}
        write_arrays(path, _FORM, self._vocabulary, weights)

    @torch.inference_mode()
    def rank(self, pool: Pool, words: int) -> list[int]:
        # A window is scored alone and in float64, and rounding drops the last bits, which the thread count can move.
        scores = self._network([as_document(pool, self._index)]).round(decimals=5)
        lines = [candidate.line for candidate in pool.candidates]
        merit = {at: score - _PERSONAL * lines[at].personal for at, score in enumerate(scores.tolist())}
        # The network scores each sentence alone, and eight reviews say one thing eight times. So the leaders are
        # taken one by one, each with credit for the common words that those before it lack.
        order: list[int] = []
        covered: set[str] = set()
        while merit and len(order) < words // 4:
            order.append(max(merit, key=lambda at: merit[at] + _GAIN * pool.gain(lines[at], covered)))
            covered |= lines[order[-1]].terms
            del merit[order[-1]]
        return order + sorted(merit, key=lambda at: -merit[at])
