"""The settings whose values have a syntax of their own."""

import re
from difflib import get_close_matches
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator

FIELDS = "entity_id review_id text title rating posted_at updated_at domain deleted sequence status"
"""What a mapping can fill."""

_SHORT = {"entity": "entity_id", "id": "review_id", "date": "posted_at"}
_SCALE = re.compile(r"(-?\d+(?:\.\d+)?)-(\d+(?:\.\d+)?)")


def _sources(value: object) -> object:
    """From a TOML table, repeated flags, or a variable that holds FIELD=COLUMN;FIELD=COLUMN."""
    if isinstance(value, str):
        value = [pair for pair in value.split(";") if pair.strip()]
    if isinstance(value, list | tuple):
        if not all(isinstance(pair, str) and "=" in pair for pair in value):
            raise ValueError("write each as FIELD=COLUMN, such as text=body")
        value = dict(pair.split("=", 1) for pair in value)
    if not isinstance(value, dict):
        return value
    sources = {}
    for name, source in value.items():
        if (field := _SHORT.get(name.strip(), name.strip())) not in FIELDS.split():
            near = get_close_matches(field, FIELDS.split(), 1)
            raise ValueError(
                f"unknown field {field}: " + (f"did you mean {near[0]}?" if near else f"use one of {FIELDS}")
            )
        sources[field] = "+".join(map(str, source)) if isinstance(source, list) else str(source).strip()
    return sources


def scale_ends(scale: str) -> tuple[float, float]:
    if not (found := _SCALE.fullmatch(scale)) or float(found[1]) >= float(found[2]):
        raise ValueError("write the lowest and the highest rating, such as 1-10 or 0-100")
    return float(found[1]), float(found[2])


def _scale(value: object) -> str:
    scale_ends(str(value))
    return str(value)


def _encoding(name: str) -> str:
    try:
        "a".encode(name)
    except LookupError:
        raise ValueError(f"{name} is unknown: use a name such as utf-8, utf-16 or cp1252") from None
    return name


DateOrder = Literal["day-first", "month-first"]
Sources = Annotated[dict[str, str], BeforeValidator(_sources)]
Scale = Annotated[str, BeforeValidator(_scale)]
Encoding = Annotated[str, AfterValidator(_encoding)]
Listed = Annotated[str, BeforeValidator(lambda v: ",".join(map(str, v)) if isinstance(v, list | tuple) else v)]
