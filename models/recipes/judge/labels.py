"""Labels that a model gave by guide.md. The clauses are public reviewers' words, so only their hashes are kept."""

import lzma
import zlib
from hashlib import blake2b
from pathlib import Path

from torch.nn import functional

PATH = Path(__file__).with_name("labels.txt.xz")
TEACHER = "FacebookAI/roberta-base"
# Refused; then praise, a complaint, neither. A refused clause has no side.
TARGETS = {
    "x": (1.0, 0, 0, 0),
    **{letter: (0.0, *(letter == side for side in "PNF")) for letter in "PNF"},
    **{letter: (0.35, *(letter == side for side in "pnf")) for letter in "pnf"},
}


def key_of(domain, wording):
    return blake2b(f"{domain}\t{wording}".encode(), digest_size=5).hexdigest()


def read_clauses(path):
    """Each clause's domain, count, wording, and label or None."""
    labels = {line[:-1]: line[-1] for line in lzma.decompress(PATH.read_bytes()).decode().split()}
    rows = (line.split("\t") for line in Path(path).read_text().splitlines())
    return [(domain, int(count), wording, labels.get(key_of(domain, wording))) for domain, count, wording in rows]


def is_held_out(wording):
    return zlib.crc32(wording.encode()) % 20 == 0


def report(name, doubts, sides, labels):
    """`sides` are 0, 1 or 2, in the order of TARGETS."""
    refused = [label == "x" for _, label in sorted(zip(doubts, labels, strict=True))]
    ranks = sum(rank for rank, each in enumerate(refused) if each) - sum(range(sum(refused)))
    shares = {share: refused[: int(share * len(refused))] for share in (0.1, 0.25, 0.5, 1)}
    right = ["pnf"[side] == label.lower() for side, label in zip(sides, labels, strict=True) if label != "x"]
    print(
        f"{name}: {len(labels)} clauses, AUC {ranks / sum(refused) / refused.count(False):.3f},",
        *(f"{sum(own) / len(own):.1%} refused of the best {share:.0%}," for share, own in shares.items()),
        f"side right {sum(right) / len(right):.1%}",
        flush=True,
    )


def loss_of(logits, targets):
    refusal = functional.binary_cross_entropy_with_logits(logits[:, 0], targets[:, 0], reduction="none")
    return refusal - 0.4 * (targets[:, 1:] * logits[:, 1:].log_softmax(1)).sum(1)
