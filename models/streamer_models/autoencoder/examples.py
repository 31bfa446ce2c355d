"""Reviews as training examples, drawn in groups of one entity so that the decoder learns to read mixed latents."""

import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import sentencepiece

from streamer_models.autoencoder.tokenizer import MAX_PIECES, SUMMARY_START, Tokenizer
from streamer_models.errors import ModelError
from streamer_models.text.cleaning import clean
from streamer_models.text.language import is_english
from streamer_models.text.sentences import split_sentences

GROUP = 8
_FEWEST_WORDS, _TOKENIZER_SAMPLE = 6, 200_000
_PERSONAL = re.compile(r"\b(?:i|my|me|we|our|us|he|she|his|her|him|thanks?|today|stars?|reviews?)\b|[()\"?:;\d]", re.I)


@dataclass(frozen=True, slots=True)
class Batch:
    """Rows of ids with their start and end. Each run of GROUP rows belongs together where `entities` agree."""

    sources: list[list[int]]
    targets: list[list[int]]
    entities: list[int]


def usable_texts(reviews: Iterable[tuple[str, str]]) -> dict[str, str]:
    """From (entity, raw text) pairs, each distinct English text, cut to about what is read of it, with its entity."""
    texts: dict[str, str] = {}
    for entity, raw in reviews:
        text = clean(raw)[: 6 * MAX_PIECES]
        if text.count(" ") >= _FEWEST_WORDS - 1 and is_english(text):
            texts.setdefault(text, entity)
    return texts


def train_tokenizer(texts: Sequence[str], pieces: int) -> Tokenizer:
    model = io.BytesIO()
    try:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(texts[:: len(texts) // _TOKENIZER_SAMPLE + 1]),
            model_writer=model,
            model_type="bpe",
            vocab_size=pieces,
            hard_vocab_limit=False,
            byte_fallback=True,
            pad_id=0,
            unk_id=1,
            bos_id=2,
            eos_id=3,
            control_symbols=[SUMMARY_START],
            minloglevel=2,
        )
    except RuntimeError as error:
        raise ModelError(f"{pieces} pieces are too few for these reviews' characters: raise --pieces") from error
    return Tokenizer(model.getvalue())


class Examples:
    """Each review is its own target. With `impersonal`, its impersonal sentences are, where it has two or more."""

    def __init__(self, texts: dict[str, str], tokenizer: Tokenizer, impersonal: bool = False) -> None:
        numbers: dict[str, int] = {}
        self._rows = []
        for text, entity in texts.items():
            source = target = np.array(tokenizer.row(text), np.int32)
            if impersonal:
                kept = [
                    each
                    for each in split_sentences(text)
                    if each[0].isupper() and each[-1] == "." and not _PERSONAL.search(each)
                ]
                if len(kept) < 2:
                    continue
                target = np.array([tokenizer.summary_start, *tokenizer.row(" ".join(kept))[1:]], np.int32)
            self._rows.append((numbers.setdefault(entity, len(numbers)), source, target))
        self._rows.sort(key=lambda row: (row[0], len(row[2])))
        self._by_length = np.argsort([len(target) for _, _, target in self._rows], kind="stable")

    def __len__(self) -> int:
        return len(self._rows)

    def piece_counts(self, vocabulary: int) -> np.ndarray:
        return np.bincount(np.concatenate([target for _, _, target in self._rows]), minlength=vocabulary)

    def draw(self, size: int, random: np.random.Generator) -> Batch:
        """Groups of like length, so that little of a batch is padding."""
        band = max(1, len(self) // 30)
        leaders = self._by_length[
            (random.integers(len(self)) + random.integers(band, size=max(1, size // GROUP))) % len(self)
        ]
        rows = [self._rows[(leader + step) % len(self)] for leader in leaders for step in range(GROUP)]
        return Batch([row[1].tolist() for row in rows], [row[2].tolist() for row in rows], [row[0] for row in rows])
