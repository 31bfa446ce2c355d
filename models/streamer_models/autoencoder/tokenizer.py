"""Text to SentencePiece ids and back."""

from sentencepiece import SentencePieceProcessor

from streamer_models.text.lexicon import word_set
from streamer_models.text.per_token import PerToken

MAX_PIECES = 112
"""Training sees no more of a review than this, so encoding reads no more."""

SUMMARY_START = "<sum>"
"""The start piece that asks for an impersonal style. The published checkpoints lack it."""

_FIRST_PERSON = word_set("i im ive me my mine myself we us our ours ourselves")


class Tokenizer:
    def __init__(self, model: bytes) -> None:
        self.model = model
        self._pieces = SentencePieceProcessor(model_proto=model)
        self._split = PerToken[int](self._pieces.encode)
        self.pieces: list[str] = self._pieces.id_to_piece(list(range(len(self._pieces))))
        self.start: int = self._pieces.bos_id()
        self.end: int = self._pieces.eos_id()
        self.unknown: int = self._pieces.unk_id()
        self.summary_start = self.pieces.index(SUMMARY_START) if SUMMARY_START in self.pieces else self.start
        self.first_person = [
            n for n, piece in enumerate(self.pieces) if piece[0] == "▁" and piece[1:].lower() in _FIRST_PERSON
        ]

    def split(self, text: str) -> list[int]:
        """No piece spans a space, so each word is split on its own."""
        return self._split.of(text)

    def row(self, text: str) -> list[int]:
        """What the encoder reads of a cleaned review."""
        return [self.start, *self.split(text[: 6 * MAX_PIECES])[:MAX_PIECES], self.end]

    def join(self, ids: list[int]) -> str:
        text: str = self._pieces.decode(ids)
        return text
