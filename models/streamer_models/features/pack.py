"""Feature packs: TOML files that say what to look for in one domain's reviews."""

import json
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import msgspec
import tomlkit
from msgspec import Meta, Struct

from streamer_models.errors import ModelError
from streamer_models.words.tokens import words

VERSION = 1
GENERAL = "general"
BUNDLED = {path.stem: path for path in sorted(Path(__file__).with_name("packs").glob("*.toml"))}

Phrase = tuple[str, ...]
Phrases = str | list[str]
"""A list, or one string with commas between the phrases."""

_Name = Annotated[str, Meta(min_length=1, max_length=80)]
_MOST_GAPS = 6


class Feature(Struct, forbid_unknown_fields=True, frozen=True):
    keywords: Phrases
    hints: Phrases | None = None
    weak_hints: Phrases = ""
    part_of: str | None = None


class Alert(Struct, forbid_unknown_fields=True, frozen=True):
    reports: Annotated[list[str], Meta(min_length=1)]
    unless: list[str] = []
    denials: list[str] = []


class Pack(Struct, forbid_unknown_fields=True, frozen=True):
    version: int
    name: _Name
    features: Annotated[dict[_Name, Feature], Meta(min_length=1, max_length=200)]
    ignore: Phrases = ""
    alerts: dict[_Name, Alert] = {}
    general_alerts: list[str] = []
    threshold: Annotated[float, Meta(gt=0, le=10)] = 0.9
    fit: str | None = None
    """The file of what `streamer train features` learnt. In the pack's text it is relative to the pack."""

    def all_alerts(self) -> dict[str, Alert]:
        return {name: bundled_pack(GENERAL).alerts[name] for name in self.general_alerts} | self.alerts


def phrases(listed: Phrases | None) -> list[Phrase]:
    parts = listed.split(",") if isinstance(listed, str) else listed or ()
    return [tuple(found) for part in parts if (found := words(part))]


def read_pack(source: str | Path) -> Pack:
    """From a bundled pack's name, a pack file, or a JSON object of feature to keywords, in a file or inline."""
    source = _resolve(source)
    return _check(_read_document(source).unwrap(), source)


@cache
def bundled_pack(name: str) -> Pack:
    return _check(tomllib.loads(BUNDLED[name].read_text("utf-8")), BUNDLED[name])


def write_pack(source: str | Path, out: Path, name: str, fit: Path) -> None:
    """Write `source` as its author laid it out, under `name`, pointing to a fit that lies beside it."""
    document = _read_document(_resolve(source))
    document["name"], document["fit"] = name, fit.name
    try:
        out.write_text(document.as_string(), "utf-8")
    except OSError as error:
        raise ModelError(f"Cannot write {out}: {error.strerror}. Choose another path.") from error


def _resolve(source: str | Path) -> str | Path:
    """What stays a string is inline JSON."""
    if isinstance(source, Path) or source.lstrip().startswith("{"):
        return source
    return BUNDLED.get(source.lower(), Path(source))


def _read_document(source: str | Path) -> tomlkit.TOMLDocument:
    try:
        if isinstance(source, str):
            return _from_keywords("custom", source)
        text = source.read_text("utf-8-sig")
        if source.suffix == ".json":
            return _from_keywords(source.name.partition(".")[0], text)
        return tomlkit.parse(text)
    except OSError as error:
        raise ModelError(
            f"Cannot read the feature pack {source}: {error.strerror}. "
            f"Give a pack file, a JSON object of feature to keywords, or one of {', '.join(BUNDLED)}."
        ) from error
    except (ValueError, RecursionError, tomlkit.exceptions.TOMLKitError, msgspec.ValidationError) as error:
        raise _unusable(source, str(error)) from error


def _from_keywords(name: str, text: str) -> tomlkit.TOMLDocument:
    keywords = msgspec.convert(json.loads(text), dict[str, Phrases])
    features = {feature: {"keywords": listed} for feature, listed in keywords.items()}
    return tomlkit.parse(tomlkit.dumps({"version": VERSION, "name": name, "features": features}))


def _check(content: dict[str, Any], source: str | Path) -> Pack:
    if content.get("version") != VERSION:
        raise _unusable(source, f"its version is {content.get('version')!r}, and this release reads {VERSION}")
    try:
        pack = msgspec.convert(content, Pack)
    except msgspec.ValidationError as error:
        raise _unusable(source, str(error)) from error
    for fault in _faults(pack):
        raise _unusable(source, fault)
    return msgspec.structs.replace(pack, fit=pack.fit and str(Path(source).parent / pack.fit))


def _faults(pack: Pack) -> Iterator[str]:
    for name, feature in pack.features.items():
        if not phrases(feature.keywords):
            yield f"feature {name!r} has no keyword"
        whole = pack.features.get(feature.part_of or "")
        if feature.part_of is not None and (whole is None or whole.part_of is not None):
            yield f"part_of in feature {name!r} must name a feature that is not itself a part"
    for name in pack.general_alerts:
        if name not in bundled_pack(GENERAL).alerts:
            yield f"{name!r} is not among the general alerts ({', '.join(bundled_pack(GENERAL).alerts)})"
    for name, alert in pack.alerts.items():
        for pattern in (*alert.reports, *alert.unless, *alert.denials):
            slots = pattern.split() or ["*"]
            if "*" in (slots[0], slots[-1]) or slots.count("*") > _MOST_GAPS:
                yield f"{pattern!r} in alert {name!r} must start and end with a word, and hold at most {_MOST_GAPS} '*'"
            if not all(words(choice) for slot in slots if slot != "*" for choice in slot.split("|")):
                yield f"{pattern!r} in alert {name!r} has a choice without a word"


def _unusable(source: str | Path, fault: str) -> ModelError:
    return ModelError(f"The feature pack {str(source)[:200]} cannot be used: {fault}. Correct it and run again.")
