"""Ids, texts, ratings and flags as exports write them. Each raises ValueError, and never quotes the value."""

import math
import re
import unicodedata
from decimal import Decimal
from uuid import UUID

from streamer.mapping.names import CONS, PROS, plain

_MISSING = frozenset({"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NaT", "null", "NULL", "None", "<NA>", "\\N"})
_ROUNDED = re.compile(r"\d\.\d+E\+\d\d")
_WHOLE = re.compile(r"(-?\d+)\.0")
_NUMBER = r"\d{1,3}(?:[.,]\d+)?(?:e[+-]?\d{1,2})?"
_RATING = re.compile(rf"(?:rated )?({_NUMBER}) ?(?:stars? ?)?(?:(?:/|out of|of) ?({_NUMBER}))? ?(?:stars?|bubbles|★)?")
_STARS = re.compile("([★⭐]{1,5})☆{0,4}")
_WORDS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
_STAR_TITLE = re.compile(rf"(?:{'|'.join(_WORDS)}) stars?", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[-*+•·]+|\d{1,2}[.)] )\s*")
_NOTHING = re.compile(
    r"(?:none|nothing|n/?a|nil|no (?:pros|cons|positives?|negatives?|complaints))"
    r"(?: (?:so far|yet|really|at all|to report|(?:that )?i can think of))?\W*",
    re.IGNORECASE,
)
_FLAGS = dict.fromkeys(["true", "t", "yes", "y", "1"], True) | dict.fromkeys(["false", "f", "no", "n", "0"], False)


def present(value: object) -> object:
    """None for the ways in which R, pandas, SQL and spreadsheets write an empty cell."""
    if isinstance(value, str):
        return None if (value := value.strip()) in _MISSING else value
    return None if isinstance(value, float) and math.isnan(value) else value


def as_id(value: object) -> str:
    if isinstance(value, float | Decimal) and abs(float(value)) < 2**53 and value == int(value):
        return str(int(value))  # a column of integers with a gap becomes floats
    if isinstance(value, float) or (isinstance(value, str) and _ROUNDED.fullmatch(value)):
        raise ValueError("is a rounded number: export ids as text")
    if isinstance(value, bool) or not isinstance(value, str | int | UUID | Decimal):
        raise ValueError("must be a string or an integer")
    return whole[1] if (whole := _WHOLE.fullmatch(str(value))) else str(value)


def as_text(value: object, column: str = "") -> str:
    """Each line of a pros or cons column is labelled, since "Pay" alone does not say which it is."""
    if isinstance(value, list) and all(isinstance(line, str) for line in value):
        value = "\n".join(value)
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise ValueError("must be text")
    name, text = plain(column), str(value).replace("\xa0", " ")
    if name not in PROS and name not in CONS:
        return text
    lines = (_BULLET.sub("", line.strip()) for line in text.splitlines())
    label = "Pros" if name in PROS else "Cons"
    return "\n".join(f"{label}: {line}" for line in lines if line and not _NOTHING.fullmatch(line))


def as_title(value: object) -> str | None:
    """Amazon titles an untitled review "Five Stars"."""
    title = as_text(value)
    return None if _STAR_TITLE.fullmatch(title) else title


def as_flag(value: object) -> bool | None:
    return _FLAGS.get(str(value).lower().removesuffix(".0"))


def as_score(value: object) -> tuple[float, float | None]:
    """The number, and the top of its scale where the value names one."""
    if isinstance(value, int | float | Decimal) and not isinstance(value, bool):
        return float(value), None
    if isinstance(value, str) and len(value) < 60:
        first, *rest = unicodedata.normalize("NFKC", value).lower().replace("\ufe0f", "").split() or [""]
        if stars := _STARS.fullmatch(first + "".join(rest)):
            return len(stars[1]), None
        if found := _RATING.fullmatch(" ".join([_WORDS.get(first, first), *rest])):
            return float(found[1].replace(",", ".")), float(found[2].replace(",", ".")) if found[2] else None
    raise ValueError("must be a number, such as 4 or 4.5 out of 5")


def as_rating(value: object, scale: tuple[float, float]) -> float:
    """The ends of the scale become 1 and 5."""
    (score, top), (low, high) = as_score(value), scale
    if top not in (None, high) or not low <= score <= high:
        raise ValueError(f"is not on the scale of {low:g} to {high:g}: if yours differs, set --scale LOW-HIGH")
    return score if scale == (1, 5) else round(1 + 4 * (score - low) / (high - low), 6)
